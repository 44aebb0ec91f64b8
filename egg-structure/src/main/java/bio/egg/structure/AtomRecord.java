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
}
