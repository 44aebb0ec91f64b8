package bio.egg.graph.feature;

import bio.egg.structure.Structure;

/** A vector in space. */
record Vec(double x, double y, double z) {
  static final Vec ZERO = new Vec(0, 0, 0);

  static Vec of(Structure structure, int atom) {
    return new Vec(structure.x(atom), structure.y(atom), structure.z(atom));
  }

  Vec plus(Vec v) {
    return new Vec(x + v.x, y + v.y, z + v.z);
  }

  Vec minus(Vec v) {
    return new Vec(x - v.x, y - v.y, z - v.z);
  }

  Vec times(double factor) {
    return new Vec(x * factor, y * factor, z * factor);
  }

  double dot(Vec v) {
    return x * v.x + y * v.y + z * v.z;
  }

  Vec cross(Vec v) {
    return new Vec(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  /** The direction, which fades to zero for a vector too short to have one. */
  Vec unit() {
    return times(1 / Math.sqrt(dot(this) + 1e-6));
  }

  /** Sets two columns to the sine and cosine of the torsion about b; both 0 if it is undefined. */
  static void setTorsion(Vec a, Vec b, Vec c, Columns columns, int row, int column) {
    Vec before = a.cross(b).unit();
    Vec after = b.cross(c).unit();
    columns.set(row, column, before.cross(after).dot(b.unit()));
    columns.set(row, column + 1, before.dot(after));
  }
}
