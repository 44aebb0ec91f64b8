package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The usual conformations of one kind of side chain: every combination of the wells of its torsion
 * angles, less the strained ones. Wells and costs are round textbook values, not fitted.
 */
final class Rotamers {
  /** Pairs of an angle in degrees and its cost. */
  private static final double[] FIRST = {-65, 0, 180, 0.3, 62, 0.8};

  private static final double[] CHAIN = {180, 0, -65, 0.6, 65, 0.7};
  private static final double[] CARBOXYL = {-15, 0, 35, 0.2, -65, 0.3};
  private static final double[] AMIDE = {-25, 0, -70, 0.1, 35, 0.2, 120, 0.8, -130, 0.8};
  private static final double MOST_COST = 2.4;
  private static final List<Rotamers> ALL =
      Arrays.stream(AminoAcid.values()).map(Rotamers::define).toList();

  /** The slots of N, CA, CB and on: torsion k is that of atoms k to k + 3 of this path. */
  final int[] path;

  /** For each rotamer, its torsion angles in radians. */
  final List<double[]> angles = new ArrayList<>();

  final List<Double> costs = new ArrayList<>();

  /** How many of the torsions join two tetrahedral atoms. The others turn more freely. */
  final int stiff;

  private Rotamers(AminoAcid acid, String atoms, int stiff, double[]... wells) {
    this.stiff = stiff;
    path = Arrays.stream(("N CA CB " + atoms).split(" ", -1)).mapToInt(acid::slot).toArray();
    if (wells.length > 0) {
      combine(acid, wells, new double[0], 0);
    }
  }

  /** No rotamers for glycine, alanine, proline and unknown residues. */
  static Rotamers of(AminoAcid acid) {
    return ALL.get(acid.index());
  }

  private static Rotamers define(AminoAcid acid) {
    return switch (acid) {
      case ARG ->
          new Rotamers(
              acid, "CG CD NE CZ", 3, FIRST, CHAIN, CHAIN, wells(180, 0, 88, 0.3, -88, 0.3));
      case ASN -> new Rotamers(acid, "CG OD1", 1, FIRST, AMIDE);
      case ASP -> new Rotamers(acid, "CG OD1", 1, FIRST, CARBOXYL);
      case CYS -> new Rotamers(acid, "SG", 1, FIRST);
      case GLN -> new Rotamers(acid, "CG CD OE1", 2, FIRST, CHAIN, AMIDE);
      case GLU -> new Rotamers(acid, "CG CD OE1", 2, FIRST, CHAIN, CARBOXYL);
      case HIS -> new Rotamers(acid, "CG ND1", 1, FIRST, wells(-75, 0, 80, 0.2, 170, 0.7));
      case ILE ->
          new Rotamers(
              acid,
              "CG1 CD1",
              2,
              wells(-62, 0, 62, 0.9, -170, 1.3),
              wells(170, 0, -60, 0.7, 68, 0.9));
      case LEU -> new Rotamers(acid, "CG CD1", 2, wells(-63, 0, -177, 0.3), wells(175, 0, 63, 0));
      case LYS -> new Rotamers(acid, "CG CD CE NZ", 4, FIRST, CHAIN, CHAIN, CHAIN);
      case MET -> new Rotamers(acid, "CG SD CE", 2, FIRST, CHAIN, wells(-70, 0, 70, 0.1, 180, 0.4));
      case PHE, TYR -> new Rotamers(acid, "CG CD1", 1, FIRST, wells(100, 0, 72, 0, -25, 1.1));
      case SER -> new Rotamers(acid, "OG", 1, wells(64, 0, -63, 0.2, 180, 0.4));
      case THR -> new Rotamers(acid, "OG1", 1, wells(60, 0, -60, 0, -172, 1.1));
      case TRP -> new Rotamers(acid, "CG CD1", 1, FIRST, wells(95, 0, -95, 0.2, -5, 0.7));
      case VAL -> new Rotamers(acid, "CG1", 1, wells(175, 0, -61, 0.8, 63, 1.3));
      default -> new Rotamers(acid, "CB", 0);
    };
  }

  private static double[] wells(double... anglesAndCosts) {
    return anglesAndCosts;
  }

  private void combine(AminoAcid acid, double[][] wells, double[] degrees, double cost) {
    int torsion = degrees.length;
    if (cost > MOST_COST) {
      return;
    } else if (torsion == wells.length) {
      angles.add(Arrays.stream(degrees).map(Math::toRadians).toArray());
      costs.add(cost);
      return;
    }
    for (int i = 0; i < wells[torsion].length; i += 2) {
      double[] longer = Arrays.copyOf(degrees, torsion + 1);
      longer[torsion] = wells[torsion][i];
      double strain = torsion > 0 && torsion < stiff ? strain(acid, longer) : 0;
      combine(acid, wells, longer, cost + wells[torsion][i + 1] + strain);
    }
  }

  /** The syn-pentane clash of the last two torsions, within the side chain or with the backbone. */
  private static double strain(AminoAcid acid, double[] degrees) {
    int before = gauche(degrees[degrees.length - 2]);
    int last = gauche(degrees[degrees.length - 1]);
    boolean first = degrees.length == 2;
    boolean clash =
        before * last < 0
            || (first && before > 0 && last != 0)
            || (first && before == 0 && last == (acid == AminoAcid.LEU ? 0 : -1));
    return clash ? 1.3 : 0;
  }

  /** 1 for gauche plus, -1 for gauche minus, 0 for trans. */
  private static int gauche(double degrees) {
    return Math.abs(degrees) > 120 ? 0 : (int) Math.signum(degrees);
  }
}
