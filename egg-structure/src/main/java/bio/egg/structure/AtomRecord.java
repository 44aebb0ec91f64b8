package bio.egg.structure;

/** One atom as a file gives it. A reader fills the same record again for each atom. */
final class AtomRecord {
  /** Packed by {@link Names}. */
  long atomName;

  long residueName;
  String chain = "";
  String segment = "";
  int number;
  char insertionCode = ' ';
  char alternate = ' ';
  boolean hetero;
  float x;
  float y;
  float z;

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
    return this;
  }
}
