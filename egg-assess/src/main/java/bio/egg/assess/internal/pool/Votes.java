package bio.egg.assess.internal.pool;

import org.apache.commons.math3.util.MathArrays;

/**
 * Several guesses at one model's score, each from 0 to 1. The same record holds the weights that
 * blend them.
 *
 * @param own its estimate from itself alone
 * @param ifAgreed that, times the others' mean likeness to the best model
 * @param byBest its likeness to the best model, times that one's estimate
 * @param byVoters the same, averaged over the jury
 * @param consensus its mean likeness to the jury, as far as the jury's own estimates are high
 *     enough to trust it; else {@code byVoters}
 */
public record Votes(double own, double ifAgreed, double byBest, double byVoters, double consensus) {
  /** The weights that leave a model's own estimate as it is. */
  public static final Votes OWN_ALONE = of(new double[] {1, 0, 0, 0, 0});

  /** Takes the values in the order of the components. */
  public static Votes of(double[] values) {
    return new Votes(values[0], values[1], values[2], values[3], values[4]);
  }

  /** Returns the values in the order of the components. */
  public double[] toArray() {
    return new double[] {own, ifAgreed, byBest, byVoters, consensus};
  }

  /** Returns the sum under some weights. */
  public double blend(Votes weights) {
    return MathArrays.linearCombination(toArray(), weights.toArray());
  }
}
