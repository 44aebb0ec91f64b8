package bio.egg.train.internal.metrics;

/**
 * A model's estimated score beside its true one.
 *
 * @param target the complex that it is a model of
 * @param predicted the estimate, or NaN where the predictor gave none
 */
public record Outcome(String target, double predicted, double truth) {
  boolean isMade() {
    return !Double.isNaN(predicted);
  }
}
