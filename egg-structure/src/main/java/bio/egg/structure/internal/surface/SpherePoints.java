package bio.egg.structure.internal.surface;

import java.util.Arrays;

/**
 * Weighted points that sample the unit sphere. Immutable; making one takes milliseconds, so keep
 * it.
 *
 * <p>A set of the points is a bit mask. A table holds the mask of a cap for a few hundred axes and
 * a few dozen sizes. A slightly smaller cap from the table settles most points at 64 to an
 * instruction, and only the open points inside a slightly larger one are tested singly. The result
 * is that of testing every point against every cap.
 */
public final class SpherePoints {
  /** Each hemisphere of axes is a square of this many cells a side, by the octahedral map. */
  private static final int GRID = 16;

  private static final int CELLS = 2 * GRID * GRID;

  /**
   * Bounds the angle from an axis to its cell's centre. On the octahedron the two are at most
   * sqrt(2) / GRID apart, and at least 1 / sqrt(3) from the origin.
   */
  private static final double CELL_ANGLE = Math.sqrt(6) / GRID + 1e-3;

  /** The table's cap of level {@code l} has the cosine {@code 1 - 2 l / LEVELS}. */
  private static final int LEVELS = 32;

  private static final int COSINE_BINS = 256;
  private static final int[] LEVEL_INSIDE = new int[COSINE_BINS + 1];
  private static final int[] LEVEL_AROUND = new int[COSINE_BINS + 1];
  private static final int MAX_POINTS = 20_000;

  static {
    for (int bin = 0; bin <= COSINE_BINS; bin++) {
      double least = Math.acos(Math.min(1, 2.0 * (bin + 1) / COSINE_BINS - 1)) - CELL_ANGLE;
      double most = Math.acos(2.0 * bin / COSINE_BINS - 1) + CELL_ANGLE;
      LEVEL_INSIDE[bin] = (int) Math.floor(level(Math.cos(Math.max(0, least))));
      LEVEL_AROUND[bin] = (int) Math.ceil(level(Math.cos(Math.min(Math.PI, most))));
    }
  }

  final float[] x;
  final float[] y;
  final float[] z;
  private final double[] weights;
  private final long[] all;
  private final long[] table;

  private SpherePoints(double[] polar, double[] azimuth, double[] weights) {
    int count = weights.length;
    this.weights = weights;
    x = new float[count];
    y = new float[count];
    z = new float[count];
    all = new long[(count + 63) / 64];
    for (int point = 0; point < count; point++) {
      x[point] = (float) (Math.sin(polar[point]) * Math.cos(azimuth[point]));
      y[point] = (float) (Math.sin(polar[point]) * Math.sin(azimuth[point]));
      z[point] = (float) Math.cos(polar[point]);
      all[point >> 6] |= 1L << point;
    }
    table = new long[CELLS * (LEVELS + 1) * all.length];
    for (int cell = 0; cell < CELLS; cell++) {
      tabulate(cell);
    }
  }

  /** Points of equal weight on a golden-angle spiral. A multiple of 64 wastes no work. */
  public static SpherePoints spiral(int count) {
    if (count < 1 || count > MAX_POINTS) {
      throw new IllegalArgumentException(
          "points must be from 1 to " + MAX_POINTS + ", not " + count);
    }
    double[] polar = new double[count];
    double[] azimuth = new double[count];
    double[] weights = new double[count];
    for (int point = 0; point < count; point++) {
      polar[point] = Math.acos(1 - (2 * point + 1.0) / count);
      azimuth[point] = point * Math.PI * (3 - Math.sqrt(5));
      weights[point] = 4 * Math.PI / count;
    }
    return new SpherePoints(polar, azimuth, weights);
  }

  /**
   * PISA's points: the two poles, and 34 rings of up to 36 points, weighted by their bands' areas.
   */
  public static SpherePoints pisa() {
    int bands = 35;
    double step = Math.PI / bands;
    double[] polar = new double[bands * 36];
    double[] azimuth = new double[polar.length];
    double[] weights = new double[polar.length];
    int count = 0;
    for (int ring = 0; ring <= bands; ring++) {
      double sine = Math.sin(ring * step);
      boolean pole = ring == 0 || ring == bands;
      int points = pole ? 1 : Math.max(6, (int) Math.round(36 * sine));
      double area =
          pole ? 2 * Math.PI * (1 - Math.cos(step / 2)) : 4 * Math.PI * sine * Math.sin(step / 2);
      for (int j = 0; j < points; j++, count++) {
        polar[count] = ring * step;
        azimuth[count] = 2 * Math.PI * j / points;
        weights[count] = area / points;
      }
    }
    return new SpherePoints(polar, azimuth, Arrays.copyOf(weights, count));
  }

  /** The number of points. */
  public int count() {
    return weights.length;
  }

  /** A new mask of all points. */
  long[] mask() {
    return all.clone();
  }

  /** Sets a mask to all points. */
  void fill(long[] mask) {
    System.arraycopy(all, 0, mask, 0, all.length);
  }

  /** The solid angle of a set of points. */
  double weight(long[] mask) {
    double sum = 0;
    for (int word = 0; word < mask.length; word++) {
      for (long rest = mask[word]; rest != 0; rest &= rest - 1) {
        sum += weights[64 * word + Long.numberOfTrailingZeros(rest)];
      }
    }
    return sum;
  }

  /**
   * Takes out of a mask the points that lie in any of the caps, and tells whether some are left.
   */
  boolean removeCovered(Caps caps, long[] mask) {
    if (caps.coversAll) {
      Arrays.fill(mask, 0);
      return false;
    }
    int count = caps.count;
    int[] rows = caps.rows;
    for (int cap = 0; cap < count; cap++) {
      int first = cell(caps.x[cap], caps.y[cap], caps.z[cap]) * (LEVELS + 1);
      int bin = (int) ((caps.cos[cap] + 1) * (COSINE_BINS / 2));
      rows[cap] = (first + LEVEL_INSIDE[bin]) * mask.length;
      rows[count + cap] = (first + LEVEL_AROUND[bin]) * mask.length;
    }
    long left = 0;
    for (int word = 0; word < mask.length; word++) {
      long open = mask[word];
      for (int cap = 0; cap < count && open != 0; cap++) {
        open &= ~table[rows[cap] + word];
      }
      mask[word] = open == 0 ? 0 : testSingly(caps, word, open);
      left |= mask[word];
    }
    return left != 0;
  }

  private long testSingly(Caps caps, int word, long points) {
    long open = points;
    for (int cap = 0; cap < caps.count && open != 0; cap++) {
      for (long rest = open & table[caps.rows[caps.count + cap] + word];
          rest != 0;
          rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        int point = 64 * word + bit;
        float depth =
            caps.x[cap] * x[point]
                + caps.y[cap] * y[point]
                + caps.z[cap] * z[point]
                - caps.cos[cap];
        // By the sign bit, since a branch would be mispredicted half the time.
        open &= ~((long) (~Float.floatToRawIntBits(depth) >>> 31) << bit);
      }
    }
    return open;
  }

  private static double level(double cosine) {
    return (1 - cosine) * LEVELS / 2;
  }

  private static int cell(float axisX, float axisY, float axisZ) {
    float scale = 0.49999f * GRID / (Math.abs(axisX) + Math.abs(axisY) + Math.abs(axisZ));
    int row = (int) ((axisX + axisY) * scale + GRID / 2f);
    int column = (int) ((axisX - axisY) * scale + GRID / 2f);
    return ((Float.floatToRawIntBits(axisZ) >>> 31) * GRID + row) * GRID + column;
  }

  private void tabulate(int cell) {
    int row = cell / GRID % GRID;
    double sum = (2 * row + 1.0) / GRID - 1;
    double difference = (2 * (cell % GRID) + 1.0) / GRID - 1;
    double axisX = (sum + difference) / 2;
    double axisY = (sum - difference) / 2;
    double axisZ = (1 - Math.abs(axisX) - Math.abs(axisY)) * (cell < GRID * GRID ? 1 : -1);
    double inverse = 1 / Math.sqrt(axisX * axisX + axisY * axisY + axisZ * axisZ);
    int words = all.length;
    int first = cell * (LEVELS + 1) * words;
    for (int point = 0; point < x.length; point++) {
      double cosine = (axisX * x[point] + axisY * y[point] + axisZ * z[point]) * inverse;
      int smallest = Math.min(LEVELS, (int) level(cosine) + 1);
      table[first + smallest * words + (point >> 6)] |= 1L << point;
    }
    for (int i = first + words; i < first + (LEVELS + 1) * words; i++) {
      table[i] |= table[i - words];
    }
  }
}
