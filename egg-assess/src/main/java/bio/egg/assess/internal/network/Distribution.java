package bio.egg.assess.internal.network;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * What is believed of one score.
 *
 * @param value the best single guess
 * @param quantiles gives the score that the true one is below with a probability
 */
public record Distribution(double value, DoubleUnaryOperator quantiles) {
  /** Returns the mean of the values, and of each quantile. */
  public static Distribution mean(List<Distribution> all) {
    return new Distribution(
        all.stream().mapToDouble(Distribution::value).sum() / all.size(),
        probability ->
            all.stream().mapToDouble(one -> one.quantile(probability)).sum() / all.size());
  }

  /** Returns the score that the true one is below with this probability. */
  public double quantile(double probability) {
    return quantiles.applyAsDouble(probability);
  }

  /**
   * Returns the lower end of the range that holds the value, and the truth with this probability.
   */
  public double low(double probability) {
    return Math.min(value, quantile((1 - probability) / 2));
  }

  /** Returns the upper end of that range. */
  public double high(double probability) {
    return Math.max(value, quantile((1 + probability) / 2));
  }

  /** Returns that of the lesser of the score and a limit. */
  Distribution atMost(double limit) {
    return new Distribution(
        Math.min(value, limit), probability -> Math.min(quantile(probability), limit));
  }

  /** Returns that of the score times a factor. */
  public Distribution times(double factor) {
    return new Distribution(factor * value, probability -> factor * quantile(probability));
  }
}
