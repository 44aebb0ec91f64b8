package bio.egg.structure.compare;

import java.util.Arrays;

/**
 * The atoms round one residue, copied side by side, and what lDDT has counted for each. The loops
 * are short and have no branches, so that Java compiles them to vector instructions.
 */
final class NearbyAtoms {
  static final float RADIUS = 15;

  /** All atoms' coordinates, by axis, in the reference and in the model. */
  private final float[][] reference;

  private final float[][] model;
  private final float[][] nearReference;
  private final float[][] nearModel;
  private final float[] lengths;
  private final float[] inside;
  private final float[] found;
  private int count;

  /** For each atom here, its distances within the radius, and the thresholds that they passed. */
  final float[] tried;

  final float[] passed;

  NearbyAtoms(float[][] reference, float[][] model, int capacity) {
    this.reference = reference;
    this.model = model;
    nearReference = new float[3][capacity];
    nearModel = new float[3][capacity];
    lengths = new float[capacity];
    inside = new float[capacity];
    found = new float[capacity];
    tried = new float[capacity];
    passed = new float[capacity];
  }

  /** Adds runs of atoms, each given by its start and its end, and sets all counts to 0. */
  void add(int[] runs) {
    for (int run = 0; run < runs.length; run += 2) {
      int length = runs[run + 1] - runs[run];
      for (int axis = 0; axis < 3; axis++) {
        System.arraycopy(reference[axis], runs[run], nearReference[axis], count, length);
        System.arraycopy(model[axis], runs[run], nearModel[axis], count, length);
      }
      count += length;
    }
    keepFirst(count);
  }

  /** Drops the later atoms, and sets all counts to 0. */
  void keepFirst(int atoms) {
    count = atoms;
    Arrays.fill(tried, 0, count, 0);
    Arrays.fill(passed, 0, count, 0);
  }

  int count() {
    return count;
  }

  /** Finds the true distances from an atom, and counts those within the radius. */
  void measure(int atom) {
    distances(nearReference, reference, atom, lengths, count);
    markInside(lengths, inside, tried, count);
  }

  /**
   * Counts, times a weight, the thresholds passed if this atom of the model stands for the one
   * measured.
   */
  void test(int atom, float weight) {
    distances(nearModel, model, atom, found, count);
    errors(found, lengths, count);
    countPassed(found, inside, passed, weight, count);
  }

  private static void distances(float[][] points, float[][] all, int atom, float[] out, int count) {
    float[] xs = points[0];
    float[] ys = points[1];
    float[] zs = points[2];
    float x = all[0][atom];
    float y = all[1][atom];
    float z = all[2][atom];
    for (int i = 0; i < count; i++) {
      float dx = xs[i] - x;
      float dy = ys[i] - y;
      float dz = zs[i] - z;
      out[i] = (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
    }
  }

  private static void markInside(float[] lengths, float[] inside, float[] tried, int count) {
    for (int i = 0; i < count; i++) {
      inside[i] = 0.5f + 0.5f * sign(RADIUS - lengths[i]);
      tried[i] += inside[i];
    }
  }

  private static void errors(float[] found, float[] lengths, int count) {
    for (int i = 0; i < count; i++) {
      found[i] = Math.abs(found[i] - lengths[i]);
    }
  }

  /** How many of 0.5, 1, 2 and 4 A an error is under: half the sum of four signs, plus 2. */
  private static void countPassed(
      float[] errors, float[] inside, float[] passed, float weight, int count) {
    float half = weight / 2;
    for (int i = 0; i < count; i++) {
      float error = errors[i];
      passed[i] +=
          half
              * inside[i]
              * (4 + sign(0.5f - error) + sign(1 - error) + sign(2 - error) + sign(4 - error));
    }
  }

  /** As {@link Math#signum}, which Java 17 does not turn into vector instructions. */
  private static float sign(float value) {
    return value / (Math.abs(value) + 1e-30f);
  }
}
