package bio.egg.assess;

import bio.egg.graph.Graph;

/** An example's graph with its local labels. */
record Sample(Graph graph, LocalLabels labels) {}
