package bio.egg.core;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.Safetensors;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The authors' networks and their outputs, which lie outside the repository. */
public final class Published {
  private Published() {}

  /** Returns the folder of a preset such as TM_METALAYER; the test is skipped if it is absent. */
  public static Path folder(String preset, String kind) {
    Path folder =
        Path.of(
            System.getProperty("egg.shared", "absent"),
            "parity",
            preset.toLowerCase(Locale.ROOT).replace("_", "-" + kind + "-"));
    assumeTrue(Files.isDirectory(folder), "no reference values");
    return folder;
  }

  /** Reads a folder's configuration. */
  public static JsonNode config(Path folder) throws IOException {
    return Json.read(Files.readAllBytes(folder.resolve("config.json")), JsonNode.class);
  }

  /** Reads all arrays of a safetensors file. */
  public static ModelFile arrays(Path file) throws IOException {
    try (Safetensors content = Safetensors.open(file)) {
      return new ModelFile("reference", Map.of(), content.arrays());
    }
  }

  /** Returns a value as JSON whose fractions have three digits. */
  public static String rounded(Object value) {
    return java.util.regex.Pattern.compile("\\d\\.\\d+(E-\\d+)?")
        .matcher(Json.write(value))
        .replaceAll(
            number -> String.format(Locale.ROOT, "%.2e", Double.parseDouble(number.group())));
  }
}
