package bio.egg.graph;

import bio.egg.core.Parameters;
import java.util.Map;

/**
 * A layer that gives graphs new features, and keeps their nodes and edges. It holds no numbers
 * itself.
 */
public interface GraphLayer {
  /** The widths of node and edge features. */
  record Widths(int nodes, int edges) {}

  /**
   * Builds the layers that a {@link Layer.Custom} names. List your class, which needs a public
   * constructor with no arguments, in {@code META-INF/services/bio.egg.graph.GraphLayer$Factory},
   * so that saved models find it.
   */
  interface Factory {
    /** Returns the name by which recipes and model files know it. */
    String name();

    /** Builds a layer for inputs of these widths, and declares its parameters. */
    GraphLayer build(Parameters parameters, Widths inputs, Map<String, Double> options);
  }

  /** Returns the widths that it gives. */
  Widths outputs();

  /** Runs the layer; see {@link GraphBatch#with}. */
  GraphBatch apply(GraphBatch graphs);
}
