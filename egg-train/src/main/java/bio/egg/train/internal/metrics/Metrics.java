package bio.egg.train.internal.metrics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/**
 * How well estimates agree with true scores, by the measures of the EGG paper's Table 1 and Figure
 * 3.
 *
 * <p>A model with no estimate counts only towards the best that could have been picked. A target
 * whose true scores are all equal has no correlation and is left out of those two means. One whose
 * estimates are all equal counts as 0. A measure of no models is NaN.
 *
 * @param models the number of estimates
 * @param targets the number of targets that they cover
 * @param l1 the mean absolute error over all models
 * @param mse the mean squared error over all models
 * @param pearson the mean over targets of Pearson's correlation
 * @param spearman the mean over targets of Spearman's correlation
 * @param top1Loss the mean over targets of the best true score less that of the top-ranked model,
 *     or less the mean of those that tie for the top
 * @param under10 the targets with one top-ranked model, whose loss is below 0.1
 * @param under05 the same for 0.05
 * @param ndcg3 the sum over targets of the normalised discounted cumulative gain of the top three
 */
public record Metrics(
    int models,
    int targets,
    double l1,
    double mse,
    double pearson,
    double spearman,
    double top1Loss,
    int under10,
    int under05,
    double ndcg3) {

  /** Measures a set of estimates. */
  public static Metrics of(List<Outcome> estimates) {
    List<Pool> pools =
        estimates.stream()
            .collect(Collectors.groupingBy(Outcome::target, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(Pool::new)
            .filter(pool -> pool.predicted.length > 0)
            .toList();
    List<Pool> varied = pools.stream().filter(pool -> varies(pool.truth)).toList();
    List<Outcome> made = estimates.stream().filter(Outcome::isMade).toList();
    return new Metrics(
        made.size(),
        pools.size(),
        mean(made, e -> Math.abs(e.predicted() - e.truth())),
        mean(made, e -> Math.pow(e.predicted() - e.truth(), 2)),
        mean(varied, Pool::pearson),
        mean(varied, Pool::spearman),
        mean(pools, Pool::top1Loss),
        (int) pools.stream().filter(pool -> pool.picksWithin(0.1)).count(),
        (int) pools.stream().filter(pool -> pool.picksWithin(0.05)).count(),
        pools.stream().mapToDouble(Pool::ndcg3).sum());
  }

  private static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).average().orElse(Double.NaN);
  }

  private static boolean varies(double[] values) {
    return Arrays.stream(values).anyMatch(value -> value != values[0]);
  }

  /** The models of one target, from the highest estimate to the lowest. */
  private static final class Pool {
    /** Keeps a loss such as 0.9 - 0.8 from counting as below 0.1 through rounding. */
    private static final double ROUNDING = 1e-12;

    private final double[] predicted;
    private final double[] truth;
    private final double[] ascending;
    private final double best;

    Pool(List<Outcome> estimates) {
      List<Outcome> ranked =
          estimates.stream()
              .filter(Outcome::isMade)
              .sorted(Comparator.comparingDouble(Outcome::predicted).reversed())
              .toList();
      predicted = ranked.stream().mapToDouble(Outcome::predicted).toArray();
      truth = ranked.stream().mapToDouble(Outcome::truth).toArray();
      ascending = estimates.stream().mapToDouble(Outcome::truth).sorted().toArray();
      best = ascending[ascending.length - 1];
    }

    double pearson() {
      return varies(predicted) ? new PearsonsCorrelation().correlation(predicted, truth) : 0;
    }

    double spearman() {
      return varies(predicted) ? new SpearmansCorrelation().correlation(predicted, truth) : 0;
    }

    double top1Loss() {
      return best
          - IntStream.range(0, truth.length)
              .filter(i -> predicted[i] == predicted[0])
              .mapToDouble(i -> truth[i])
              .average()
              .orElseThrow();
    }

    boolean picksWithin(double loss) {
      return !isTied(0) && top1Loss() < loss - ROUNDING;
    }

    /** Equations 1 to 3 of the EGG paper. A model whose estimate is not unique has no relevance. */
    double ndcg3() {
      double gain = 0;
      double ideal = 0;
      for (int rank = 0; rank < Math.min(3, ascending.length); rank++) {
        double discount = Math.log(2) / Math.log(rank + 2);
        gain += rank >= truth.length || isTied(rank) ? 0 : discount * relevance(truth[rank]);
        ideal += discount * relevance(ascending[ascending.length - 1 - rank]);
      }
      return gain / ideal;
    }

    private double relevance(double trueScore) {
      return 1 - (best - trueScore) * (best - trueScore);
    }

    private boolean isTied(int rank) {
      return (rank > 0 && predicted[rank - 1] == predicted[rank])
          || (rank + 1 < predicted.length && predicted[rank + 1] == predicted[rank]);
    }
  }
}
