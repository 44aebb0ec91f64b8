package bio.egg.structure;

/** Angles between atoms, in radians; NaN if an atom is missing, which -1 stands for. */
public final class Angles {
  private record Vector(double x, double y, double z) {
    static Vector between(Structure s, int from, int to) {
      return new Vector(s.x(to) - s.x(from), s.y(to) - s.y(from), s.z(to) - s.z(from));
    }

    Vector cross(Vector o) {
      return new Vector(y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x);
    }

    double dot(Vector o) {
      return x * o.x + y * o.y + z * o.z;
    }

    double length() {
      return Math.sqrt(dot(this));
    }
  }

  private Angles() {}

  /** The angle at b. */
  public static double plane(Structure s, int a, int b, int c) {
    if ((a | b | c) < 0) {
      return Double.NaN;
    }
    Vector first = Vector.between(s, b, a);
    Vector second = Vector.between(s, b, c);
    return Math.atan2(first.cross(second).length(), first.dot(second));
  }

  /** The torsion about the bond from b to c, with IUPAC's sign. */
  public static double dihedral(Structure s, int a, int b, int c, int d) {
    if ((a | b | c | d) < 0) {
      return Double.NaN;
    }
    Vector first = Vector.between(s, a, b);
    Vector axis = Vector.between(s, b, c);
    Vector normal = axis.cross(Vector.between(s, c, d));
    return Math.atan2(axis.length() * first.dot(normal), first.cross(axis).dot(normal));
  }
}
