package bio.egg.graph;

import bio.egg.core.Activation;
import bio.egg.core.Index;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Value;
import java.util.Arrays;

/**
 * See {@link Layer.TopK}. A node's score is tanh(x . w / |w|). The nodes that stay keep their order
 * and are multiplied by their scores; of equal ones, the earlier stays.
 */
final class TopKPooling implements GraphLayer {
  private final Widths widths;
  private final double ratio;
  private final Parameter direction;

  private final boolean onlyMeansNeeded;

  /** {@code onlyMeansNeeded} says that nothing later reads single edges. */
  TopKPooling(Parameters parameters, Widths inputs, Layer.TopK shape, boolean onlyMeansNeeded) {
    this.onlyMeansNeeded = onlyMeansNeeded;
    widths = inputs;
    ratio = shape.ratio();
    direction = parameters.uniform("weight", 1, inputs.nodes(), inputs.nodes());
  }

  @Override
  public Widths outputs() {
    return widths;
  }

  @Override
  public GraphBatch apply(GraphBatch graphs) {
    Value w = graphs.tape().parameter(direction);
    Value projections = graphs.nodes().matmulTransposed(w.dividedBy(w.times(w).sum().sqrt()));
    Index kept =
        graphs
            .tape()
            .index(best(projections.toArray(), graphs.graphOfNode().starts()), projections.rows());
    GraphBatch gated =
        graphs.with(graphs.nodes().times(projections.apply(Activation.TANH)), graphs.edges());
    return onlyMeansNeeded ? gated.subgraphOfMeans(kept) : gated.subgraph(kept);
  }

  private int[] best(float[] scores, int[] starts) {
    int[] kept = new int[scores.length];
    int count = 0;
    float[] work = scores.clone();
    for (int graph = 0; graph + 1 < starts.length; graph++) {
      int from = starts[graph];
      int to = starts[graph + 1];
      int places = (int) Math.ceil(ratio * (to - from));
      float least = places == 0 ? 0 : select(work, from, to - 1, to - places);
      for (int node = from; node < to; node++) {
        places -= scores[node] > least ? 1 : 0;
      }
      for (int node = from; node < to; node++) {
        // A NaN stays too, so that it reaches the loss and is reported.
        if (scores[node] == least ? places-- > 0 : !(scores[node] < least)) {
          kept[count++] = node;
        }
      }
    }
    return Arrays.copyOf(kept, count);
  }

  /** Hoare's selection: the value that sorting would put at {@code place}. */
  private static float select(float[] values, int low, int high, int place) {
    while (low < high) {
      float pivot = values[place];
      int i = low;
      int j = high;
      while (i <= j) {
        while (values[i] < pivot) {
          i++;
        }
        while (values[j] > pivot) {
          j--;
        }
        if (i <= j) {
          float swapped = values[i];
          values[i++] = values[j];
          values[j--] = swapped;
        }
      }
      low = j < place ? i : low;
      high = place < i ? j : high;
    }
    return values[place];
  }
}
