package bio.egg.structure;

/** One atom as a file gives it. A reader fills the same record again for each atom. */
final class AtomRecord {
  /** Packed by {@link Names}. */
  long atomName;

  long residueName;
  long element;
  String chain = "";
  String segment = "";
  int number;
  char insertionCode = ' ';
  char alternate = ' ';
  boolean hetero;
  float x;
  float y;
  float z;
  float bFactor;

  /** Read for CA atoms alone, and NaN if there is none. */
  double occupancy = Double.NaN;

  /** A B-factor that is no number counts as 0. */
  void setBFactor(double value) {
    bFactor = Float.isFinite((float) value) ? (float) value : 0;
  }

  /** Whether scores need this atom, so that damage to it must fail its model. */
  boolean isNeeded() {
    Names.Meaning meaning = Names.residue(residueName);
    return meaning.isAminoAcid()
        ? !Names.isHydrogen(atomName)
        : meaning.kind() == Names.Kind.OTHER && !hetero && atomName == Names.CA;
  }

  AtomRecord fill(RawAtom atom) {
    atomName = Names.pack(atom.name());
    residueName = Names.pack(atom.residueName());
    chain = atom.residue().chain().strip();
    number = atom.residue().number();
    insertionCode = atom.residue().insertionCode();
    hetero = atom.hetero();
    x = (float) atom.x();
    y = (float) atom.y();
    z = (float) atom.z();
    element = Names.pack(atom.element());
    setBFactor(atom.bFactor());
    return this;
  }
}
