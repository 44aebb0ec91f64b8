package bio.egg.structure.internal.sequence;

/** Something known about each position of a protein sequence, such as a profile. */
public interface Sequenced {
  /** The sequence in capital one-letter codes, with X for an unknown residue. */
  String sequence();
}
