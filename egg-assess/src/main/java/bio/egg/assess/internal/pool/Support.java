package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.confidence.ChainPair;

/** What a pool's agreement does to the estimates for one model's interfaces and residues. */
public interface Support {
  /** That of a model on its own. */
  Support NONE = new Support() {};

  /** Returns an interface's accuracy, given the one from the model alone. */
  default double accuracy(ChainPair pair, double alone) {
    return alone;
  }

  /**
   * Returns a residue's chance of being in the true interface, given the one from the model alone.
   */
  default double inInterface(int residue, double alone) {
    return alone;
  }
}
