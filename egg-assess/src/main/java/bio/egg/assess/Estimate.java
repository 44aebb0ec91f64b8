package bio.egg.assess;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.structure.compare.Score;
import java.util.Locale;
import java.util.Map;

/** An estimated score with its uncertainty. Immutable. */
public final class Estimate {
  private final Distribution distribution;

  Estimate(Distribution distribution) {
    this.distribution = distribution;
  }

  /** Returns the best single guess, from 0 to 1. */
  public double value() {
    return distribution.value();
  }

  /** Returns the score that the true one is below with this probability. */
  public double quantile(double probability) {
    if (!(probability >= 0 && probability <= 1)) {
      throw new IllegalArgumentException(
          "a probability must lie between 0 and 1, not " + probability);
    }
    return distribution.quantile(probability);
  }

  /** Returns the range that holds the true score with this probability, and {@link #value()}. */
  public Interval interval(double probability) {
    if (!(probability > 0 && probability <= 1)) {
      throw new IllegalArgumentException(
          "an interval's probability must be above 0 and at most 1, not " + probability);
    }
    return new Interval(distribution.low(probability), distribution.high(probability));
  }

  @Override
  public String toString() {
    Interval interval = interval(0.9);
    return String.format(
        Locale.ROOT, "%.3f (90%%: %.3f to %.3f)", value(), interval.low(), interval.high());
  }

  static Estimate required(Map<Score, Distribution> scores, Score score) {
    Distribution found = scores.get(score);
    if (found == null) {
      throw new IllegalStateException(
          scores.isEmpty()
              ? "a model with one protein chain has no " + score.column()
              : "the network was not trained to estimate " + score.column());
    }
    return new Estimate(found);
  }
}
