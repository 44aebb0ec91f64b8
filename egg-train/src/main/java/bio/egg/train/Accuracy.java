package bio.egg.train;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.structure.compare.Score;
import bio.egg.train.internal.metrics.Metrics;
import bio.egg.train.internal.metrics.Outcome;
import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
 * @param targetPearson the mean over targets of the correlation among a target's models; null in
 *     files from before this was recorded
 * @param bias the mean estimate less the mean true score; null in such files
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
    double covered,
    @Nullable Double targetPearson,
    @Nullable Double bias) {
  /** The name of the recipe's calibration sets together. */
  private static final String CALIBRATION = "calibration";

  /** Returns whether this is the figure for the calibration sets together. */
  @JsonIgnore
  public boolean isOverall() {
    return set.equals(CALIBRATION);
  }

  /** Measures each score on the calibration sets together, and then on each named set. */
  static List<Accuracy> of(Recipe recipe, Map<Score, Map<Example, Distribution>> estimates) {
    List<Accuracy> all = new ArrayList<>();
    estimates.forEach(
        (score, ofScore) -> {
          List<Example> validation = List.copyOf(ofScore.keySet());
          Function<Example, Distribution> estimate =
              example -> Objects.requireNonNull(ofScore.get(example));
          if (!validation.isEmpty()) {
            all.add(of(CALIBRATION, score, recipe.calibrating(validation), estimate));
          }
          validation.stream()
              .filter(example -> !example.set().isEmpty())
              .collect(Collectors.groupingBy(Example::set, TreeMap::new, Collectors.toList()))
              .forEach((set, examples) -> all.add(of(set, score, examples, estimate)));
        });
    return all;
  }

  private static Accuracy of(
      String set, Score score, List<Example> examples, Function<Example, Distribution> estimates) {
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
        (double) covered / truth.length,
        ours.pearson(),
        (examples.stream().mapToDouble(value).sum() - Arrays.stream(truth).sum()) / truth.length);
  }
}
