package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Statistical potentials on the 167 atom types, each -log(seen / expected) in experimental
 * structures and interpolated between knots:
 *
 * <ul>
 *   <li>{@code partner}: which types meet at a distance, against random mixing at that distance;
 *   <li>{@code spacing}: at what distance two types meet, against all types (Samudrala and Moult
 *       1998);
 *   <li>{@code burial}: how crowded an atom of a type is, against all types; and the change of that
 *       energy which other chains cause.
 * </ul>
 *
 * <p>Pairs less than four residues apart in a chain are left out.
 */
final class PairPotentialBlock extends FittedBlock {
  private static final List<String> ENERGIES = List.of("partner", "spacing");
  private static final List<String> NODE_COLUMNS =
      Stream.concat(PairSums.nodeColumns(ENERGIES).stream(), Stream.of("burial", "burial_change"))
          .toList();
  private static final int TYPES = AminoAcid.ATOM_TYPES;
  private static final int TYPE_PAIRS = TYPES * (TYPES + 1) / 2;
  private static final int SEPARATION = 4;
  private static final int KNOTS = 9;
  private static final int BURIAL_KNOTS = 14;

  /** Added to both counts, so that a rare pair has an energy near 0. */
  private static final double PRIOR = 10;

  PairPotentialBlock(Map<String, float[]> tables) {
    super(
        Map.of(
            "pairs", new int[] {TYPE_PAIRS, 2, KNOTS}, "burial", new int[] {TYPES, BURIAL_KNOTS}),
        tables);
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new PairPotentialBlock(tables);
  }

  @Override
  public String name() {
    return "pair-potential";
  }

  @Override
  public List<String> nodeColumns() {
    return NODE_COLUMNS;
  }

  @Override
  public List<String> edgeColumns() {
    return ENERGIES;
  }

  private static int typePair(int a, int b) {
    return a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a;
  }

  /** Knots lie every 0.5 A from 2.5 A. */
  private static float distanceKnot(float distance) {
    return distance < 2.5f ? 0 : Math.min((distance - 2.5f) * 2, KNOTS - 1.001f);
  }

  private static float burialKnot(float neighbours) {
    return Math.min(neighbours / 4, BURIAL_KNOTS - 1.001f);
  }

  private static float interpolate(float[] table, int first, float knot) {
    int at = first + (int) knot;
    return table[at] + (knot - (int) knot) * (table[at + 1] - table[at]);
  }

  private static void tally(double[] counts, float knot) {
    counts[(int) knot] += 1 - (knot - (int) knot);
    counts[(int) knot + 1] += knot - (int) knot;
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] pairs = table("pairs");
    float[] burial = table("burial");
    Structure structure = graph.structure();
    Pairs near = graph.atomPairs();
    PairSums sums = new PairSums(graph, nodes, edges, ENERGIES.size());
    for (int p = 0; p < near.count; p++) {
      int i = near.first[p];
      int j = near.second[p];
      if (PairSums.areApart(structure, i, j, SEPARATION)) {
        int row = typePair(structure.atomType(i), structure.atomType(j)) * 2 * KNOTS;
        float knot = distanceKnot(near.distance[p]);
        float weight = Smooth.fade(near.distance[p], 5.5f, Pairs.ATOM_CUTOFF);
        sums.select(i, j);
        sums.add(0, weight * interpolate(pairs, row, knot));
        sums.add(1, weight * interpolate(pairs, row + KNOTS, knot));
      }
    }
    Crowding crowding = Crowding.of(graph);
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      if (!structure.isTerminalOxygen(atom)) {
        int row = structure.atomType(atom) * BURIAL_KNOTS;
        float bound =
            interpolate(burial, row, burialKnot(crowding.own[atom] + crowding.other[atom]));
        nodes.add(structure.residueOf(atom), 4, bound);
        nodes.add(
            structure.residueOf(atom),
            5,
            bound - interpolate(burial, row, burialKnot(crowding.own[atom])));
      }
    }
    sums.finish();
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    double[][] met = new double[TYPE_PAIRS][KNOTS];
    double[][] metAny = new double[TYPES][KNOTS];
    double[][] crowded = new double[TYPES][BURIAL_KNOTS];
    for (Structure structure : natives) {
      Pairs near = Pairs.ofAtoms(structure);
      for (int p = 0; p < near.count; p++) {
        if (PairSums.areApart(structure, near.first[p], near.second[p], SEPARATION)) {
          int a = structure.atomType(near.first[p]);
          int b = structure.atomType(near.second[p]);
          float knot = distanceKnot(near.distance[p]);
          tally(met[typePair(a, b)], knot);
          tally(metAny[a], knot);
          tally(metAny[b], knot);
        }
      }
      Crowding crowding = new Crowding(structure, near);
      for (int atom = 0; atom < structure.atomCount(); atom++) {
        if (!structure.isTerminalOxygen(atom)) {
          tally(
              crowded[structure.atomType(atom)],
              burialKnot(crowding.own[atom] + crowding.other[atom]));
        }
      }
    }
    return with(
        Map.of(
            "pairs",
            pairEnergies(met, metAny),
            "burial",
            Potentials.againstAllTypes(crowded, PRIOR)));
  }

  private static float[] pairEnergies(double[][] met, double[][] metAny) {
    float[] spacing = Potentials.againstAllTypes(met, PRIOR);
    double[] ends = Potentials.columnSums(metAny);
    float[] table = new float[TYPE_PAIRS * 2 * KNOTS];
    for (int a = 0; a < TYPES; a++) {
      for (int b = 0; b <= a; b++) {
        int pair = typePair(a, b);
        for (int knot = 0; knot < KNOTS; knot++) {
          double expected =
              metAny[a][knot] * metAny[b][knot] / Math.max(1, ends[knot]) / (a == b ? 2 : 1);
          table[pair * 2 * KNOTS + knot] = Potentials.energy(met[pair][knot], expected, PRIOR);
        }
        System.arraycopy(spacing, pair * KNOTS, table, (pair * 2 + 1) * KNOTS, KNOTS);
      }
    }
    return table;
  }
}
