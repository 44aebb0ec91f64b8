package bio.egg.train.internal.decoys;

import java.util.Locale;

/** What is done to a native, or to another program's model, to make decoys of it. */
public enum Kind {
  /** Right, near and wrong poses, all refined. */
  DECOY,
  /** Poses and coordinates that nothing has tidied. */
  CRUDE,
  /** The pose as it is, repacked and relaxed. */
  REFINED,
  /** The structure as it is. */
  COPIED,
  /** Its mirror image. */
  MIRRORED,
  /** Some chains moved away from the rest. */
  ADRIFT,
  /** A chain folded wrongly. */
  MISFOLDED,
  /** Several groups of chains moved to other places. */
  REARRANGED,
  /** One partner replaced by that of another complex. */
  SWAPPED;

  /** The name as options and tables show it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
