package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.List;

/**
 * The paper's edge geometry: the CB distance, the angle between the two CA-CB bonds in radians, and
 * trRosetta's omega, theta and phi (Yang et al. 2020), seen from the source.
 */
final class OrientationBlock implements FeatureBlock {
  @Override
  public String name() {
    return "orientation";
  }

  @Override
  public List<String> edgeColumns() {
    return List.of(
        "distance",
        "angle",
        "sin_omega",
        "cos_omega",
        "sin_theta",
        "cos_theta",
        "sin_phi",
        "cos_phi");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Frame[] frames = Frame.all(graph);
    Structure structure = graph.structure();
    Vec[] beta = new Vec[frames.length];
    Arrays.setAll(
        beta,
        r ->
            structure.cb(r) >= 0
                ? frames[r].centre()
                : frames[r].centre().plus(frames[r].caToCb()));
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      Frame from = frames[graph.source(edge)];
      Frame to = frames[graph.target(edge)];
      Vec link = beta[graph.target(edge)].minus(beta[graph.source(edge)]);
      edges.set(edge, 0, to.centre().minus(from.centre()).length());
      edges.set(edge, 1, Math.acos(from.side().dot(to.side())));
      Geometry.setTorsion(from.caToCb(), link, to.caToCb().times(-1), edges, edge, 2);
      Geometry.setTorsion(from.nToCa(), from.caToCb(), link, edges, edge, 4);
      edges.set(edge, 6, from.side().cross(link.fadingUnit()).length());
      edges.set(edge, 7, -from.side().dot(link.fadingUnit()));
    }
  }
}
