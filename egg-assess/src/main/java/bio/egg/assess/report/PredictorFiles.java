package bio.egg.assess.report;

import bio.egg.assess.batch.Input;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds a predictor's own confidence in the JSON that it leaves beside a model. */
final class PredictorFiles {
  private static final JsonFactory JSON = new JsonFactory();

  /** How a predictor names the JSON, given the model's name less its extension. */
  private record Naming(Pattern model, String json) {
    Naming(String model, String json) {
      this(Pattern.compile(model), json);
    }
  }

  private static final List<Naming> NAMINGS =
      List.of(
          new Naming("(.*)model((?:_\\d+)?)", "$1summary_confidences$2"), // AlphaFold 3
          new Naming("(.+)", "confidence_$1"), // Boltz
          new Naming("(.*)_(?:un)?relaxed_(rank_.*)", "$1_scores_$2"), // ColabFold
          new Naming("pred\\.(.+)", "scores.$1"), // Chai
          new Naming("(.+)", "$1"));

  private PredictorFiles() {}

  /** The model's ipTM, or null. */
  static @Nullable Double iptm(Path model) {
    String stem = Input.stem(String.valueOf(model.getFileName()));
    for (Naming naming : NAMINGS) {
      Matcher name = naming.model().matcher(stem);
      if (name.matches()) {
        StringBuilder json = new StringBuilder();
        name.appendReplacement(json, naming.json());
        Path file = model.resolveSibling(json + ".json");
        if (Files.isRegularFile(file)) {
          return read(file);
        }
      }
    }
    return null;
  }

  /** Streams, since such a file may also hold a matrix of all pairs of residues. */
  private static @Nullable Double read(Path file) {
    try (JsonParser json = JSON.createParser(Files.newInputStream(file))) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        boolean wanted = json.currentName().equals("iptm");
        if (json.nextToken().isNumeric() && wanted) {
          return json.getDoubleValue();
        }
        json.skipChildren();
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(PredictorFiles.class)
          .warn("{}: no ipTM, as it cannot be read as JSON", file);
    }
    return null;
  }
}
