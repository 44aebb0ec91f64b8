package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;

/** Places and torsions, as several blocks take them. */
final class Geometry {
  private Geometry() {}

  static Vec place(Structure structure, int atom) {
    return new Vec(structure.x(atom), structure.y(atom), structure.z(atom));
  }

  /** Sets two columns to the sine and cosine of the torsion about b; both 0 if it is undefined. */
  static void setTorsion(Vec a, Vec b, Vec c, Columns columns, int row, int column) {
    Vec before = a.cross(b).fadingUnit();
    Vec after = b.cross(c).fadingUnit();
    columns.set(row, column, before.cross(after).dot(b.fadingUnit()));
    columns.set(row, column + 1, before.dot(after));
  }
}
