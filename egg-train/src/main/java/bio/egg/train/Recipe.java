package bio.egg.train;

import bio.egg.assess.internal.network.Blueprint;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Summary;
import bio.egg.core.internal.io.Json;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Architecture;
import bio.egg.graph.feature.Features;
import bio.egg.structure.compare.Score;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything but the data that decides what {@link Training} gives: a plain value that can be
 * written as JSON. {@link Presets} has ready ones.
 *
 * @param features the edges and the blocks of features
 * @param architecture the backbone, whose head has one output for each score
 * @param scores what it estimates
 * @param lossBins the bins of the paper's weighted L1 loss, or 0 for cross-entropy
 * @param localWeight the weight in the loss of the estimates for residues and contacts; with 0 the
 *     network makes none
 * @param settings how the backbone is trained
 * @param energy the energy network trained afterwards for each score, or null to keep the head's
 *     own estimate
 * @param summary which number stands for an energy network's distribution
 * @param repeats how often an epoch shows the examples of each named set; the default is once, 0
 *     leaves a set out, and a fraction takes that share of it
 * @param calibrationSets the sets whose validation examples choose the best epoch and calibrate the
 *     intervals; all, if it names none that is there
 * @param pretraining what the backbone learns first, or null
 */
public record Recipe(
    Features.Schema features,
    Architecture architecture,
    List<Score> scores,
    int lossBins,
    double localWeight,
    TrainingSettings settings,
    @Nullable EnergyRecipe energy,
    Summary summary,
    Map<String, Double> repeats,
    List<String> calibrationSets,
    @Nullable Pretraining pretraining) {
  /** A first round of training for the backbone, on another mix of the sets. */
  public record Pretraining(TrainingSettings settings, Map<String, Double> repeats) {
    /** Copies the repeats. */
    public Pretraining {
      repeats = Map.copyOf(repeats);
    }
  }

  /** Checks that the parts fit. */
  public Recipe {
    if (Stream.of(features, architecture, scores, settings, summary, repeats, calibrationSets)
        .anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException(
          "a recipe needs features, architecture, scores, settings, summary, repeats and calibrationSets");
    }
    scores = List.copyOf(scores);
    repeats = Map.copyOf(repeats);
    calibrationSets = List.copyOf(calibrationSets);
    if (scores.isEmpty() || Set.copyOf(scores).size() < scores.size()) {
      throw new IllegalArgumentException("the scores must be one or both of tm_score and qs_best");
    }
    if (lossBins < 0
        || !(localWeight >= 0)
        || repeats.values().stream().anyMatch(times -> times < 0)) {
      throw new IllegalArgumentException("lossBins, localWeight and repeats cannot be negative");
    }
    if (localWeight > 0 && !architecture.keepsAllNodes()) {
      throw new IllegalArgumentException(
          "a network with TopK pooling cannot give estimates for each residue; set localWeight to 0");
    }
  }

  /** Returns this with other features. */
  public Recipe withFeatures(Features.Schema other) {
    return new Recipe(
        other,
        architecture,
        scores,
        lossBins,
        localWeight,
        settings,
        energy,
        summary,
        repeats,
        calibrationSets,
        pretraining);
  }

  /** Returns this with another backbone. */
  public Recipe withArchitecture(Architecture other) {
    return new Recipe(
        features,
        other,
        scores,
        lossBins,
        localWeight,
        settings,
        energy,
        summary,
        repeats,
        calibrationSets,
        pretraining);
  }

  /** Returns this with other settings for the backbone. */
  public Recipe withSettings(TrainingSettings other) {
    return new Recipe(
        features,
        architecture,
        scores,
        lossBins,
        localWeight,
        other,
        energy,
        summary,
        repeats,
        calibrationSets,
        pretraining);
  }

  /** Returns this with another energy network, or none. */
  public Recipe withEnergy(@Nullable EnergyRecipe other) {
    return new Recipe(
        features,
        architecture,
        scores,
        lossBins,
        localWeight,
        settings,
        other,
        summary,
        repeats,
        calibrationSets,
        pretraining);
  }

  /** Returns this with another first round of training, or none. */
  public Recipe withPretraining(@Nullable Pretraining other) {
    return new Recipe(
        features,
        architecture,
        scores,
        lossBins,
        localWeight,
        settings,
        energy,
        summary,
        repeats,
        calibrationSets,
        other);
  }

  /** Returns this with one change to the settings of every stage of training. */
  public Recipe withAllSettings(UnaryOperator<TrainingSettings> change) {
    return withSettings(change.apply(settings))
        .withEnergy(energy == null ? null : energy.withSettings(change.apply(energy.settings())))
        .withPretraining(
            pretraining == null
                ? null
                : new Pretraining(change.apply(pretraining.settings), pretraining.repeats));
  }

  /** Returns whether any stage of training shows the examples of a set. */
  boolean uses(String set) {
    return repeats.getOrDefault(set, 1.0) > 0
        || (pretraining != null && pretraining.repeats.getOrDefault(set, 1.0) > 0);
  }

  /** Returns this with another summary of the energy network. */
  public Recipe withSummary(Summary other) {
    return new Recipe(
        features,
        architecture,
        scores,
        lossBins,
        localWeight,
        settings,
        energy,
        other,
        repeats,
        calibrationSets,
        pretraining);
  }

  /** Returns the recipe by which a network was trained. */
  public static Recipe of(Member member) {
    return Json.read(member.description().recipe().toString(), Recipe.class);
  }

  Blueprint blueprint() {
    return Blueprint.of(Json.tree(this));
  }
}
