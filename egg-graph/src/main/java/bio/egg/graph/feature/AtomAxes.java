package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.stream.IntStream;

/**
 * Two axes for each atom, from its bonds: one along the bond that leads to it, and one at a right
 * angle to that, in the plane of the next bond. They are zero where those atoms are missing.
 */
final class AtomAxes {
  /** For each atom type, the slots of the atom behind it and of one that fixes the plane. */
  private static final int[] BEHIND = new int[AminoAcid.ATOM_TYPES];

  private static final int[] BESIDE = new int[AminoAcid.ATOM_TYPES];

  static {
    for (int type = 0; type < AminoAcid.ATOM_TYPES; type++) {
      AminoAcid acid = AminoAcid.ofAtomType(type);
      int slot = acid.slot(AminoAcid.atomNameOfType(type));
      BEHIND[type] = slot == Structure.N ? Structure.CA : acid.parent(slot);
      BESIDE[type] =
          IntStream.range(0, acid.atomCount())
              .filter(other -> acid.parent(other) == slot)
              .findFirst()
              .orElse(acid.parent(BEHIND[type]));
    }
  }

  private final float[] axes;

  AtomAxes(Structure structure) {
    axes = new float[6 * structure.atomCount()];
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      int residue = structure.residueOf(atom);
      int type = structure.atomType(atom);
      int behind = structure.atom(residue, BEHIND[type]);
      int beside =
          structure.slot(atom) != Structure.N
              ? structure.atom(residue, BESIDE[type])
              : residue > 0 && structure.bondedToNext(residue - 1) ? structure.c(residue - 1) : -1;
      if ((behind | beside) >= 0) {
        Vec place = Geometry.place(structure, atom);
        Vec along = place.minus(Geometry.place(structure, behind)).fadingUnit();
        Vec next = Geometry.place(structure, beside).minus(place);
        set(6 * atom, along);
        set(6 * atom + 3, next.minus(along.times(next.dot(along))).fadingUnit());
      }
    }
  }

  private void set(int at, Vec axis) {
    axes[at] = (float) axis.x();
    axes[at + 1] = (float) axis.y();
    axes[at + 2] = (float) axis.z();
  }

  /** Returns a vector's component on an atom's first axis (0) or second (1). */
  float component(int atom, int axis, float x, float y, float z) {
    int at = 6 * atom + 3 * axis;
    return axes[at] * x + axes[at + 1] * y + axes[at + 2] * z;
  }
}
