package bio.egg.structure.internal.geometry;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;

/** Angles between atoms, in radians; NaN if an atom is missing, which -1 stands for. */
public final class Angles {
  private Angles() {}

  /** The angle at b. */
  public static double plane(Structure s, int a, int b, int c) {
    if ((a | b | c) < 0) {
      return Double.NaN;
    }
    Vec first = between(s, b, a);
    Vec second = between(s, b, c);
    return Math.atan2(first.cross(second).length(), first.dot(second));
  }

  /** The torsion about the bond from b to c, with IUPAC's sign. */
  public static double dihedral(Structure s, int a, int b, int c, int d) {
    if ((a | b | c | d) < 0) {
      return Double.NaN;
    }
    return Vec.torsion(between(s, a, b), between(s, b, c), between(s, c, d));
  }

  private static Vec between(Structure s, int from, int to) {
    return new Vec(s.x(to) - s.x(from), s.y(to) - s.y(from), s.z(to) - s.z(from));
  }
}
