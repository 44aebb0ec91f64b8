package bio.egg.core.nn;

import bio.egg.core.Activation;
import bio.egg.core.internal.tensor.DropoutMask;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a dense network, as a plain value that can be written as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Dense.class, name = "dense"),
  @JsonSubTypes.Type(value = Step.Activate.class, name = "activate"),
  @JsonSubTypes.Type(value = Step.Dropout.class, name = "dropout"),
  @JsonSubTypes.Type(value = Step.Normalise.class, name = "normalise")
})
public sealed interface Step {
  /** The rectifier. */
  Step RELU = new Activate(Activation.RELU);

  /** Normalises each row. */
  Step LAYER_NORM = new Normalise(Over.LAYER);

  /** Normalises each column over the batch. */
  Step BATCH_NORM = new Normalise(Over.BATCH);

  /** Normalises each column within each graph. */
  Step GRAPH_NORM = new Normalise(Over.GRAPH);

  /** Returns a dense layer on the step before it. */
  static Step dense(int width) {
    return new Dense(width, List.of(), false);
  }

  /** Returns dense layers of these widths, each followed by ReLU. */
  static List<Step> hidden(int... widths) {
    return Arrays.stream(widths).boxed().flatMap(width -> Stream.of(dense(width), RELU)).toList();
  }

  /** Returns dense layers of these widths, with ReLU after all but the last. */
  static List<Step> perceptron(int... widths) {
    return hidden(widths).subList(0, 2 * widths.length - 1);
  }

  /**
   * A dense layer.
   *
   * @param width its outputs
   * @param skips earlier outputs that are joined to its input: 0 is the network's input, and n the
   *     output of step n, counting from 1
   * @param side whether the network's side input is joined too, as the last columns
   */
  record Dense(int width, List<Integer> skips, boolean side) implements Step {
    /** Checks the width. In JSON, {@code skips} and {@code side} may be left out. */
    public Dense(
        int width,
        @JsonProperty(required = false) @Nullable List<Integer> skips,
        @JsonProperty(required = false) boolean side) {
      if (width < 1) {
        throw new IllegalArgumentException(
            "a dense layer's width must be at least 1, not " + width);
      }
      this.width = width;
      this.skips = skips == null ? List.of() : List.copyOf(skips);
      this.side = side;
    }
  }

  /** Applies a function to each element. */
  record Activate(Activation function) implements Step {}

  /** Zeroes a share of the elements in training. */
  record Dropout(double rate) implements Step {
    /** Checks the rate. */
    public Dropout {
      DropoutMask.checkRate(rate);
    }
  }

  /** A norm with a learned gain and bias. */
  record Normalise(Over over) implements Step {}

  /** What a norm takes its statistics over. */
  enum Over {
    /** The columns of each row. */
    LAYER,
    /** All rows of the batch, for each column. */
    BATCH,
    /** The rows of each graph, for each column. */
    GRAPH
  }
}
