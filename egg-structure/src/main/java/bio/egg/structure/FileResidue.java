package bio.egg.structure;

/** Consecutive atoms of a file that belong to one residue, with what the file says of it. */
final class FileResidue extends ResidueDraft {
  final long name;
  final Names.Kind kind;
  final String chain;
  final String segment;
  final boolean hetero;

  /** How many TER records, or their like, came before. */
  final int part;

  /** The first alternate location seen, which is the one kept. */
  char alternate = ' ';

  /** Its range among the heavy atoms that may not be protein. */
  int foreignStart;

  int foreignEnd;
  int hydrogens;
  int otherAtoms;

  FileResidue(AtomRecord atom, Names.Meaning meaning, int part) {
    super(meaning.acid(), atom.number, atom.insertionCode);
    name = atom.residueName;
    kind = meaning.kind();
    chain = atom.chain;
    segment = atom.segment;
    hetero = atom.hetero;
    this.part = part;
  }

  /** The number and insertion code as one value. */
  long position() {
    return (long) number << 16 | insertionCode;
  }

  boolean samePlace(AtomRecord atom) {
    return number == atom.number
        && insertionCode == atom.insertionCode
        && chain.equals(atom.chain)
        && segment.equals(atom.segment);
  }

  boolean samePlace(FileResidue other) {
    return position() == other.position()
        && chain.equals(other.chain)
        && segment.equals(other.segment);
  }

  /** Takes from a second listing of this residue the atoms that the first lacks. */
  void absorb(FileResidue again) {
    int taken = again.acid == acid ? again.present & ~present : 0;
    for (int rest = taken; rest != 0; rest &= rest - 1) {
      int slot = Integer.numberOfTrailingZeros(rest);
      set(slot, again.xyz[3 * slot], again.xyz[3 * slot + 1], again.xyz[3 * slot + 2]);
    }
    hydrogens += again.hydrogens;
    otherAtoms += again.otherAtoms + Integer.bitCount(again.present & ~taken);
  }
}
