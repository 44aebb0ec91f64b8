package bio.egg.study.internal;

import bio.egg.assess.table.Row;
import bio.egg.piscore.internal.study.Study;
import bio.egg.train.internal.metrics.BinaryMetrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The held-out scores of some learners over repeated splits of one data set, and the tables made of
 * them.
 */
final class Validation {
  private static final Map<String, ToDoubleFunction<BinaryMetrics>> MEASURES =
      Map.of(
          "accuracy",
          BinaryMetrics::accuracy,
          "precision",
          BinaryMetrics::precision,
          "recall",
          BinaryMetrics::recall,
          "specificity",
          BinaryMetrics::specificity,
          "f1",
          BinaryMetrics::f1,
          "mcc",
          BinaryMetrics::mcc,
          "auc",
          BinaryMetrics::auc);

  static final List<String> CLASSIFIER_COLUMNS =
      List.of(
          "model",
          "splits",
          "classifier",
          "accuracy",
          "accuracy_sd",
          "precision",
          "recall",
          "specificity",
          "f1",
          "mcc",
          "auc");
  static final List<String> BIN_COLUMNS =
      List.of(
          "model",
          "splits",
          "from",
          "to",
          "share",
          "accuracy",
          "tpr",
          "fpr",
          "precision",
          "specificity");
  static final List<String> BLEND_COLUMNS =
      List.of("model", "splits", "svm_weight", "accuracy", "mcc", "auc");

  private static final double BIN_WIDTH = 0.5;
  private static final int BINS = 6;

  private final TrainingSet data;
  private final Split.Protocol protocol;
  private final List<Split> splits;

  /** For each learner, its scores on each split. */
  private final Map<Learner, List<double[]>> scores = new EnumMap<>(Learner.class);

  Validation(TrainingSet data, Split.Protocol protocol, Study.Settings settings) {
    this.data = data;
    this.protocol = protocol;
    splits =
        IntStream.range(0, settings.splits())
            .mapToObj(i -> Split.of(data, protocol, settings.seed() + i))
            .toList();
  }

  /** Trains and tests a learner on every split, in parallel. */
  void run(Learner learner, Study.Settings settings, ExecutorService workers) {
    scores.put(
        learner,
        splits.stream()
            .map(
                split ->
                    CompletableFuture.supplyAsync(
                        () -> learner.score(split, settings.engine(), settings.seed()), workers))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList());
  }

  /** The mean accuracy of the SVM. */
  double accuracy() {
    return measure(scores(Learner.SVM)).stream()
        .mapToDouble(BinaryMetrics::accuracy)
        .average()
        .orElseThrow();
  }

  /** The paper's Figures 2b and 2c. */
  List<Row> classifiers() {
    return scores.keySet().stream()
        .map(learner -> summary(scores(learner)).put("classifier", learner.label()))
        .toList();
  }

  /** The paper's Table 1: the SVM's calls by the size of the score, over all splits together. */
  List<Row> bins() {
    double[] all = scores(Learner.SVM).stream().flatMapToDouble(Arrays::stream).toArray();
    List<Boolean> positive =
        splits.stream()
            .flatMap(split -> split.test().members().stream())
            .map(each -> each.positive())
            .toList();
    List<Row> rows = new ArrayList<>();
    for (int bin = 0; bin < BINS; bin++) {
      double from = bin * BIN_WIDTH;
      double to = bin + 1 < BINS ? from + BIN_WIDTH : Double.POSITIVE_INFINITY;
      int[] inside =
          IntStream.range(0, all.length)
              .filter(i -> Math.abs(all[i]) >= from && Math.abs(all[i]) < to)
              .toArray();
      BinaryMetrics metrics =
          BinaryMetrics.of(
              IntStream.of(inside).mapToDouble(i -> all[i]).toArray(),
              i -> positive.get(inside[i]));
      rows.add(
          row()
              .put("from", from)
              .put("to", to)
              .put("share", (double) inside.length / all.length)
              .put("accuracy", metrics.accuracy())
              .put("tpr", metrics.recall())
              .put("fpr", 1 - metrics.specificity())
              .put("precision", metrics.precision())
              .put("specificity", metrics.specificity()));
    }
    return rows;
  }

  /** The SVM and the potential, each over its standard deviation, mixed in steps of a tenth. */
  List<Row> blends() {
    List<Row> rows = new ArrayList<>();
    for (int tenths = 0; tenths <= 10; tenths++) {
      double weight = tenths / 10.0;
      List<double[]> mixed =
          IntStream.range(0, splits.size())
              .mapToObj(
                  i -> blend(scores(Learner.SVM).get(i), scores(Learner.POTENTIAL).get(i), weight))
              .toList();
      rows.add(summary(mixed).put("svm_weight", weight));
    }
    return rows;
  }

  private static double[] blend(double[] svm, double[] potential, double weight) {
    double first = weight / Math.sqrt(StatUtils.variance(svm));
    double second = (1 - weight) / Math.sqrt(StatUtils.variance(potential));
    return IntStream.range(0, svm.length)
        .mapToDouble(i -> first * svm[i] + second * potential[i])
        .toArray();
  }

  private List<double[]> scores(Learner learner) {
    return Objects.requireNonNull(scores.get(learner));
  }

  private List<BinaryMetrics> measure(List<double[]> bySplit) {
    return IntStream.range(0, splits.size())
        .mapToObj(i -> BinaryMetrics.of(bySplit.get(i), splits.get(i).test()::isPositive))
        .toList();
  }

  private Row summary(List<double[]> bySplit) {
    List<BinaryMetrics> metrics = measure(bySplit);
    Row row =
        row()
            .put(
                "accuracy_sd",
                Math.sqrt(
                    StatUtils.variance(
                        metrics.stream().mapToDouble(BinaryMetrics::accuracy).toArray())));
    MEASURES.forEach(
        (name, measure) ->
            row.put(name, metrics.stream().mapToDouble(measure).average().orElseThrow()));
    return row;
  }

  private Row row() {
    return new Row().put("model", data.name()).put("splits", protocol.label());
  }
}
