package bio.egg.train.internal.metrics;

/** A group of targets, by their number of chains. */
public enum Subset {
  /** Every target. */
  ALL,
  /** Targets of two chains. */
  TWO_CHAINS,
  /** Targets of three chains or more. */
  LARGER;

  boolean contains(double chains) {
    return switch (this) {
      case ALL -> true;
      case TWO_CHAINS -> chains == 2;
      case LARGER -> chains > 2;
    };
  }
}
