package bio.egg.train;

import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.graph.Graph;

/** An example's graph with its local labels. */
record Sample(Graph graph, LocalLabels labels) {
  /** Returns about how much memory it takes. */
  long bytes() {
    return 4L * graph.nodeCount() * (graph.nodeWidth() + LocalLabels.PER_RESIDUE)
        + 4L * graph.edgeCount() * (graph.edgeWidth() + 3 + Graph.CHANNELS);
  }
}
