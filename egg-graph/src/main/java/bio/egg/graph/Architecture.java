package bio.egg.graph;

import bio.egg.core.nn.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The shape of a {@link Backbone}: a plain value that can be written as JSON. Input widths are not
 * part of it; they follow the features in use.
 *
 * @param layers the graph layers, in order
 * @param merge runs on each node's [mean of incoming edges, node]
 * @param gate scores each merged node for attention pooling; each output column is one head
 * @param map gives what is pooled from each merged node; heads share its columns equally
 * @param poolContacts whether the embedding also gets the mean of the edges between parts, weighted
 *     by strength, and the logarithm of their total strength
 * @param head gives the output logits from the embedding
 */
public record Architecture(
    List<Layer> layers,
    List<Step> merge,
    List<Step> gate,
    List<Step> map,
    boolean poolContacts,
    List<Step> head) {
  /** Copies the lists. */
  public Architecture {
    layers = List.copyOf(layers);
    merge = List.copyOf(merge);
    gate = List.copyOf(gate);
    map = List.copyOf(map);
    head = List.copyOf(head);
  }

  /** Returns these layers with plain attention pooling to {@code width}, and a small head. */
  public static Architecture of(List<Layer> layers, int width, int outputs) {
    return new Architecture(
        layers,
        Step.hidden(width),
        Step.perceptron(1),
        Step.hidden(width),
        false,
        Step.perceptron(width, outputs));
  }

  /** Returns this with so many outputs in the head's last dense layer. */
  public Architecture withOutputs(int outputs) {
    List<Step> steps = new ArrayList<>(head);
    Step.Dense last = (Step.Dense) steps.get(outputStep());
    steps.set(outputStep(), new Step.Dense(outputs, last.skips(), last.side()));
    return new Architecture(layers, merge, gate, map, poolContacts, steps);
  }

  /** Returns the place of the head's last dense layer among its steps. */
  public int outputStep() {
    return IntStream.range(0, head.size())
        .filter(step -> head.get(step) instanceof Step.Dense)
        .max()
        .orElseThrow(() -> new IllegalArgumentException("the head has no dense layer"));
  }

  /** Returns whether every node and edge is still there after the last layer. */
  public boolean keepsAllNodes() {
    return layers.stream().noneMatch(Layer.TopK.class::isInstance);
  }
}
