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
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything but the data that decides what {@link Training} gives: a plain value that can be
 * written as JSON. {@link Presets} has ready ones.
 *
 * @param features the edges and the blocks of features
 * @param architecture the backbone, whose head has one output for each score
 * @param scores what it estimates
 * @param localWeight the weight in the loss of the estimates for residues and contacts; with 0 the
 *     network makes none
 * @param stages how the backbone is trained, one round after another
 * @param energy the energy network trained afterwards for each score, on the last stage's mix of
 *     examples; or null to keep the head's own estimate
 * @param summary which number stands for an energy network's distribution
 * @param calibrationSets the sets whose validation examples choose the best epoch and calibrate the
 *     intervals; all, if it names none that is there
 */
public record Recipe(
    Features.Schema features,
    Architecture architecture,
    List<Score> scores,
    double localWeight,
    List<Stage> stages,
    @Nullable EnergyRecipe energy,
    Summary summary,
    List<String> calibrationSets) {

  /** Checks that the parts fit. */
  public Recipe {
    scores = List.copyOf(scores);
    stages = List.copyOf(stages);
    calibrationSets = calibrationSets.stream().map(set -> set.toLowerCase(Locale.ROOT)).toList();
    if (scores.isEmpty() || Set.copyOf(scores).size() < scores.size()) {
      throw new IllegalArgumentException("the scores must be one or both of tm_score and qs_best");
    }
    if (stages.isEmpty() || stages.stream().map(Stage::name).distinct().count() < stages.size()) {
      throw new IllegalArgumentException(
          "a recipe needs one stage or more, each with its own name");
    }
    if (!(localWeight >= 0)) {
      throw new IllegalArgumentException("localWeight cannot be negative");
    }
    if (localWeight > 0 && !architecture.keepsAllNodes()) {
      throw new IllegalArgumentException(
          "a network with TopK pooling cannot give estimates for each residue; set localWeight to 0");
    }
  }

  /** Returns the recipe by which a network was trained. */
  public static Recipe of(Member member) {
    return RecipeFormats.stored(member.description().recipe().toString());
  }

  /** Returns this with other features. */
  public Recipe withFeatures(Features.Schema other) {
    return new Recipe(
        other, architecture, scores, localWeight, stages, energy, summary, calibrationSets);
  }

  /** Returns this with another backbone. */
  public Recipe withArchitecture(Architecture other) {
    return new Recipe(
        features, other, scores, localWeight, stages, energy, summary, calibrationSets);
  }

  /** Returns this with another weight of the estimates for residues and contacts. */
  public Recipe withLocalWeight(double other) {
    return new Recipe(
        features, architecture, scores, other, stages, energy, summary, calibrationSets);
  }

  /** Returns this with other stages. */
  public Recipe withStages(List<Stage> other) {
    return new Recipe(
        features, architecture, scores, localWeight, other, energy, summary, calibrationSets);
  }

  /** Returns this with another energy network, or none. */
  public Recipe withEnergy(@Nullable EnergyRecipe other) {
    return new Recipe(
        features, architecture, scores, localWeight, stages, other, summary, calibrationSets);
  }

  /** Returns this with another summary of the energy network. */
  public Recipe withSummary(Summary other) {
    return new Recipe(
        features, architecture, scores, localWeight, stages, energy, other, calibrationSets);
  }

  /** Returns this with other sets to calibrate on. */
  public Recipe withCalibrationSets(List<String> other) {
    return new Recipe(features, architecture, scores, localWeight, stages, energy, summary, other);
  }

  /** Returns this with these feature blocks, or sets of them, on the same edges. */
  public Recipe withBlocks(List<String> blocks) {
    return withFeatures(Features.of(new Features.Schema(features.edges(), blocks)).schema());
  }

  /** Returns this for other scores, with as many outputs in the head's last dense layer. */
  public Recipe withScores(List<Score> other) {
    return new Recipe(
        features,
        architecture.withOutputs(other.size()),
        other,
        localWeight,
        stages,
        energy,
        summary,
        calibrationSets);
  }

  /** Returns this with one change to the settings of every stage, and of the energy network. */
  public Recipe withAllSettings(UnaryOperator<TrainingSettings> change) {
    return withStages(
            stages.stream()
                .map(stage -> stage.withSettings(change.apply(stage.settings())))
                .toList())
        .withEnergy(energy == null ? null : energy.withSettings(change.apply(energy.settings())));
  }

  /** Returns the stage that the backbone ends on. */
  public Stage lastStage() {
    return stages.get(stages.size() - 1);
  }

  /** Returns whether any stage shows an example. */
  boolean uses(Example example) {
    return stages.stream().anyMatch(stage -> stage.repeats(example) > 0);
  }

  /** Returns those of the validation examples that choose the epoch and calibrate. */
  List<Example> calibrating(List<Example> validation) {
    List<Example> named =
        validation.stream().filter(example -> calibrationSets.contains(example.set())).toList();
    return named.isEmpty() ? validation : named;
  }

  Blueprint blueprint() {
    return Blueprint.of(Json.tree(this));
  }
}
