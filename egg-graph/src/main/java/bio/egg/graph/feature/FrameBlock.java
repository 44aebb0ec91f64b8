package bio.egg.graph.feature;

import bio.egg.structure.internal.math.Vec;
import java.util.List;

/**
 * Where each residue of an edge lies in the other's frame, how the frames are turned, and how far
 * apart the two are in space and in sequence. Unlike torsions, these are smooth everywhere.
 */
final class FrameBlock implements FeatureBlock {
  @Override
  public String name() {
    return "frame";
  }

  @Override
  public List<String> edgeColumns() {
    return List.of(
        "distance",
        "source_side",
        "source_along",
        "source_normal",
        "target_side",
        "target_along",
        "target_normal",
        "sides",
        "alongs",
        "normals",
        "between_chains",
        "sequence_nearness");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Frame[] frames = Frame.all(graph);
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      Frame from = frames[graph.source(edge)];
      Frame to = frames[graph.target(edge)];
      Vec link = to.centre().minus(from.centre());
      edges.set(edge, 0, link.length());
      to.project(link.fadingUnit().times(-1), edges, edge, 1);
      from.project(link.fadingUnit(), edges, edge, 4);
      edges.set(edge, 7, from.side().dot(to.side()));
      edges.set(edge, 8, from.along().dot(to.along()));
      edges.set(edge, 9, from.normal().dot(to.normal()));
      if (graph.isBetweenChains(edge)) {
        edges.set(edge, 10, 1);
      } else {
        edges.set(edge, 11, 1.0 / Math.abs(graph.source(edge) - graph.target(edge)));
      }
    }
  }
}
