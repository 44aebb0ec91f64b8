package bio.egg.structure;

/**
 * A residue as its file names it.
 *
 * @param chain the chain's name, of any length
 * @param number the residue's number
 * @param insertionCode a space when there is none
 */
public record ResidueId(String chain, int number, char insertionCode) {
  /** As in {@code H:100A}. */
  @Override
  public String toString() {
    return chain + ":" + number + (insertionCode == ' ' ? "" : String.valueOf(insertionCode));
  }
}
