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
 * @param few for a few models of several programs, or of unknown ones
 * @param many for many models in different poses
 * @param spread of the truth around the blend for many
 */
public record Consensus(Votes samples, Votes few, Votes many, Spread spread) {
  /** Returns the weights for a pool. */
  public Votes weights(PoolKind kind) {
    double[] ofSmall = small(kind).toArray();
    double[] ofMany = many.toArray();
    return Votes.of(
        IntStream.range(0, ofSmall.length)
            .mapToDouble(i -> ofSmall[i] + kind.manyness() * (ofMany[i] - ofSmall[i]))
            .toArray());
  }

  private Votes small(PoolKind kind) {
    return kind.samples() ? samples : few;
  }

  /**
   * Returns what to believe of a model. Among few its own interval moves with its estimate. Among
   * many, the estimate is the median of what such votes have meant.
   */
  public Distribution belief(Votes votes, Distribution own, PoolKind kind) {
    double amongFew = Math.min(1, votes.blend(small(kind)));
    double shift = Clue.logit(amongFew) - Clue.logit(own.value());
    double blend = Math.min(1, votes.blend(many));
    Distribution amongMany = spread.around(blend);
    double share = kind.manyness();
    // A little of the blend keeps models apart where the median is 0 or 1.
    double median = 0.9 * amongMany.quantile(0.5) + 0.1 * blend;
    return new Distribution(
        (1 - share) * amongFew + share * median,
        probability ->
            (1 - share) * Clue.share(Clue.logit(own.quantile(probability)) + shift)
                + share * amongMany.quantile(probability));
  }
}
