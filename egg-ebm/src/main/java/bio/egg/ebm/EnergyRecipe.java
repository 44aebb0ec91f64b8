package bio.egg.ebm;

import bio.egg.core.Array;
import bio.egg.core.internal.io.AuthorsConfig;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.nn.Step;
import bio.egg.core.train.TrainingSettings;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * An energy network and how to train it.
 *
 * @param steps the network; a dense layer's side input is the logit
 * @param loss what it minimises
 * @param settings the optimiser and the epochs
 */
public record EnergyRecipe(List<Step> steps, EnergyLoss loss, TrainingSettings settings) {
  /** Copies the steps. */
  public EnergyRecipe {
    steps = List.copyOf(steps);
  }

  /** Reads one of the EGG authors' {@code config.json} files. */
  public static EnergyRecipe fromAuthors(JsonNode config) {
    return new EnergyRecipe(
        AuthorsConfig.steps(config.path("init")),
        new NoiseContrast(
            List.of(config.path("quartile_spread").asDouble()),
            config.path("beta").asDouble(),
            config.path("adversarial_examples").asInt()),
        AuthorsConfig.settings(config));
  }

  /** Returns the authors' weights under the names that an {@link EnergyNetwork} gives them. */
  public static Map<String, Array> renameAuthors(Map<String, Array> weights) {
    return new ModelFile("weights", Map.of(), weights).arraysUnder("pipe.");
  }

  /** Returns this with other settings. */
  public EnergyRecipe withSettings(TrainingSettings other) {
    return new EnergyRecipe(steps, loss, other);
  }
}
