package bio.egg.structure.internal.math;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Arithmetic on points packed as x, y, z, x, y, z and so on. */
public final class Points {
  private Points() {}

  /** The squared distance between point {@code i} of one array and point {@code j} of another. */
  public static float distanceSquared(float[] first, int i, float[] second, int j) {
    float dx = first[3 * i] - second[3 * j];
    float dy = first[3 * i + 1] - second[3 * j + 1];
    float dz = first[3 * i + 2] - second[3 * j + 2];
    return dx * dx + dy * dy + dz * dz;
  }

  /** The chosen points, in the order given. */
  public static float[] gather(float[] points, int[] chosen) {
    float[] result = new float[3 * chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      result[3 * i] = points[3 * chosen[i]];
      result[3 * i + 1] = points[3 * chosen[i] + 1];
      result[3 * i + 2] = points[3 * chosen[i] + 2];
    }
    return result;
  }

  /** One point to each cubic angstrom, so that a heap of unplaced atoms costs no more than one. */
  public static float[] thinned(float[] xyz) {
    record Place(int x, int y, int z) {}
    Set<Place> taken = new HashSet<>();
    return gather(
        xyz,
        IntStream.range(0, xyz.length / 3)
            .filter(
                i ->
                    taken.add(
                        new Place(
                            Math.round(xyz[3 * i]),
                            Math.round(xyz[3 * i + 1]),
                            Math.round(xyz[3 * i + 2]))))
            .toArray());
  }

  /** The mean of the points from {@code start} up to {@code end}. */
  public static double[] centroid(float[] points, int start, int end) {
    double[] sum = new double[3];
    for (int i = start; i < end; i++) {
      for (int axis = 0; axis < 3; axis++) {
        sum[axis] += points[3 * i + axis];
      }
    }
    for (int axis = 0; axis < 3; axis++) {
      sum[axis] /= end - start;
    }
    return sum;
  }
}
