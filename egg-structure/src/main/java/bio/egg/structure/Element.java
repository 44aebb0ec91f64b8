package bio.egg.structure;

/** The elements of a protein's heavy atoms. The selenium of selenomethionine counts as sulphur. */
public enum Element {
  C,
  N,
  O,
  S
}
