package bio.egg.structure;

/**
 * An atom of any kind, as a file or another library names it, for {@link Structures#of}.
 *
 * @param residueName such as ALA, MSE or HOH
 * @param name such as CA
 * @param element its symbol, or empty to have it guessed from the names
 * @param hetero whether a file would list it as HETATM
 */
public record RawAtom(
    ResidueId residue,
    String residueName,
    String name,
    String element,
    boolean hetero,
    double x,
    double y,
    double z,
    double bFactor) {
  /** An atom whose element and B-factor are not known. */
  public RawAtom(
      ResidueId residue,
      String residueName,
      String name,
      boolean hetero,
      double x,
      double y,
      double z) {
    this(residue, residueName, name, "", hetero, x, y, z, 0);
  }
}
