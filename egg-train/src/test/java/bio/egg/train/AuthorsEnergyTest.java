package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.core.internal.io.Json;
import bio.egg.ebm.internal.PaperEnergy;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AuthorsEnergyTest {
  @ParameterizedTest
  @EnumSource
  void aPresetIsTheAuthorsConfigurationToThreeDigits(PaperEnergy preset) throws IOException {
    Path config =
        Path.of(
            System.getProperty("egg.shared", "absent"),
            "parity",
            preset.name().toLowerCase(Locale.ROOT).replace("_", "-ebm-"),
            "config.json");
    assumeTrue(Files.exists(config), "no reference values");
    assertThat(preset.recipe())
        .usingRecursiveComparison()
        .withEqualsForType(
            (a, b) ->
                String.format(Locale.ROOT, "%.2e", a).equals(String.format(Locale.ROOT, "%.2e", b)),
            Double.class)
        .isEqualTo(AuthorsEnergy.recipe(Json.read(Files.readAllBytes(config), JsonNode.class)));
  }
}
