package bio.egg.assess;

import bio.egg.core.io.AuthorsConfig;
import bio.egg.core.io.Json;
import bio.egg.core.nn.Pattern;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.ebm.GridLikelihood;
import bio.egg.ebm.PaperEnergy;
import bio.egg.graph.Architecture;
import bio.egg.graph.AuthorsBackbone;
import bio.egg.graph.Layer;
import bio.egg.graph.PaperBackbone;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Ready recipes: the bundled model's two, and the EGG paper's eight. */
public final class Presets {
  /** The name of the recipe of the bundled model's first network. */
  public static final String DEFAULT = "default";

  /** A reference that may not be the only true interface gives no label to trust. */
  private static final Map<String, Double> WITHOUT_DISPUTED = Map.of("disputed", 0.0);

  private Presets() {}

  /** Returns every recipe by name. The paper's are named as in {@code qs-ebm-transformer}. */
  public static Map<String, Recipe> all() {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    recipes.put(DEFAULT, standard());
    recipes.put("partner", partner());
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
        case "" -> Json.read(json, Recipe.class);
        case "ebm" -> base.withEnergy(EnergyRecipe.fromAuthors(tree));
        default ->
            paper(
                    new AuthorsBackbone(tree).architecture(),
                    base.scores().get(0),
                    tree.path("weight_distribution").asInt(1),
                    AuthorsConfig.settings(tree))
                .withFeatures(base.features());
      };
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  static Recipe paper(Architecture architecture, Score score, int bins, TrainingSettings settings) {
    return new Recipe(
        new Features.Schema(EdgeRule.PAPER, List.of("paper")),
        architecture,
        List.of(score),
        bins,
        0,
        settings,
        null,
        Recipe.Summary.GRID,
        WITHOUT_DISPUTED,
        List.of(),
        null);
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

  /** The bundled model's second network sees few decoys, and so errs elsewhere than the first. */
  private static Recipe partner() {
    Recipe base = standard();
    return new Recipe(
        base.features(),
        residual(48, 3, 0.1, 2),
        base.scores(),
        0,
        1,
        new TrainingSettings(5, 8, 1, 2e-3, 0.1, new Schedule.Cosine(0.05), 0.9, 1000, 0, 1),
        base.energy(),
        base.summary(),
        Map.of("disputed", 0.0, "predicted", 2.0, "docked", 2.0, "decoy", 0.04, "crude", 0.6),
        base.calibrationSets(),
        null);
  }

  private static Recipe standard() {
    Features.Schema features =
        new Features.Schema(
            EdgeRule.INTERFACE,
            List.of(
                "amino-acid",
                "torsion",
                "frame",
                "burial",
                "contacts",
                "pair-potential",
                "assembly"));
    EnergyRecipe energy =
        new EnergyRecipe(
            Pattern.of(Step.RELU).withSide(1).stepsThen(List.of(Step.dense(1)), 48, 48),
            new GridLikelihood(48),
            TrainingSettings.DEFAULT.withEpochs(4).withBatchSize(32).withLearningRate(5e-3));
    TrainingSettings first =
        new TrainingSettings(4, 8, 1, 2e-3, 0.05, new Schedule.Cosine(0.05), 0.9, 1000, 0, 1);
    // Decoys teach what a true interface is; the second round leans on what predictors really make.
    return new Recipe(
        features,
        residual(64, 3, 0.1, 2),
        List.of(Score.values()),
        0,
        1,
        first.withLearningRate(7e-4),
        energy,
        Recipe.Summary.MEAN,
        Map.of("disputed", 0.0, "predicted", 3.0, "docked", 2.0, "decoy", 0.25, "crude", 0.5),
        List.of("predicted", "docked"),
        new Recipe.Pretraining(first, Map.of("disputed", 0.0, "predicted", 2.0, "docked", 2.0)));
  }
}
