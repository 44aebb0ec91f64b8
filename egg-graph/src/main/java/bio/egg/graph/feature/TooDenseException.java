package bio.egg.graph.feature;

import bio.egg.structure.Structure;

/** Atoms lie on top of each other far beyond any model, so that pairing them would never end. */
public final class TooDenseException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Throws one if the structure is too dense to be made a graph. */
  public static void check(Structure structure) {
    Pairs.ofResidues(structure);
    Pairs.ofAtoms(structure);
  }

  TooDenseException() {
    super(
        "the atoms are packed over ten times as densely as in a protein; are the coordinates missing, or in nanometres?");
  }
}
