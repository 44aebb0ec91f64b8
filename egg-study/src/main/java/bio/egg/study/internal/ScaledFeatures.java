package bio.egg.study.internal;

import bio.egg.piscore.internal.svm.Scaler;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Standardised features with their classes, as the libraries' learners take them. */
record ScaledFeatures(List<double[]> points, IntPredicate positive) {
  /** A data set, scaled as the training set is. */
  static ScaledFeatures of(TrainingSet data, TrainingSet training) {
    Scaler scaler = Scaler.fit(training.recipe(), training.examples());
    return new ScaledFeatures(
        data.features().stream()
            .map(scaler::apply)
            .map(point -> IntStream.range(0, point.length).mapToDouble(i -> point[i]).toArray())
            .toList(),
        data::isPositive);
  }

  int width() {
    return points.get(0).length;
  }

  /** Each class as 1 or 0. */
  double[] labels() {
    return IntStream.range(0, points.size()).mapToDouble(i -> positive.test(i) ? 1 : 0).toArray();
  }
}
