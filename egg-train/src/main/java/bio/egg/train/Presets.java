package bio.egg.train;

import bio.egg.assess.internal.network.Summary;
import bio.egg.core.internal.io.Json;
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
import bio.egg.graph.internal.AuthorsConfig;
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
import org.jspecify.annotations.Nullable;

/** Ready recipes: a default, the bundled model's two, and the EGG paper's eight. */
public final class Presets {
  /** The name of the recipe that suits any data, even decoys alone. */
  public static final String DEFAULT = "default";

  /** A reference that may not be the only true interface gives no label to trust. */
  private static final Map<String, Double> WITHOUT_DISPUTED = Map.of("disputed", 0.0);

  private Presets() {}

  /** Returns every recipe by name. The paper's are named as in {@code qs-ebm-transformer}. */
  public static Map<String, Recipe> all() {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    recipes.put(DEFAULT, standard());
    recipes.put("bundled", bundled());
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
        Summary.GRID,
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

  /** For data with a thousand real predictions or more beside the decoys, on which it ends. */
  private static Recipe bundled() {
    return recipe(
        residual(48, 3, 0.15, 2),
        settings(8, 1.5e-3, 0.15).withPatience(TrainingSettings.KEEP_LAST),
        mix(2, 1.5, 0.3, 0.55, 0.05),
        new Recipe.Pretraining(settings(3, 2.5e-3, 0.1), mix(1, 1, 0.4, 0.4, 1)));
  }

  /** The bundled model's last network sees few decoys, and so errs elsewhere than the others. */
  private static Recipe partner() {
    return recipe(
        residual(32, 3, 0.2, 2),
        settings(14, 2e-3, 0.2).withPatience(TrainingSettings.KEEP_LAST),
        mix(1, 1, 0.2, 0.25, 0.01),
        null);
  }

  /** Decoys teach what a true interface is; the second round leans on any real predictions. */
  private static Recipe standard() {
    return recipe(
        residual(64, 3, 0.1, 2),
        settings(4, 7e-4, 0.05),
        Map.of("disputed", 0.0, "predicted", 3.0, "docked", 2.0, "decoy", 0.25, "crude", 0.5),
        new Recipe.Pretraining(
            settings(4, 2e-3, 0.05), Map.of("disputed", 0.0, "predicted", 2.0, "docked", 2.0)));
  }

  private static TrainingSettings settings(int epochs, double rate, double decay) {
    return new TrainingSettings(
        epochs, 8, 1, rate, decay, new Schedule.Cosine(0.05), 0.9, 1000, 0, 1);
  }

  /** How often an epoch shows the sets of the training corpus and of {@code egg decoys}. */
  private static Map<String, Double> mix(
      double predicted, double docked, double natives, double refined, double decoys) {
    return Map.of(
        "disputed",
        0.0,
        "other",
        0.2,
        "crude",
        0.4,
        "predicted",
        predicted,
        "docked",
        docked,
        Example.NATIVE,
        natives,
        "refined",
        refined,
        "decoy",
        decoys);
  }

  private static Recipe recipe(
      Architecture architecture,
      TrainingSettings settings,
      Map<String, Double> repeats,
      Recipe.@Nullable Pretraining pretraining) {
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
                "assembly",
                "rotamer",
                "direction",
                "area",
                "patch"));
    EnergyRecipe energy =
        new EnergyRecipe(
            Pattern.of(Step.RELU).withSide(1).stepsThen(List.of(Step.dense(1)), 48, 48),
            new GridLikelihood(48),
            TrainingSettings.DEFAULT.withEpochs(4).withBatchSize(32).withLearningRate(5e-3));
    return new Recipe(
        features,
        architecture,
        List.of(Score.values()),
        0,
        1,
        settings,
        energy,
        Summary.MEAN,
        repeats,
        List.of("predicted", "docked"),
        pretraining);
  }
}
