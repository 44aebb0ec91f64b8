package bio.egg.ebm;

import bio.egg.core.Activation;

/** Between scores and logits. Scores are kept off 0 and 1, whose logits are infinite. */
final class Logits {
  /** How near a score may come to 0 or 1. */
  static final double MARGIN = 0.005;

  private Logits() {}

  static double of(double score) {
    double inside = Math.min(Math.max(score, MARGIN), 1 - MARGIN);
    return Math.log(inside / (1 - inside));
  }

  static double score(double logit) {
    return Activation.SIGMOID.value(logit);
  }
}
