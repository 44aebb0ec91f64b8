package bio.egg.study.internal;

import bio.egg.assess.table.Row;
import bio.egg.piscore.features.Feature;
import bio.egg.train.internal.metrics.BinaryMetrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;
import org.tribuo.regression.slm.ElasticNetCDTrainer;
import org.tribuo.regression.slm.SparseLinearModel;

/**
 * The paper's five rankings of the features, each scaled from 0 for the weakest to 1 for the
 * strongest.
 */
final class FeatureRanking {
  static final List<String> COLUMNS =
      List.of("feature", "linear", "ridge", "lasso", "elimination", "random_forest", "mean");

  /** The penalties, for each example. */
  private static final double RIDGE = 0.1;

  private static final double LASSO = 0.01;

  private FeatureRanking() {}

  /** A row for each feature, the strongest first. */
  static List<Row> of(Split split, long seed) {
    ScaledFeatures training = ScaledFeatures.of(split.training(), split.training());
    List<Integer> all = IntStream.range(0, training.width()).boxed().toList();
    List<double[]> rankings =
        Stream.of(
                leastSquares(training, all, 0),
                leastSquares(training, all, RIDGE),
                lasso(training, seed),
                elimination(training, all),
                permutation(
                    new Forest(training, seed),
                    ScaledFeatures.of(split.test(), split.training()),
                    seed))
            .map(FeatureRanking::toUnitRange)
            .toList();
    ToDoubleFunction<Integer> mean =
        i -> rankings.stream().mapToDouble(ranking -> ranking[i]).average().orElseThrow();
    List<Feature> features = split.training().recipe().features();
    List<Row> rows = new ArrayList<>();
    for (int i : all.stream().sorted(Comparator.comparingDouble(mean).reversed()).toList()) {
      Row row =
          new Row().put("feature", features.get(i).column()).put("mean", mean.applyAsDouble(i));
      for (int method = 0; method < rankings.size(); method++) {
        row.put(COLUMNS.get(method + 1), rankings.get(method)[i]);
      }
      rows.add(row);
    }
    return rows;
  }

  /**
   * The sizes of the coefficients that best give the class. The inputs are centred, so there is no
   * intercept.
   */
  private static double[] leastSquares(
      ScaledFeatures data, List<Integer> features, double penalty) {
    RealMatrix x =
        MatrixUtils.createRealMatrix(
            data.points().stream()
                .map(point -> features.stream().mapToDouble(i -> point[i]).toArray())
                .toArray(double[][]::new));
    RealMatrix normal =
        x.transpose()
            .multiply(x)
            .add(
                MatrixUtils.createRealIdentityMatrix(features.size())
                    .scalarMultiply(penalty * data.points().size()));
    return new SingularValueDecomposition(normal)
        .getSolver()
        .solve(MatrixUtils.createRealVector(x.preMultiply(data.labels())))
        .map(Math::abs)
        .toArray();
  }

  private static double[] lasso(ScaledFeatures data, long seed) {
    double[] labels = data.labels();
    SparseLinearModel model =
        (SparseLinearModel)
            new ElasticNetCDTrainer(LASSO, 1, seed)
                .train(
                    Tribuo.dataset(
                        data.points(),
                        new RegressionFactory(),
                        i -> new Regressor("class", labels[i])));
    return Arrays.stream(Objects.requireNonNull(model.getWeights().get("class")).toArray())
        .limit(data.width())
        .map(Math::abs)
        .toArray();
  }

  /**
   * Recursive elimination: the round in which each feature had the smallest coefficient of those
   * left.
   */
  private static double[] elimination(ScaledFeatures data, List<Integer> all) {
    double[] rounds = new double[all.size()];
    List<Integer> left = new ArrayList<>(all);
    for (int round = 0; round < rounds.length; round++) {
      double[] sizes = leastSquares(data, left, 0);
      int weakest =
          IntStream.range(0, sizes.length)
              .boxed()
              .min(Comparator.comparingDouble(i -> sizes[i]))
              .orElseThrow();
      rounds[left.remove(weakest)] = round;
    }
    return rounds;
  }

  /** Breiman's importance: the forest's error on held-out data when one feature is shuffled. */
  private static double[] permutation(Forest forest, ScaledFeatures test, long seed) {
    List<double[]> donors = new ArrayList<>(test.points());
    Collections.shuffle(donors, new Random(seed));
    double[] errors = new double[test.width()];
    for (int feature = 0; feature < errors.length; feature++) {
      List<double[]> points = test.points().stream().map(double[]::clone).toList();
      for (int i = 0; i < points.size(); i++) {
        points.get(i)[feature] = donors.get(i)[feature];
      }
      errors[feature] = 1 - BinaryMetrics.of(forest.score(points), test.positive()).accuracy();
    }
    return errors;
  }

  private static double[] toUnitRange(double[] values) {
    double least = Arrays.stream(values).min().orElseThrow();
    double range = Arrays.stream(values).max().orElseThrow() - least;
    return Arrays.stream(values).map(value -> range == 0 ? 0 : (value - least) / range).toArray();
  }
}
