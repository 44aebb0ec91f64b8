package bio.egg.train;

import bio.egg.assess.internal.network.Summary;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.nn.Pattern;
import bio.egg.core.nn.Step;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyLoss;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.ebm.internal.PaperEnergy;
import bio.egg.graph.Architecture;
import bio.egg.graph.Layer;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import bio.egg.graph.internal.AuthorsBackbone;
import bio.egg.graph.internal.AuthorsConfig;
import bio.egg.graph.internal.PaperBackbone;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Ready recipes: a default, and the EGG paper's eight. */
public final class Presets {
  /** The name of the recipe that suits any data, even decoys alone. */
  public static final String DEFAULT = "default";

  private Presets() {}

  /** Returns every recipe by name. The paper's are named as in {@code qs-ebm-transformer}. */
  public static Map<String, Recipe> all() {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    recipes.put(DEFAULT, standard());

    for (PaperBackbone backbone : PaperBackbone.values()) {
      String name = backbone.name().toLowerCase(Locale.ROOT);
      Recipe regression =
          paper(
              backbone.architecture(),
              name.startsWith("tm") ? Score.TM_SCORE : Score.QS_BEST,
              backbone.lossBins(),
              backbone.settings());
      recipes.put(name.replace("_", "-regression-"), regression);
      recipes.put(
          name.replace("_", "-ebm-"),
          regression.withEnergy(PaperEnergy.valueOf(backbone.name()).recipe()));
    }
    return Collections.unmodifiableMap(recipes);
  }

  /** Returns one recipe. */
  public static Recipe named(String name) {
    Recipe recipe = all().get(name.toLowerCase(Locale.ROOT));
    if (Set.of("bundled", "partner").contains(name)) {
      throw new IllegalArgumentException(
          "there is no longer a preset named '"
              + name
              + "'; 'egg info --recipe' prints the bundled model's recipe, to give as --config");
    }
    if (recipe == null) {
      throw new IllegalArgumentException(
          "there is no preset named '"
              + name
              + "'; there are "
              + String.join(", ", all().keySet()));
    }
    return recipe;
  }

  /**
   * Reads a recipe as JSON. One of the EGG authors' {@code config.json} files, which describes only
   * a backbone or only an energy network, replaces that part of {@code base}.
   */
  public static Recipe read(Path file, Recipe base) throws IOException {
    try {
      byte[] json = Files.readAllBytes(file);
      JsonNode tree = Json.read(json, JsonNode.class);
      return switch (tree.path("model_type").asText()) {
        case "" -> RecipeFormats.typed(json);
        case "ebm" -> base.withEnergy(AuthorsEnergy.recipe(tree));
        default ->
            paper(
                    new AuthorsBackbone(tree).architecture(),
                    base.scores().get(0),
                    tree.path("weight_distribution").asInt(1),
                    AuthorsConfig.settings(tree))
                .withFeatures(base.features());
      };
    } catch (IllegalArgumentException e) {
      throw new InputException(Status.INVALID, file + ": " + e.getMessage());
    }
  }

  private static Recipe paper(
      Architecture architecture, Score score, int bins, TrainingSettings settings) {
    return new Recipe(
        new Features.Schema(EdgeRule.PAPER, List.of("paper")),
        architecture,
        List.of(score),
        /* localWeight= */ 0,
        List.of(Stage.of("backbone", settings).withLossBins(bins)),
        /* energy= */ null,
        Summary.GRID,
        List.of());
  }

  /**
   * Returns a trained network's recipe with one short, gentle stage that keeps its best epoch, for
   * those of its scores that the data has.
   */
  public static Recipe fineTuning(Recipe trained, DataSet data) {
    List<Score> shared = trained.scores().stream().filter(data.scores()::contains).toList();
    EnergyRecipe energy = trained.energy();
    TrainingSettings settings =
        TrainingSettings.DEFAULT.withEpochs(8).withBatchSize(8).withLearningRate(5e-4);
    return trained
        .withScores(shared.isEmpty() ? trained.scores() : shared)
        .withCalibrationSets(List.of())
        .withStages(
            List.of(Stage.of("fine-tuning", settings).withLossBins(trained.lastStage().lossBins())))
        .withEnergy(energy == null ? null : energy.withSettings(settings.withLearningRate(1e-3)));
  }

  /** Returns the default backbone at another size. */
  static Architecture residual(int width, int blocks, double dropout, int outputs) {
    List<Step> encoder = List.of(Step.dense(width), Step.RELU, Step.dense(width));
    return new Architecture(
        List.of(new Layer.Dense(encoder, Step.hidden(width)), new Layer.Residual(blocks, dropout)),
        Step.hidden(width),
        Step.perceptron(2),
        List.of(),
        true,
        Step.perceptron(width, outputs));
  }

  /** Decoys teach what a true interface is; the second stage leans on any other models. */
  private static Recipe standard() {
    TrainingSettings settings =
        TrainingSettings.DEFAULT.withEpochs(4).withBatchSize(8).withWeightDecay(0.05);
    return new Recipe(
        new Features.Schema(
            EdgeRule.INTERFACE,
            List.of(
                "amino-acid",
                "torsion",
                "frame",
                "burial",
                "contacts",
                "pair-potential",
                "assembly",
                "direction",
                "area",
                "patch",
                "environment",
                "layout",
                "rotamer")),
        residual(64, 3, 0.1, Score.values().length),
        List.of(Score.values()),
        /* localWeight= */ 1,
        List.of(
            Stage.of("pretraining", settings.withLearningRate(2e-3)),
            Stage.of("backbone", settings.withLearningRate(7e-4))
                .withRepeats(Map.of("decoy", 0.25, "crude", 0.5))),
        new EnergyRecipe(
            Pattern.of(Step.RELU).withSide(1).stepsThen(List.of(Step.dense(1)), 48, 48),
            EnergyLoss.gridLikelihood(48),
            TrainingSettings.DEFAULT.withEpochs(4).withBatchSize(32).withLearningRate(5e-3)),
        Summary.HEAD,
        List.of());
  }
}
