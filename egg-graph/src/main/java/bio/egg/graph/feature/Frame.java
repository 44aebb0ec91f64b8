package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.stream.IntStream;

/**
 * A residue's place and axes. One that lacks N, CA or C has zero axes and bonds, so that each of
 * its angles has a sine and a cosine of 0.
 *
 * @param centre CB, or what stands in for it
 * @param nToCa the bond from N to CA
 * @param caToCb the bond to an ideal CB, which glycine gets too (Yang et al. 2020)
 * @param side the first axis, along that bond
 * @param along the second axis, from N towards C
 * @param normal the third axis
 */
record Frame(Vec centre, Vec nToCa, Vec caToCb, Vec side, Vec along, Vec normal) {
  static Frame[] all(ResidueGraph graph) {
    return graph.shared(Frame[].class, unused -> all(graph.structure()));
  }

  static Frame[] all(Structure structure) {
    return IntStream.range(0, structure.residueCount())
        .mapToObj(residue -> of(structure, residue))
        .toArray(Frame[]::new);
  }

  private static Frame of(Structure structure, int residue) {
    Vec centre = Geometry.place(structure, structure.representative(residue));
    if (structure.n(residue) < 0 || structure.ca(residue) < 0 || structure.c(residue) < 0) {
      return new Frame(centre, Vec.ZERO, Vec.ZERO, Vec.ZERO, Vec.ZERO, Vec.ZERO);
    }
    Vec ca = Geometry.place(structure, structure.ca(residue));
    Vec b = ca.minus(Geometry.place(structure, structure.n(residue)));
    Vec c = Geometry.place(structure, structure.c(residue)).minus(ca);
    Vec toCb = b.cross(c).times(-0.58273431).plus(b.times(0.56802827)).plus(c.times(-0.54067466));
    Vec side = toCb.fadingUnit();
    Vec normal = side.cross(b.plus(c)).fadingUnit();
    return new Frame(centre, b, toCb, side, normal.cross(side), normal);
  }

  /** Sets three columns to a vector's components on the axes. */
  void project(Vec v, Columns columns, int row, int column) {
    columns.set(row, column, v.dot(side));
    columns.set(row, column + 1, v.dot(along));
    columns.set(row, column + 2, v.dot(normal));
  }
}
