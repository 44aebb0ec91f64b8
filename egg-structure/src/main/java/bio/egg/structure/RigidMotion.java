package bio.egg.structure;

import java.util.stream.IntStream;

/** A rotation followed by a translation. Immutable. Points are packed as x, y, z, x, y, z... */
public final class RigidMotion {
  /** Moves nothing. */
  public static final RigidMotion IDENTITY = translation(0, 0, 0);

  /** Three rows, each a row of the rotation matrix and then a component of the translation. */
  private final double[] m;

  RigidMotion(double[] m) {
    this.m = m;
  }

  /** Whether the rows are at right angles and of length 1, as nearly as old entries have them. */
  boolean keepsDistances() {
    for (int a = 0; a < m.length; a += 4) {
      for (int b = 0; b <= a; b += 4) {
        double product = m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
        if (!(Math.abs(product - (a == b ? 1 : 0)) < 0.04)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether it moves nothing, to a file's precision. */
  boolean isIdentity() {
    return IntStream.range(0, m.length).allMatch(i -> Math.abs(m[i] - IDENTITY.m[i]) < 0.001);
  }

  /** A shift. */
  public static RigidMotion translation(double x, double y, double z) {
    return new RigidMotion(new double[] {1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z});
  }

  /** The rotation about the origin that a quaternion, of any length but 0, stands for. */
  public static RigidMotion ofQuaternion(double w, double x, double y, double z) {
    double s = 2 / (w * w + x * x + y * y + z * z);
    double[] m = new double[12];
    m[0] = 1 - s * (y * y + z * z);
    m[1] = s * (x * y - w * z);
    m[2] = s * (x * z + w * y);
    m[4] = s * (x * y + w * z);
    m[5] = 1 - s * (x * x + z * z);
    m[6] = s * (y * z - w * x);
    m[8] = s * (x * z - w * y);
    m[9] = s * (y * z + w * x);
    m[10] = 1 - s * (x * x + y * y);
    return new RigidMotion(m);
  }

  /** A right-handed turn about an axis, of any length but 0, that passes through a point. */
  public static RigidMotion rotation(double[] axis, double radians, double[] point) {
    double length = Math.sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    double s = Math.sin(radians / 2) / length;
    return ofQuaternion(Math.cos(radians / 2), s * axis[0], s * axis[1], s * axis[2])
        .taking(point, point);
  }

  /** The motion that takes {@code moving} nearest to {@code fixed}, by least squares. */
  public static RigidMotion fit(float[] moving, float[] fixed) {
    Superposition fit = new Superposition();
    for (int i = 0; i < moving.length / 3; i++) {
      fit.add(moving, i, fixed, i);
    }
    return fit.motion();
  }

  /** This motion's rotation, with the translation that takes one point to another. */
  public RigidMotion taking(double[] from, double[] to) {
    double[] result = m.clone();
    for (int row = 0; row < 3; row++) {
      result[4 * row + 3] =
          to[row] - (m[4 * row] * from[0] + m[4 * row + 1] * from[1] + m[4 * row + 2] * from[2]);
    }
    return new RigidMotion(result);
  }

  /** This motion, and then another. */
  public RigidMotion then(RigidMotion next) {
    double[] result = new double[12];
    for (int row = 0; row < 3; row++) {
      for (int column = 0; column < 4; column++) {
        for (int k = 0; k < 3; k++) {
          result[4 * row + column] += next.m[4 * row + k] * m[4 * k + column];
        }
      }
      result[4 * row + 3] += next.m[4 * row + 3];
    }
    return new RigidMotion(result);
  }

  /** The motion that undoes this one. */
  public RigidMotion inverse() {
    double[] transposed = {m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0};
    return new RigidMotion(transposed).taking(new double[] {m[3], m[7], m[11]}, new double[3]);
  }

  /** The angle of the rotation, from 0 to pi. */
  public double angle() {
    return Math.acos(Math.max(-1, Math.min(1, (m[0] + m[5] + m[10] - 1) / 2)));
  }

  /** The first coordinate of a moved point. */
  public double x(double x, double y, double z) {
    return m[0] * x + m[1] * y + m[2] * z + m[3];
  }

  /** The second coordinate of a moved point. */
  public double y(double x, double y, double z) {
    return m[4] * x + m[5] * y + m[6] * z + m[7];
  }

  /** The third coordinate of a moved point. */
  public double z(double x, double y, double z) {
    return m[8] * x + m[9] * y + m[10] * z + m[11];
  }

  /** A moved copy of one point. */
  public double[] apply(double[] p) {
    return new double[] {x(p[0], p[1], p[2]), y(p[0], p[1], p[2]), z(p[0], p[1], p[2])};
  }

  /** A moved copy of points. */
  public float[] apply(float[] points) {
    float[] moved = points.clone();
    move(moved, 0, points.length / 3);
    return moved;
  }

  /** A moved copy of a structure, with its nucleotides and ligands. */
  public Structure apply(Structure structure) {
    return structure.moved(this);
  }

  /** Moves the points from {@code start} up to {@code end} in place. */
  public void move(float[] points, int start, int end) {
    for (int i = 3 * start; i < 3 * end; i += 3) {
      double x = points[i];
      double y = points[i + 1];
      double z = points[i + 2];
      points[i] = (float) x(x, y, z);
      points[i + 1] = (float) y(x, y, z);
      points[i + 2] = (float) z(x, y, z);
    }
  }

  /** The squared distance from point {@code i} of {@code moving}, once moved, to its partner. */
  public double distanceSquared(float[] moving, float[] fixed, int i) {
    double x = moving[3 * i];
    double y = moving[3 * i + 1];
    double z = moving[3 * i + 2];
    double dx = x(x, y, z) - fixed[3 * i];
    double dy = y(x, y, z) - fixed[3 * i + 1];
    double dz = z(x, y, z) - fixed[3 * i + 2];
    return dx * dx + dy * dy + dz * dz;
  }

  /** The root mean square distance between the moved points and their partners. */
  public double rmsd(float[] moving, float[] fixed) {
    double sum = 0;
    for (int i = 0; i < moving.length / 3; i++) {
      sum += distanceSquared(moving, fixed, i);
    }
    return Math.sqrt(3 * sum / moving.length);
  }
}
