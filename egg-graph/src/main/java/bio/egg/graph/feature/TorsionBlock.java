package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import java.util.List;

/** Sines and cosines of phi, psi and omega; 0 across a chain break or with an atom missing. */
final class TorsionBlock implements FeatureBlock {
  @Override
  public String name() {
    return "torsion";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of("sin_phi", "cos_phi", "sin_psi", "cos_psi", "sin_omega", "cos_omega");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure s = graph.structure();
    for (int residue = 0; residue + 1 < s.residueCount(); residue++) {
      if (s.bondedToNext(residue)) {
        int next = residue + 1;
        set(s, nodes, next, 0, s.c(residue), s.n(next), s.ca(next), s.c(next));
        set(s, nodes, residue, 2, s.n(residue), s.ca(residue), s.c(residue), s.n(next));
        set(s, nodes, residue, 4, s.ca(residue), s.c(residue), s.n(next), s.ca(next));
      }
    }
  }

  private static void set(
      Structure s, Columns nodes, int residue, int column, int a, int b, int c, int d) {
    if ((a | b | c | d) >= 0) {
      Geometry.setTorsion(
          Geometry.place(s, b).minus(Geometry.place(s, a)),
          Geometry.place(s, c).minus(Geometry.place(s, b)),
          Geometry.place(s, d).minus(Geometry.place(s, c)),
          nodes,
          residue,
          column);
    }
  }
}
