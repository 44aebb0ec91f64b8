package bio.egg.structure.compare;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Superposition;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Looks for the superposition with the largest sum of weight / (1 + (d / d0)^2) over paired points
 * (Zhang and Skolnick 2004). From each start it repeats "superpose, keep the close pairs".
 */
final class TmSearch {
  private static final int ROUNDS = 20;
  private static final int FRAGMENT_LENGTHS = 6;
  private static final int STARTS_PER_LENGTH = 12;
  private static final int SHORTEST_FRAGMENT = 4;

  private final float[] model;
  private final float[] reference;
  private final double[] weights;
  private final int length;
  private final double scale;
  private final double[] squared;
  private final int[] close;

  /** Hashes of the sets of pairs seen so far. Most starts soon join a path already followed. */
  private final Set<Long> seen = new HashSet<>();

  private double best;
  private RigidMotion bestMotion = RigidMotion.IDENTITY;

  /** A search whose sum is divided by {@code length}, with all weights 1 until they are set. */
  TmSearch(PairedAtoms atoms, int length) {
    model = atoms.model();
    reference = atoms.reference();
    this.length = length;
    scale = scale(length);
    weights = new double[atoms.count()];
    Arrays.fill(weights, 1);
    squared = new double[weights.length];
    close = new int[weights.length + 1];
  }

  /** d0, in angstroms. */
  static double scale(int length) {
    return Math.max(0.5, 1.24 * Math.cbrt(length - 15) - 1.8);
  }

  void setWeight(int point, double weight) {
    weights[point] = weight;
  }

  /** The best score so far. */
  double score() {
    return best / length;
  }

  RigidMotion motion() {
    return bestMotion;
  }

  /** Starts from fragments of all the points, half of them, a quarter and so on. */
  TmSearch fromFragments() {
    int count = weights.length;
    for (int level = 0; level < FRAGMENT_LENGTHS; level++) {
      int wanted = level == FRAGMENT_LENGTHS - 1 ? 0 : count >> level;
      int size = Math.min(count, Math.max(wanted, SHORTEST_FRAGMENT));
      int starts = Math.min(count - size, STARTS_PER_LENGTH);
      for (int start = 0; start <= starts; start++) {
        int first = (count - size) * start / Math.max(1, starts);
        Superposition fit = new Superposition();
        for (int i = first; i < first + size; i++) {
          fit.add(model, i, reference, i);
        }
        from(fit.motion(), ROUNDS);
      }
      if (size <= SHORTEST_FRAGMENT) {
        break;
      }
    }
    return this;
  }

  /** Follows one start for up to so many rounds. */
  TmSearch from(RigidMotion start, int rounds) {
    double reach = Math.max(4.5, Math.min(8, scale));
    measure(start);
    for (int round = 0; round < rounds; round++) {
      int count = chooseClose(round == 0 ? reach - 1 : reach + 1);
      long hash = count;
      for (int i = 0; i < count; i++) {
        hash = hash * 0x9E3779B97F4A7C15L + close[i];
      }
      if (!seen.add(hash)) {
        break;
      }
      Superposition fit = new Superposition();
      for (int i = 0; i < count; i++) {
        fit.add(model, close[i], reference, close[i]);
      }
      measure(fit.motion());
    }
    return this;
  }

  private void measure(RigidMotion motion) {
    double scaleSquared = scale * scale;
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      squared[i] = motion.distanceSquared(model, reference, i);
      sum += weights[i] / (scaleSquared + squared[i]);
    }
    if (sum * scaleSquared > best) {
      best = sum * scaleSquared;
      bestMotion = motion;
    }
  }

  /** Lists the pairs within reach, which widens until there are three. */
  private int chooseClose(double reach) {
    for (double limit = reach; ; limit *= 1.1) {
      int count = 0;
      for (int i = 0; i < squared.length; i++) {
        close[count] = i;
        count += (int) (Double.doubleToRawLongBits(squared[i] - limit * limit) >>> 63);
      }
      if (count >= Math.min(3, squared.length)) {
        return count;
      }
    }
  }
}
