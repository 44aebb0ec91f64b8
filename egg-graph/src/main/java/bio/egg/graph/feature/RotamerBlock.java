package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.geometry.Angles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * How unusual a residue's torsions are: -log(seen / expected) of pairs of them, for its amino acid
 * in experimental structures. A predictor that is unsure tends to leave them between the wells.
 */
final class RotamerBlock extends FittedBlock {
  private static final List<String> TERMS =
      List.of("phi_psi", "phi_chi1", "chi1_chi2", "chi2_chi3");

  /** The torsions are psi, phi, and then the chis, so that each term is of two neighbours. */
  private static final int TORSIONS = TERMS.size() + 1;

  private static final int ACIDS = AminoAcid.values().length;
  private static final int KNOTS = 24;
  private static final double PRIOR = 1;

  /** For each amino acid, the slots along N, CA and the side chain's first branch. */
  private static final int[][] PATHS =
      Arrays.stream(AminoAcid.values()).map(RotamerBlock::path).toArray(int[][]::new);

  RotamerBlock(Map<String, float[]> tables) {
    super(Map.of("energies", new int[] {ACIDS, TERMS.size(), KNOTS, KNOTS}), tables);
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new RotamerBlock(tables);
  }

  private static int[] path(AminoAcid acid) {
    List<Integer> path = new ArrayList<>(List.of(Structure.N, Structure.CA));
    for (int slot = Structure.CB; slot < acid.atomCount(); slot++) {
      if (acid.parent(slot) == path.get(path.size() - 1)) {
        path.add(slot);
      }
    }
    return path.stream().mapToInt(slot -> slot).toArray();
  }

  @Override
  public String name() {
    return "rotamer";
  }

  @Override
  public List<String> nodeColumns() {
    return TERMS;
  }

  /** Receives one of the four cells about a residue's pair of torsions. */
  @FunctionalInterface
  private interface Cells {
    void accept(int residue, int term, int row, int cell, float weight);
  }

  private static void forEachCell(Structure s, Cells cells) {
    double[] knots = new double[TORSIONS];
    for (int r = 0; r < s.residueCount(); r++) {
      int before = r > 0 && s.bondedToNext(r - 1) ? s.c(r - 1) : -1;
      knots[0] = knot(s, s.n(r), s.ca(r), s.c(r), s.bondedToNext(r) ? s.n(r + 1) : -1);
      knots[1] = knot(s, before, s.n(r), s.ca(r), s.c(r));
      int acid = s.aminoAcid(r).index();
      int[] path = PATHS[acid];
      for (int chi = 0; chi < TORSIONS - 2; chi++) {
        knots[chi + 2] =
            chi + 3 >= path.length
                ? Double.NaN
                : knot(
                    s,
                    s.atom(r, path[chi]),
                    s.atom(r, path[chi + 1]),
                    s.atom(r, path[chi + 2]),
                    s.atom(r, path[chi + 3]));
      }
      for (int term = 0; term < TERMS.size(); term++) {
        double first = knots[term];
        double second = knots[term + 1];
        for (int corner = 0; corner < 4 && !Double.isNaN(first + second); corner++) {
          int a = (int) first + corner / 2;
          int b = (int) second + corner % 2;
          cells.accept(
              r,
              term,
              acid * TERMS.size() + term,
              a % KNOTS * KNOTS + b % KNOTS,
              (float) ((1 - Math.abs(first - a)) * (1 - Math.abs(second - b))));
        }
      }
    }
  }

  private static double knot(Structure s, int a, int b, int c, int d) {
    return KNOTS * (0.5 + Angles.dihedral(s, a, b, c, d) / (2 * Math.PI));
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] energies = table("energies");
    forEachCell(
        graph.structure(),
        (residue, term, row, cell, weight) ->
            nodes.add(residue, term, weight * energies[row * KNOTS * KNOTS + cell]));
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    double[][] seen = new double[ACIDS * TERMS.size()][KNOTS * KNOTS];
    for (Structure structure : natives) {
      forEachCell(structure, (residue, term, row, cell, weight) -> seen[row][cell] += weight);
    }
    float[] fitted = new float[seen.length * KNOTS * KNOTS];
    for (int row = 0; row < seen.length; row++) {
      // The count of the cell that a typical residue falls in, so that usual torsions get 0.
      double typical =
          Arrays.stream(seen[row]).map(count -> count * count).sum()
              / Math.max(1, Arrays.stream(seen[row]).sum());
      for (int cell = 0; cell < KNOTS * KNOTS; cell++) {
        fitted[row * KNOTS * KNOTS + cell] = Potentials.energy(seen[row][cell], typical, PRIOR);
      }
    }
    return with(Map.of("energies", fitted));
  }
}
