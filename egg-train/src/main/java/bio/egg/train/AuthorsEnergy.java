package bio.egg.train;

import bio.egg.ebm.EnergyLoss;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.internal.AuthorsConfig;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Reads an energy network from one of the EGG authors' {@code config.json} files. */
final class AuthorsEnergy {
  private AuthorsEnergy() {}

  static EnergyRecipe recipe(JsonNode config) {
    return new EnergyRecipe(
        AuthorsConfig.steps(config.path("init")),
        EnergyLoss.noiseContrast(
            List.of(config.path("quartile_spread").asDouble()),
            config.path("beta").asDouble(),
            config.path("adversarial_examples").asInt()),
        AuthorsConfig.settings(config));
  }
}
