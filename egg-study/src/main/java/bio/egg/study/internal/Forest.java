package bio.egg.study.internal;

import java.util.Arrays;
import java.util.List;
import org.tribuo.Model;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.GiniIndex;
import org.tribuo.classification.ensemble.VotingCombiner;
import org.tribuo.common.tree.RandomForestTrainer;

/**
 * Tribuo's random forest, set as scikit-learn's is by default: 100 full trees, the root of the
 * features at each node.
 */
final class Forest {
  private static final int TREES = 100;
  private static final String POSITIVE = "positive";

  private final Model<Label> model;

  Forest(ScaledFeatures training, long seed) {
    float share = (float) (1 / Math.sqrt(training.width()));
    CARTClassificationTrainer tree =
        new CARTClassificationTrainer(Integer.MAX_VALUE, 1, 0, share, new GiniIndex(), seed);
    model =
        new RandomForestTrainer<>(tree, new VotingCombiner(), TREES, seed)
            .train(
                Tribuo.dataset(
                    training.points().stream().map(Forest::coarse).toList(),
                    new LabelFactory(),
                    i -> new Label(training.positive().test(i) ? POSITIVE : "negative")));
  }

  /**
   * Tribuo's time grows with the number of distinct values, so they are rounded to a tenth of a
   * standard deviation.
   */
  private static double[] coarse(double[] point) {
    return Arrays.stream(point).map(value -> Math.round(10 * value) / 10.0).toArray();
  }

  /** The share of trees that vote positive, less a half. */
  double[] score(List<double[]> points) {
    return points.stream()
        .map(
            point ->
                model
                    .predict(Tribuo.example(LabelFactory.UNKNOWN_LABEL, coarse(point)))
                    .getOutputScores()
                    .get(POSITIVE))
        .mapToDouble(votes -> (votes == null ? 0 : votes.getScore()) - 0.5)
        .toArray();
  }
}
