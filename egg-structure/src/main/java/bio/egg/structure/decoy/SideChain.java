package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;

/**
 * One side chain being packed. Its conformations are made by turning its own atoms about its bonds,
 * so its bond lengths and angles stay as they were.
 */
final class SideChain {
  /** The cost of turning a stiff torsion one radian from its well; 0.3 at 15 degrees. */
  private static final double STIFFNESS = 4.4;

  private static final double[] NUDGES = {Math.toRadians(14), Math.toRadians(6)};

  /** A rotamer, with the angles that it has been nudged to. */
  private static final class Trial {
    final int rotamer;
    final double[] angles;
    double energy;

    Trial(int rotamer, double[] angles) {
      this.rotamer = rotamer;
      this.angles = angles;
    }
  }

  /** The atoms around a side chain, while it is packed. */
  static final class Surroundings {
    private float[] xyz = new float[3 * 256];
    private int[] kinds = new int[256];
    private int count;

    void clear() {
      count = 0;
    }

    void add(float[] points, int atom, int kind) {
      if (count == kinds.length) {
        kinds = Arrays.copyOf(kinds, 2 * count);
        xyz = Arrays.copyOf(xyz, 6 * count);
      }
      System.arraycopy(points, 3 * atom, xyz, 3 * count, 3);
      kinds[count++] = kind;
    }

    float energy(float[] points, int atom, int kind) {
      float sum = 0;
      for (int i = 0; i < count; i++) {
        sum += PairPotential.energy(kind, kinds[i], Points.distanceSquared(points, atom, xyz, i));
      }
      return sum;
    }
  }

  final int residue;

  /** The first atom beyond CB, and one past the last of the side chain. */
  final int start;

  final int end;

  /** No atom gets further from CB than this. */
  final float reach;

  private final Rotamers rotamers;
  private final int base;
  private final int[] kinds;
  private final float[] original;
  private final double[] originalAngles;
  private final float[] built;
  private Trial current;

  /** The residue must pass {@link #canTurn}. */
  SideChain(Structure structure, float[] xyz, int[] kinds, int residue) {
    AminoAcid acid = structure.aminoAcid(residue);
    this.residue = residue;
    this.kinds = kinds;
    rotamers = Rotamers.of(acid);
    base = structure.atomStart(residue);
    start = base + Structure.CB + 1;
    end = base + acid.atomCount();
    original = Arrays.copyOfRange(xyz, 3 * base, 3 * end);
    built = original.clone();
    int[] path = rotamers.path;
    originalAngles = new double[path.length - 3];
    for (int k = 0; k < originalAngles.length; k++) {
      originalAngles[k] =
          Geometry.dihedral(
              Vec.at(original, path[k]),
              Vec.at(original, path[k + 1]),
              Vec.at(original, path[k + 2]),
              Vec.at(original, path[k + 3]));
    }
    int bonds = "BGDEZH".indexOf(acid.atomName(acid.atomCount() - 1).charAt(1));
    reach = 0.4f + 1.2f * bonds;
    current = new Trial(0, rotamers.angles.get(0));
  }

  /** Whether a residue has torsions to turn, and all its atoms. */
  static boolean canTurn(Structure structure, int residue) {
    return !Rotamers.of(structure.aminoAcid(residue)).angles.isEmpty()
        && Residues.isWhole(structure, residue);
  }

  /** Tries every rotamer, nudges the best two, and stores the winner's atoms. */
  void choose(Surroundings around, float[] xyz) {
    Trial best = scored(current, around, Double.POSITIVE_INFINITY);
    Trial second = new Trial(current.rotamer, current.angles);
    second.energy = Double.POSITIVE_INFINITY;
    for (int rotamer = 0; rotamer < rotamers.angles.size(); rotamer++) {
      if (rotamer != current.rotamer) {
        Trial trial =
            scored(new Trial(rotamer, rotamers.angles.get(rotamer)), around, second.energy);
        if (trial.energy < second.energy) {
          second = trial.energy < best.energy ? best : trial;
          best = trial.energy < best.energy ? trial : best;
        }
      }
    }
    best = nudged(best, around);
    second = nudged(second, around);
    store(second.energy < best.energy ? second : best, xyz);
  }

  /** Nudges the rotamer chosen before. */
  void adjust(Surroundings around, float[] xyz) {
    store(nudged(scored(current, around, Double.POSITIVE_INFINITY), around), xyz);
  }

  /** Follows a motion of the whole residue. */
  void move(RigidMotion motion) {
    motion.move(original, 0, end - base);
  }

  private Trial nudged(Trial start, Surroundings around) {
    Trial best = start;
    for (double nudge : NUDGES) {
      for (int k = 0; k < originalAngles.length; k++) {
        for (int sign = -1; sign <= 1; sign += 2) {
          double[] angles = best.angles.clone();
          angles[k] += sign * nudge;
          Trial trial = scored(new Trial(best.rotamer, angles), around, best.energy);
          if (trial.energy < best.energy) {
            best = trial;
            break;
          }
        }
      }
    }
    return best;
  }

  /** Gives up once the remaining atoms could not plausibly bring the energy under the limit. */
  private Trial scored(Trial trial, Surroundings around, double limit) {
    double[] wells = rotamers.angles.get(trial.rotamer);
    double energy = rotamers.costs.get(trial.rotamer);
    for (int k = 0; k < wells.length; k++) {
      double off = trial.angles[k] - wells[k];
      energy += (k < rotamers.stiff ? STIFFNESS : STIFFNESS / 4) * off * off;
    }
    build(trial.angles);
    for (int atom = start; atom < end; atom++) {
      if (energy - 1.2 * (end - atom) > limit) {
        energy = Double.POSITIVE_INFINITY;
        break;
      }
      energy += around.energy(built, atom - base, kinds[atom]);
    }
    trial.energy = energy;
    return trial;
  }

  private void store(Trial trial, float[] xyz) {
    current = trial;
    build(trial.angles);
    System.arraycopy(built, 3 * (start - base), xyz, 3 * start, 3 * (end - start));
  }

  /** Slots run outwards along a side chain, so a torsion turns all from its fourth atom on. */
  private void build(double[] angles) {
    System.arraycopy(original, 0, built, 0, built.length);
    for (int k = 0; k < angles.length; k++) {
      Vec from = Vec.at(built, rotamers.path[k + 1]);
      Vec axis = Vec.at(built, rotamers.path[k + 2]).minus(from).unit();
      Geometry.rotation(axis, angles[k] - originalAngles[k], from)
          .move(built, rotamers.path[k + 3], end - base);
    }
  }
}
