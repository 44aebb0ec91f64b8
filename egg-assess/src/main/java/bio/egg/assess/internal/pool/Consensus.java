package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.evidence.Clue;
import bio.egg.assess.internal.evidence.Spread;
import bio.egg.assess.internal.network.Distribution;
import java.util.stream.IntStream;

/**
 * How a pool changes the estimates of one score: the weights of its {@link Votes} in each kind of
 * pool.
 *
 * @param samples for one predictor's samples. They share its mistakes, so their agreement proves
 *     nothing, and their best model stays first
 * @param few for a few different poses, of several programs or of unknown ones
 * @param many for many different poses
 * @param spread of the truth around the estimates for many poses
 */
public record Consensus(Votes samples, Votes few, Votes many, Spread spread) {
  /** The numbers of different poses between which a pool goes from few to many. */
  private static final double FEW = 4;

  private static final double MANY = 16;

  /** Returns how far a pool of several programs counts as one of many poses, from 0 to 1. */
  public static double manyness(double poses) {
    return Math.max(0, Math.min(1, Math.log(poses / FEW) / Math.log(MANY / FEW)));
  }

  /** Returns the weights for a pool of several programs. */
  public Votes mixed(double manyness) {
    double[] ofFew = few.toArray();
    double[] ofMany = many.toArray();
    return Votes.of(
        IntStream.range(0, ofFew.length)
            .mapToDouble(i -> ofFew[i] + manyness * (ofMany[i] - ofFew[i]))
            .toArray());
  }

  /**
   * Returns what to believe, given a new estimate. In a small pool the model's own interval moves
   * with it.
   */
  public Distribution belief(double estimate, Distribution own, double manyness) {
    double shift = Clue.logit(estimate) - Clue.logit(own.value());
    Distribution ofMany = spread.around(estimate);
    return new Distribution(
        estimate,
        probability ->
            (1 - manyness) * Clue.share(Clue.logit(own.quantile(probability)) + shift)
                + manyness * ofMany.quantile(probability));
  }
}
