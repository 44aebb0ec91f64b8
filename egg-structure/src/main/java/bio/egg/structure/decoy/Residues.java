package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;

/**
 * Edits structures residue by residue. A residue is an array of points by slot, null where an atom
 * is missing.
 */
final class Residues {
  /** Changes one residue's atoms in place. */
  @FunctionalInterface
  interface Edit {
    void apply(int residue, Vec[] atoms);
  }

  private Residues() {}

  static Vec[] atoms(Structure structure, int residue) {
    Vec[] atoms = new Vec[AminoAcid.MAX_ATOMS];
    for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
      atoms[structure.slot(atom)] =
          new Vec(structure.x(atom), structure.y(atom), structure.z(atom));
    }
    return atoms;
  }

  /** A copy with every residue edited. Residues that are left without atoms are dropped. */
  static Structure edited(Structure structure, Edit edit) {
    StructureBuilder builder = Structure.builder();
    for (int r = 0; r < structure.residueCount(); r++) {
      Vec[] atoms = atoms(structure, r);
      edit.apply(r, atoms);
      builder.chain(structure.chainName(structure.chainOf(r)));
      add(
          builder.residue(
              structure.aminoAcid(r), structure.residueNumber(r), structure.insertionCode(r)),
          atoms);
    }
    return builder.build();
  }

  /** Adds atoms to the builder's current residue. */
  static void add(StructureBuilder builder, Vec[] atoms) {
    for (int slot = 0; slot < atoms.length; slot++) {
      if (atoms[slot] != null) {
        builder.atom(slot, atoms[slot].x(), atoms[slot].y(), atoms[slot].z());
      }
    }
  }

  /** Removes the atoms in the slots from {@code start} up to {@code end}. */
  static void clear(Vec[] atoms, int start, int end) {
    Arrays.fill(atoms, Math.min(start, end), end, null);
  }

  /** Whether a residue has N, CA and C, from which the rest can be built. */
  static boolean hasFrame(Structure structure, int residue) {
    return structure.c(residue) == structure.atomStart(residue) + Structure.C;
  }

  /** Whether a residue has all its atoms, OXT aside. */
  static boolean isWhole(Structure structure, int residue) {
    int last = structure.aminoAcid(residue).atomCount() - 1;
    return structure.atom(residue, last) == structure.atomStart(residue) + last;
  }
}
