package bio.egg.piscore.features;

/**
 * Which pairs of sides count as an interface. They must also have heavy atoms within 5 A.
 *
 * @param contactDistance how close two CA atoms are in a contact, in angstroms
 * @param minResidues the least interface residues on each side
 * @param minLength the least residues on each side
 */
public record Thresholds(double contactDistance, int minResidues, int minLength) {
  /** Every pair that touches. */
  public static final Thresholds ANY_CONTACT = new Thresholds(7, 0, 0);

  /** The paper's: ten interface residues on each of two chains of thirty. */
  public static final Thresholds PAPER = new Thresholds(7, 10, 30);

  /** Checks the ranges. */
  public Thresholds {
    if (!(contactDistance >= 1 && contactDistance <= 20)) {
      throw new IllegalArgumentException(
          "the contact distance must be from 1 to 20, not " + contactDistance);
    }
    if (minResidues < 0 || minLength < 0) {
      throw new IllegalArgumentException("a least number of residues cannot be negative");
    }
  }

  /** Whether an interface is large enough, given the lesser of its two sides' counts. */
  public boolean admit(int interfaceResidues, int length) {
    return interfaceResidues >= minResidues && length >= minLength;
  }
}
