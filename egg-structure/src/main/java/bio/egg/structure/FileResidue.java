package bio.egg.structure;

/** Consecutive atoms of a file that belong to one residue, with what the file says of it. */
final class FileResidue extends ResidueDraft {
  final long packedName;
  final Names.Meaning meaning;
  final String segment;
  final boolean hetero;

  /** How many TER records, or their like, came before. */
  final int part;

  /** The first alternate location seen, which is the one kept. */
  char alternate = ' ';

  int hydrogens;
  int otherAtoms;

  FileResidue(AtomRecord atom, Names.Meaning meaning, String name, int part) {
    super(meaning.acid(), name, kindOf(meaning), atom.chain, atom.number, atom.insertionCode);
    packedName = atom.residueName;
    this.meaning = meaning;
    segment = atom.segment;
    hetero = atom.hetero;
    this.part = part;
  }

  private static ResidueKind kindOf(Names.Meaning meaning) {
    return switch (meaning.kind()) {
      case STANDARD -> ResidueKind.AMINO_ACID;
      case MODIFIED -> ResidueKind.MODIFIED_AMINO_ACID;
      case NUCLEOTIDE -> ResidueKind.NUCLEOTIDE;
      case WATER, OTHER -> ResidueKind.LIGAND;
    };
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
      set(
          slot,
          again.xyz[3 * slot],
          again.xyz[3 * slot + 1],
          again.xyz[3 * slot + 2],
          again.bFactor(slot));
    }
    hydrogens += again.hydrogens;
    otherAtoms += again.otherAtoms + Integer.bitCount(again.present & ~taken);
  }

  /** Makes a ligand of what looked like an amino acid. */
  void toLigand() {
    for (int rest = present; rest != 0; rest &= rest - 1) {
      int slot = Integer.numberOfTrailingZeros(rest);
      String atom = acid.atomName(slot);
      add(
          new OtherResidue.Atom(
              atom,
              Elements.guess(atom, name),
              xyz[3 * slot],
              xyz[3 * slot + 1],
              xyz[3 * slot + 2],
              bFactor(slot)));
    }
    present = 0;
    kind = ResidueKind.LIGAND;
  }

  /** Fills the backbone's slots from the atoms of an unknown residue, which stay where they are. */
  void findBackbone() {
    for (int i = 0; i < others.size(); i++) {
      OtherResidue.Atom atom = others.get(i);
      int slot = acid.slot(atom.name());
      if (slot >= 0 && !has(slot)) {
        int central = slot == Structure.CA ? i : centralAtom;
        set(slot, atom.x(), atom.y(), atom.z(), atom.bFactor());
        centralAtom = central;
      }
    }
  }

  /** Settles what an unknown residue with a CA is. */
  void settle(boolean inProtein) {
    if (inProtein) {
      kind = ResidueKind.MODIFIED_AMINO_ACID;
      others.removeIf(atom -> acid.slot(atom.name()) >= 0);
    } else {
      present = 0;
    }
  }

  /** Whether this residue's O3' is bonded to the next one's P. */
  boolean phosphateTo(FileResidue next) {
    OtherResidue.Atom oxygen = OtherResidue.find(others, "O3'");
    OtherResidue.Atom phosphorus = OtherResidue.find(next.others, "P");
    return oxygen != null && phosphorus != null && oxygen.distanceSquared(phosphorus) < 2.4 * 2.4;
  }
}
