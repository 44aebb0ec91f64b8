package bio.egg.structure.decoy;

import java.util.random.RandomGenerator;

/** Arithmetic on single vectors of three numbers, outside the innermost loops. */
final class Vectors {
  private Vectors() {}

  static double[] point(float[] points, int i) {
    return new double[] {points[3 * i], points[3 * i + 1], points[3 * i + 2]};
  }

  static void store(double[] vector, float[] points, int i) {
    for (int axis = 0; axis < 3; axis++) {
      points[3 * i + axis] = (float) vector[axis];
    }
  }

  /** {@code a + factor * b}. */
  static double[] plus(double[] a, double factor, double[] b) {
    return new double[] {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
  }

  static double[] minus(double[] a, double[] b) {
    return plus(a, -1, b);
  }

  static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }

  static double length(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  /** Some direction, if the vector has none. */
  static double[] unit(double[] a) {
    double length = length(a);
    return length < 1e-12 ? new double[] {1, 0, 0} : plus(new double[3], 1 / length, a);
  }

  /** A unit vector at right angles to a unit vector. */
  static double[] perpendicular(double[] a) {
    return unit(cross(a, Math.abs(a[0]) < 0.6 ? new double[] {1, 0, 0} : new double[] {0, 1, 0}));
  }

  static double[] randomDirection(RandomGenerator random) {
    return unit(new double[] {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()});
  }

  /** The torsion angle of four points about the middle two, in radians. */
  static double dihedral(double[] a, double[] b, double[] c, double[] d) {
    double[] axis = minus(c, b);
    double[] first = cross(minus(b, a), axis);
    double[] second = cross(axis, minus(d, c));
    return Math.atan2(dot(cross(first, second), unit(axis)), dot(first, second));
  }
}
