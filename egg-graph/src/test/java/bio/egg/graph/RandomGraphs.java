package bio.egg.graph;

import bio.egg.core.internal.tensor.Array;
import java.util.SplittableRandom;

/** Seeded graphs for tests. */
public final class RandomGraphs {
  private RandomGraphs() {}

  /** Returns a graph whose node features scatter about {@code mean}; its last node has no edge. */
  public static Graph of(int nodes, int nodeWidth, int edgeWidth, double mean, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int edges = 3 * nodes;
    return Graph.of(
        Array.of(floats(nodes * nodeWidth, mean - 1, mean + 1, random), nodes, nodeWidth),
        Array.of(floats(edges * edgeWidth, -1, 1, random), edges, edgeWidth),
        random.ints(edges, 0, nodes - 1).toArray(),
        random.ints(edges, 0, nodes - 1).toArray(),
        floats(Graph.CHANNELS * edges, 0, 0.3, random));
  }

  private static float[] floats(int count, double low, double high, SplittableRandom random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) random.nextDouble(low, high);
    }
    return values;
  }
}
