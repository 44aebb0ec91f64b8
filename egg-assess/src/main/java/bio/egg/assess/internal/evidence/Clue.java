package bio.egg.assess.internal.evidence;

import bio.egg.structure.Evidence;

/**
 * One number that a formula weighs, as a logit. It is of the whole model, an interface or a
 * residue, whichever is being estimated. Models store these names.
 */
public enum Clue {
  /** The networks' own estimate. */
  NETWORK(Evidence.STRUCTURE),
  /** For an interface or a residue: the combined QS-best of the whole model. */
  WHOLE(Evidence.STRUCTURE),
  /** The pLDDT of the residues in contact, or of the one residue. */
  PLDDT(Evidence.PLDDT),
  /** The pLDDT of all ordered residues. */
  MEAN_PLDDT(Evidence.PLDDT),
  /** The ipTM between the proteins. */
  IPTM(Evidence.IPTM),
  /** How small the PAE of the contacts is. */
  CONTACT_PAE(Evidence.PAE),
  IPSAE(Evidence.PAE),
  /** The TM-score of the ordered residues that the PAE implies. */
  PAE_TM(Evidence.PAE);

  /** Keeps the logits of 0 and 1 from outweighing every other clue. */
  private static final double MARGIN = 0.02;

  private final Evidence kind;

  Clue(Evidence kind) {
    this.kind = kind;
  }

  /** Returns the evidence that it comes from. */
  public Evidence kind() {
    return kind;
  }

  /** Returns the logit of a share. */
  public static double logit(double share) {
    return Math.log((share + MARGIN) / (1 - share + MARGIN));
  }

  /** Undoes {@link #logit}. Logits beyond those of 0 and 1 give 0 and 1. */
  public static double share(double logit) {
    return Math.max(0, Math.min(1, (1 + 2 * MARGIN) / (1 + Math.exp(-logit)) - MARGIN));
  }
}
