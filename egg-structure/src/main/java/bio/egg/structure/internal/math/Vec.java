package bio.egg.structure.internal.math;

/** A point or a direction in space. */
public record Vec(double x, double y, double z) {
  /** The origin. */
  public static final Vec ZERO = new Vec(0, 0, 0);

  /** Point {@code i} of points packed as x, y, z, x, y, z and so on. */
  public static Vec at(float[] points, int i) {
    return new Vec(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
  }

  /** The vector of three numbers. */
  public static Vec of(double[] xyz) {
    return new Vec(xyz[0], xyz[1], xyz[2]);
  }

  /** Stores it as point {@code i} of packed points. */
  public void store(float[] points, int i) {
    points[3 * i] = (float) x;
    points[3 * i + 1] = (float) y;
    points[3 * i + 2] = (float) z;
  }

  /** Its three numbers. */
  public double[] toArray() {
    return new double[] {x, y, z};
  }

  /** The sum. */
  public Vec plus(Vec v) {
    return new Vec(x + v.x, y + v.y, z + v.z);
  }

  /** The difference. */
  public Vec minus(Vec v) {
    return new Vec(x - v.x, y - v.y, z - v.z);
  }

  /** A multiple. */
  public Vec times(double factor) {
    return new Vec(x * factor, y * factor, z * factor);
  }

  /** The dot product. */
  public double dot(Vec v) {
    return x * v.x + y * v.y + z * v.z;
  }

  /** The cross product. */
  public Vec cross(Vec v) {
    return new Vec(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
  }

  /** The length. */
  public double length() {
    return Math.sqrt(dot(this));
  }

  /** The direction; that of the x axis for a vector too short to have one. */
  public Vec unit() {
    double length = length();
    return length < 1e-12 ? new Vec(1, 0, 0) : times(1 / length);
  }

  /** The direction, which fades to zero for a vector too short to have one. */
  public Vec fadingUnit() {
    return times(1 / Math.sqrt(dot(this) + 1e-6));
  }

  /** The torsion of three bonds in a row about the middle one, in radians with IUPAC's sign. */
  public static double torsion(Vec first, Vec axis, Vec last) {
    Vec normal = axis.cross(last);
    return Math.atan2(axis.length() * first.dot(normal), first.cross(axis).dot(normal));
  }
}
