package bio.egg.graph;

/** A layer that gives graphs new features. It declares its parameters when it is built. */
interface GraphLayer {
  /** The widths of node and edge features. */
  record Widths(int nodes, int edges) {}

  Widths outputs();

  GraphBatch apply(GraphBatch graphs);
}
