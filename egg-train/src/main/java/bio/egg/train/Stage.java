package bio.egg.train;

import bio.egg.core.train.TrainingSettings;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One round of training for a network: what it is shown, what it minimises, and what stays as it
 * is.
 *
 * @param name what progress, learning curves and checkpoints call it
 * @param settings the optimiser and the epochs
 * @param repeats how often an epoch shows the examples of each named set. The default is once, 0
 *     leaves a set out, and a fraction draws that share of it anew in each epoch
 * @param lossBins the bins of the paper's weighted L1 loss, or 0 for cross-entropy
 * @param rankingWeight the weight of a loss on the difference between two models of one target.
 *     Above 0, examples come in such pairs, and the batch size counts pairs
 * @param frozen the parts whose weights do not change, such as {@code layers.0} or {@code head}
 */
public record Stage(
    String name,
    TrainingSettings settings,
    @JsonProperty(required = false) Map<String, Double> repeats,
    @JsonProperty(required = false) int lossBins,
    @JsonProperty(required = false) double rankingWeight,
    @JsonProperty(required = false) List<String> frozen) {

  /** Checks the ranges. Sets are named in any letter case. */
  public Stage {
    repeats =
        Objects.requireNonNullElse(repeats, Map.<String, Double>of()).entrySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    set -> set.getKey().toLowerCase(Locale.ROOT),
                    Map.Entry::getValue,
                    (first, second) -> {
                      throw new IllegalArgumentException("repeats names a set twice");
                    }));
    frozen = List.copyOf(Objects.requireNonNullElse(frozen, List.of()));
    if (!name.matches("[\\w-]+")) {
      throw new IllegalArgumentException(
          "a stage's name takes only letters, digits, - and _, unlike '" + name + "'");
    }
    if (lossBins < 0
        || !(rankingWeight >= 0)
        || repeats.values().stream().anyMatch(times -> !(times >= 0))) {
      throw new IllegalArgumentException("lossBins, rankingWeight and repeats cannot be negative");
    }
  }

  /**
   * Returns a stage that shows each example once an epoch, and trains everything by cross-entropy.
   */
  public static Stage of(String name, TrainingSettings settings) {
    return new Stage(name, settings, Map.of(), 0, 0, List.of());
  }

  /** Returns this with other settings. */
  public Stage withSettings(TrainingSettings other) {
    return new Stage(name, other, repeats, lossBins, rankingWeight, frozen);
  }

  /** Returns this with another mix of the sets. */
  public Stage withRepeats(Map<String, Double> other) {
    return new Stage(name, settings, other, lossBins, rankingWeight, frozen);
  }

  /** Returns this with the paper's weighted L1 loss in so many bins, or with 0 cross-entropy. */
  public Stage withLossBins(int other) {
    return new Stage(name, settings, repeats, other, rankingWeight, frozen);
  }

  /** Returns this with another weight of the ranking loss. */
  public Stage withRankingWeight(double other) {
    return new Stage(name, settings, repeats, lossBins, other, frozen);
  }

  /** Returns this with other frozen parts. */
  public Stage withFrozen(String... parts) {
    return new Stage(name, settings, repeats, lossBins, rankingWeight, List.of(parts));
  }

  double repeats(Example example) {
    return repeats.getOrDefault(example.set(), 1.0);
  }

  boolean freezes(String weight) {
    return frozen.stream().anyMatch(part -> weight.startsWith(part + "."));
  }
}
