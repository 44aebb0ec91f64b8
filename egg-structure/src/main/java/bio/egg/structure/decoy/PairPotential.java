package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.chemistry.Chemistry;
import java.util.Set;

/**
 * The energy of two heavy atoms that are not bonded, roughly in kcal/mol: a soft repulsion, an
 * attraction that is strongest between apolar atoms, and a well for hydrogen bonds. Docking and
 * packing both use it. It is a simple form of our own, not a published force field.
 */
final class PairPotential {
  static final int APOLAR = 0;
  static final int DONOR = 1;
  static final int ACCEPTOR = 2;

  /** Hydroxyl oxygens and histidine's nitrogens, which may give or take a hydrogen bond. */
  static final int EITHER = 3;

  /** A carbon bonded to nitrogen or oxygen, or proline's nitrogen: neither oily nor bonding. */
  static final int POLAR_CARBON = 4;

  static final int THIOL = 5;
  static final int KINDS = 6;

  /** The energy is 0 from here on. */
  static final float RANGE = 5.6f;

  private static final int STEPS_PER_SQUARE = 8;
  private static final int STEPS = 256;
  private static final double STIFFNESS = 2.5;
  private static final float[] ENERGIES = new float[KINDS * KINDS * STEPS];
  private static final byte[] KIND_OF_TYPE = new byte[AminoAcid.ATOM_TYPES];

  static {
    for (int i = 0; i < ENERGIES.length; i++) {
      double distance = Math.sqrt((i % STEPS + 0.5) / STEPS_PER_SQUARE);
      ENERGIES[i] = (float) formula(i / STEPS / KINDS, i / STEPS % KINDS, distance);
    }
    // Side-chain carbons next to nitrogen or oxygen that the table of chemistry counts as apolar.
    Set<String> polarCarbons =
        Set.of(
            "ARG CD", "HIS CG", "HIS CD2", "HIS CE1", "LYS CE", "PRO CD", "SER CB", "THR CB",
            "TYR CZ");
    for (int type = 0; type < KIND_OF_TYPE.length; type++) {
      AminoAcid acid = AminoAcid.ofAtomType(type);
      String name = AminoAcid.atomNameOfType(type);
      int bits = Chemistry.ofType(type);
      int kind =
          switch (bits & Chemistry.POLAR) {
            case Chemistry.POLAR -> EITHER;
            case Chemistry.DONOR -> DONOR;
            case Chemistry.ACCEPTOR -> ACCEPTOR;
            default ->
                (bits & Chemistry.THIOL) != 0
                    ? THIOL
                    : (bits & Chemistry.APOLAR) == 0 || polarCarbons.contains(acid + " " + name)
                        ? POLAR_CARBON
                        : APOLAR;
          };
      KIND_OF_TYPE[type] = (byte) kind;
    }
  }

  private PairPotential() {}

  /** The kind of each of a structure's atoms. */
  static int[] kinds(Structure structure) {
    int[] kinds = new int[structure.atomCount()];
    for (int atom = 0; atom < kinds.length; atom++) {
      kinds[atom] = KIND_OF_TYPE[structure.atomType(atom)];
    }
    return kinds;
  }

  static float energy(int kind, int otherKind, float distanceSquared) {
    int beyond = (int) (distanceSquared * STEPS_PER_SQUARE) - (STEPS - 1);
    return ENERGIES[(kind * KINDS + otherKind) * STEPS + STEPS - 1 + (beyond & (beyond >> 31))];
  }

  /** The energy without steps, for minimising. Stores its derivative by the squared distance. */
  static float smoothEnergy(int kind, int otherKind, float distanceSquared, float[] slope) {
    float place = Math.max(0, Math.min(STEPS - 2, distanceSquared * STEPS_PER_SQUARE - 0.5f));
    int step = (int) place;
    int at = (kind * KINDS + otherKind) * STEPS + step;
    float rise = ENERGIES[at + 1] - ENERGIES[at];
    slope[0] = rise * STEPS_PER_SQUARE;
    return ENERGIES[at] + rise * (place - step);
  }

  /** The distance at which two atoms begin to repel each other. */
  static double contactDistance(int kind, int otherKind) {
    if (bonds(kind, otherKind)) {
      return 2.75;
    } else if (kind == THIOL && otherKind == THIOL) {
      return 2.1;
    }
    return radius(kind) + radius(otherKind);
  }

  private static double radius(int kind) {
    return switch (kind) {
      case APOLAR -> 1.9;
      case POLAR_CARBON, THIOL -> 1.75;
      case DONOR -> 1.6;
      default -> 1.5;
    };
  }

  private static boolean bonds(int kind, int otherKind) {
    return isPolar(kind) && isPolar(otherKind) && (kind != otherKind || kind == EITHER);
  }

  private static boolean isPolar(int kind) {
    return kind == DONOR || kind == ACCEPTOR || kind == EITHER;
  }

  private static double formula(int kind, int otherKind, double distance) {
    double overlap = Math.max(0, contactDistance(kind, otherKind) - distance);
    double repulsion = STIFFNESS * (overlap < 1 ? overlap * overlap : 2 * overlap - 1);
    boolean oily = (kind == APOLAR || kind == THIOL) && (otherKind == APOLAR || otherKind == THIOL);
    boolean alike = isPolar(kind) && isPolar(otherKind) && !bonds(kind, otherKind);
    double depth = oily ? 0.16 : alike ? 0.02 : 0.07;
    double hydrogenBond = bonds(kind, otherKind) ? 0.5 * fade(distance, 3.0, 3.8) : 0;
    return repulsion - depth * fade(distance, 4.0, RANGE) - hydrogenBond;
  }

  /** Falls smoothly from 1 to 0 between two distances. */
  private static double fade(double distance, double from, double to) {
    double t = Math.max(0, Math.min(1, (distance - from) / (to - from)));
    return 1 - t * t * (3 - 2 * t);
  }
}
