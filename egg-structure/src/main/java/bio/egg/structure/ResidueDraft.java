package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.List;

/** A residue of any kind whose atoms are still arriving, in any order. */
class ResidueDraft {
  static final float PEPTIDE_BOND_SQUARED = 2 * 2;

  final AminoAcid acid;
  final String name;

  /** As the file gives it. */
  final String chain;

  final int number;
  final char insertionCode;
  ResidueKind kind;

  /** The chain's name in the structure. */
  String chainName;

  /** Coordinates by slot. The B-factors are at the far end, backwards. */
  final float[] xyz;

  /** One bit for each filled slot. */
  int present;

  /** The heavy atoms that have no slot. */
  List<OtherResidue.Atom> others = List.of();

  /** How many heavy atoms came before CA or C1', or -1. */
  int centralAtom = -1;

  /** Its place among the structure's protein residues, or else among its other residues. */
  int index = -1;

  ResidueDraft(
      AminoAcid acid, String name, ResidueKind kind, String chain, int number, char insertionCode) {
    this.acid = acid;
    this.name = name;
    this.kind = kind;
    this.chain = chain;
    this.number = number;
    this.insertionCode = insertionCode;
    chainName = chain;
    xyz = new float[4 * (acid.atomCount() + 1)];
  }

  final boolean has(int slot) {
    return (present & (1 << slot)) != 0;
  }

  final int atomCount() {
    return Integer.bitCount(present) + others.size();
  }

  final float bFactor(int slot) {
    return xyz[xyz.length - 1 - slot];
  }

  final void set(int slot, float x, float y, float z, float bFactor) {
    if (slot == Structure.CA) {
      centralAtom = atomCount();
    }
    present |= 1 << slot;
    xyz[3 * slot] = x;
    xyz[3 * slot + 1] = y;
    xyz[3 * slot + 2] = z;
    xyz[xyz.length - 1 - slot] = bFactor;
  }

  final void add(OtherResidue.Atom atom) {
    if (atom.name().equals("C1'") && !kind.isAminoAcid()) {
      centralAtom = atomCount();
    }
    if (others.isEmpty()) {
      others = new ArrayList<>(4);
    }
    others.add(atom);
  }

  final boolean bondedTo(ResidueDraft next) {
    return has(Structure.C)
        && next.has(Structure.N)
        && Points.distanceSquared(xyz, Structure.C, next.xyz, Structure.N) < PEPTIDE_BOND_SQUARED;
  }
}
