package bio.egg.graph;

import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import java.util.Map;
import java.util.function.Function;

/** Brings each feature to mean 0 and deviation 1, as measured on training graphs. */
public final class Scaling {
  /** A scaled value stays within this bound, so that no input can drive a network anywhere. */
  private static final float LIMIT = 12;

  private final Standard nodes;
  private final Standard edges;

  private static final class Standard {
    final float[] mean;
    final float[] factor;

    Standard(float[] mean, float[] factor) {
      this.mean = mean;
      this.factor = factor;
    }

    private static float[] repeated(float[] row) {
      float[] rows = new float[(1 + 2048 / Math.max(1, row.length)) * row.length];
      for (int i = 0; i < rows.length; i++) {
        rows[i] = row[i % row.length];
      }
      return rows;
    }

    float[] apply(float[] values) {
      float[] means = repeated(mean);
      float[] factors = repeated(factor);
      // Rows are taken many at a time, in a loop simple enough for the JIT to vectorise.
      float[] scaled = new float[values.length];
      float[] run = new float[means.length];
      for (int from = 0; from < values.length; from += run.length) {
        int count = Math.min(run.length, values.length - from);
        System.arraycopy(values, from, run, 0, count);
        for (int i = 0; i < count; i++) {
          run[i] = Math.max(-LIMIT, Math.min(LIMIT, (run[i] - means[i]) * factors[i]));
        }
        System.arraycopy(run, 0, scaled, from, count);
      }
      return scaled;
    }
  }

  private static final class Moments {
    final double[] sums;
    final double[] squares;
    long rows;

    Moments(int width) {
      sums = new double[width];
      squares = new double[width];
    }

    void add(float[] values) {
      for (int row = 0; row < values.length; row += sums.length, rows++) {
        for (int column = 0; column < sums.length; column++) {
          double value = values[row + column];
          sums[column] += value;
          squares[column] += value * value;
        }
      }
    }

    Standard standard() {
      Standard standard = new Standard(new float[sums.length], new float[sums.length]);
      for (int column = 0; column < sums.length; column++) {
        double mean = sums[column] / Math.max(1, rows);
        standard.mean[column] = (float) mean;
        // The floor keeps a column that hardly varies in training from being blown up.
        standard.factor[column] =
            (float)
                (1 / Math.sqrt(Math.max(0.01, squares[column] / Math.max(1, rows) - mean * mean)));
      }
      return standard;
    }
  }

  private Scaling(Standard nodes, Standard edges) {
    this.nodes = nodes;
    this.edges = edges;
  }

  /** Measures graphs of these widths. */
  public static Scaling fit(Iterable<Graph> graphs, int nodeWidth, int edgeWidth) {
    Moments nodes = new Moments(nodeWidth);
    Moments edges = new Moments(edgeWidth);
    for (Graph graph : graphs) {
      nodes.add(graph.nodes);
      edges.add(graph.edges);
    }
    return new Scaling(nodes.standard(), edges.standard());
  }

  /** Reads what {@link #toArrays} gave, stored under {@code prefix}. */
  public static Scaling of(ModelFile file, String prefix) {
    Function<String, Standard> read =
        part ->
            new Standard(
                file.array(prefix + part + ".mean").floats(),
                file.array(prefix + part + ".factor").floats());
    return new Scaling(read.apply("nodes"), read.apply("edges"));
  }

  /** Returns the constants. */
  public Map<String, Array> toArrays() {
    return Map.of(
        "nodes.mean",
        Array.of(nodes.mean),
        "nodes.factor",
        Array.of(nodes.factor),
        "edges.mean",
        Array.of(edges.mean),
        "edges.factor",
        Array.of(edges.factor));
  }

  /** Returns the graph with scaled features. */
  public Graph apply(Graph graph) {
    if (graph.nodeWidth() != nodes.mean.length || graph.edgeWidth() != edges.mean.length) {
      throw new IllegalArgumentException(
          "the model was trained on "
              + nodes.mean.length
              + " node and "
              + edges.mean.length
              + " edge features, but is given "
              + graph.nodeWidth()
              + " and "
              + graph.edgeWidth());
    }
    return graph.withFeatures(nodes.apply(graph.nodes), edges.apply(graph.edges));
  }
}
