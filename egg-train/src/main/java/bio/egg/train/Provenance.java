package bio.egg.train;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Member;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.compare.Score;
import bio.egg.train.internal.metrics.Metrics;
import bio.egg.train.internal.metrics.Outcome;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * What a model was trained on, with what, and how it did.
 *
 * @param dataDigest a hash of the training examples' structures, features and labels
 * @param trainingExamples the different examples that it was trained on
 * @param validationExamples those of the families that were held out
 * @param platform the engine, the Java version and the processor's kind, on which rounding depends
 * @param accuracy figures on the held-out families. They chose the best epoch and calibrated the
 *     intervals, so they flatter a little
 */
public record Provenance(
    String dataDigest,
    int trainingExamples,
    int validationExamples,
    String platform,
    List<Accuracy> accuracy) {
  /** Returns that of a trained network. */
  public static Provenance of(Member member) {
    return Json.read(member.description().provenance().toString(), Provenance.class);
  }

  /** Copies the list. */
  public Provenance {
    accuracy = List.copyOf(accuracy);
  }

  /**
   * One score on one set of validation examples.
   *
   * @param set the set's name, or {@code calibration} for the recipe's calibration sets together
   * @param l1 the mean absolute error
   * @param constantL1 that of the best constant
   * @param pearson the correlation over all examples
   * @param top1Loss the mean over targets of the best true score less the top-ranked model's
   * @param randomTop1Loss that of a random pick
   * @param covered the share of true scores inside the 90% interval
   */
  public record Accuracy(
      String set,
      Score score,
      int examples,
      double l1,
      double constantL1,
      double pearson,
      double top1Loss,
      double randomTop1Loss,
      double covered) {
    static Accuracy of(
        String set,
        Score score,
        List<Example> examples,
        Function<Example, Distribution> estimates) {
      double[] truth =
          examples.stream().mapToDouble(example -> example.score(score)).sorted().toArray();
      BiFunction<Function<Example, String>, ToDoubleFunction<Example>, Metrics> measure =
          (pool, predictor) ->
              Metrics.of(
                  examples.stream()
                      .map(
                          example ->
                              new Outcome(
                                  pool.apply(example),
                                  predictor.applyAsDouble(example),
                                  example.score(score)))
                      .toList());
      ToDoubleFunction<Example> value = example -> estimates.apply(example).value();
      Metrics ours = measure.apply(Example::target, value);
      Metrics constant = measure.apply(Example::target, example -> truth[truth.length / 2]);
      long covered =
          examples.stream()
              .filter(
                  example ->
                      estimates.apply(example).low(0.9) <= example.score(score)
                          && example.score(score) <= estimates.apply(example).high(0.9))
              .count();
      return new Accuracy(
          set,
          score,
          truth.length,
          ours.l1(),
          constant.l1(),
          measure.apply(example -> set, value).pearson(),
          ours.top1Loss(),
          constant.top1Loss(),
          (double) covered / truth.length);
    }
  }
}
