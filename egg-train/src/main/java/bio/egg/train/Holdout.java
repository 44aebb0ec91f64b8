package bio.egg.train;

/**
 * Which families a run leaves out for validation. Runs that differ only in {@code fold} hold out
 * different families and fit their features on the same others, so that they make an ensemble.
 *
 * @param share of the families, in each fold
 * @param fold which of the folds this run holds out, from 1
 * @param folds how many there are; together they must leave some families over
 */
public record Holdout(double share, int fold, int folds) {
  /** Checks the ranges. */
  public Holdout {
    if (!(share >= 0 && share < 1)) {
      throw new IllegalArgumentException(
          "the validation share must be at least 0 and under 1, not " + share);
    }
    if (fold < 1 || fold > folds) {
      throw new IllegalArgumentException("there is no fold " + fold + " of " + folds);
    }
    if (share * folds >= 1) {
      throw new IllegalArgumentException(
          folds + " folds of " + share + " leave no family over; lower the validation share");
    }
  }

  /** Returns a single fold. */
  public static Holdout of(double share) {
    return new Holdout(share, 1, 1);
  }
}
