package bio.egg.train.internal.metrics;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * How well scores tell two classes apart, where a score above 0 calls a case positive. A ratio with
 * nothing under it is NaN, except that the MCC is then 0.
 *
 * @param auc the area under the ROC curve, in which a tie counts half
 */
public record BinaryMetrics(
    int truePositives, int falsePositives, int trueNegatives, int falseNegatives, double auc) {
  /** Measures scores against which cases are positive. */
  public static BinaryMetrics of(double[] scores, IntPredicate positive) {
    double[] ranks = scores.length == 0 ? scores : new NaturalRanking().rank(scores);
    int[] positives = IntStream.range(0, scores.length).filter(positive).toArray();
    int negatives = scores.length - positives.length;
    int found = (int) IntStream.of(positives).filter(i -> scores[i] > 0).count();
    int falseAlarms = (int) Arrays.stream(scores).filter(score -> score > 0).count() - found;
    // Mann and Whitney's U.
    double wins =
        IntStream.of(positives).mapToDouble(i -> ranks[i]).sum()
            - positives.length * (positives.length + 1.0) / 2;
    return new BinaryMetrics(
        found,
        falseAlarms,
        negatives - falseAlarms,
        positives.length - found,
        wins / positives.length / negatives);
  }

  /** The number of cases. */
  public int cases() {
    return truePositives + falsePositives + trueNegatives + falseNegatives;
  }

  /** The share of calls that are right. */
  public double accuracy() {
    return (double) (truePositives + trueNegatives) / cases();
  }

  /** The share of positive calls that are right. */
  public double precision() {
    return (double) truePositives / (truePositives + falsePositives);
  }

  /** The share of positive cases that are found: the true positive rate. */
  public double recall() {
    return (double) truePositives / (truePositives + falseNegatives);
  }

  /** The share of negative cases that are called negative. */
  public double specificity() {
    return (double) trueNegatives / (trueNegatives + falsePositives);
  }

  /** The harmonic mean of precision and recall. */
  public double f1() {
    return 2.0 * truePositives / (2 * truePositives + falsePositives + falseNegatives);
  }

  /** Matthews' correlation coefficient. */
  public double mcc() {
    double margins =
        (double) (truePositives + falsePositives)
            * (truePositives + falseNegatives)
            * (trueNegatives + falsePositives)
            * (trueNegatives + falseNegatives);
    return margins == 0
        ? 0
        : ((double) truePositives * trueNegatives - (double) falsePositives * falseNegatives)
            / Math.sqrt(margins);
  }
}
