package bio.egg.structure;

/** A residue whose atoms are still arriving, in any order. */
class ResidueDraft {
  static final float PEPTIDE_BOND_SQUARED = 2 * 2;

  final AminoAcid acid;
  final int number;
  final char insertionCode;

  /** Coordinates by slot. */
  final float[] xyz;

  /** One bit for each filled slot. */
  int present;

  ResidueDraft(AminoAcid acid, int number, char insertionCode) {
    this.acid = acid;
    this.number = number;
    this.insertionCode = insertionCode;
    xyz = new float[3 * (acid.atomCount() + 1)];
  }

  final boolean has(int slot) {
    return (present & (1 << slot)) != 0;
  }

  final void set(int slot, float x, float y, float z) {
    present |= 1 << slot;
    xyz[3 * slot] = x;
    xyz[3 * slot + 1] = y;
    xyz[3 * slot + 2] = z;
  }

  final boolean bondedTo(ResidueDraft next) {
    return has(Structure.C)
        && next.has(Structure.N)
        && Points.distanceSquared(xyz, Structure.C, next.xyz, Structure.N) < PEPTIDE_BOND_SQUARED;
  }
}
