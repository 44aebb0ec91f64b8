package bio.egg.train;

import bio.egg.assess.internal.network.Summary;
import bio.egg.core.internal.io.Json;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Architecture;
import bio.egg.graph.feature.Features;
import bio.egg.structure.compare.Score;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads recipes as this release writes them, and as release 0.1 did, which had no stages. */
final class RecipeFormats {
  private RecipeFormats() {}

  record Pretraining(TrainingSettings settings, Map<String, Double> repeats) {}

  record WithoutStages(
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
    Recipe upgraded() {
      List<Stage> stages = new ArrayList<>();
      if (pretraining != null) {
        stages.add(
            Stage.of("pretraining", pretraining.settings)
                .withRepeats(pretraining.repeats)
                .withLossBins(lossBins));
      }
      stages.add(Stage.of("backbone", settings).withRepeats(repeats).withLossBins(lossBins));
      return new Recipe(
          features, architecture, scores, localWeight, stages, energy, summary, calibrationSets);
    }
  }

  private static boolean isOld(byte[] json) {
    JsonNode tree = Json.read(json, JsonNode.class);
    return tree.has("settings") && !tree.has("stages");
  }

  /** Reads a file that a user may have edited, in which no field may be missing. */
  static Recipe typed(byte[] json) {
    return isOld(json)
        ? Json.readComplete(json, WithoutStages.class).upgraded()
        : Json.readComplete(json, Recipe.class);
  }

  /** Reads the recipe in a model, a checkpoint or a search. */
  static Recipe stored(String text) {
    byte[] json = text.getBytes(StandardCharsets.UTF_8);
    return isOld(json)
        ? Json.read(json, WithoutStages.class).upgraded()
        : Json.read(json, Recipe.class);
  }

  /**
   * Rewrites the recipes in a checkpoint's subject: one before the data's digest, and perhaps one
   * after.
   */
  static String upgradedSubject(String subject) {
    Matcher parts = Pattern.compile("(\\{.*?})([0-9a-f]{48})(\\{.*})?").matcher(subject);
    return !parts.matches()
        ? subject
        : Json.write(stored(parts.group(1)))
            + parts.group(2)
            + (parts.group(3) == null ? "" : Json.write(stored(parts.group(3))));
  }
}
