package bio.egg.assess.internal.confidence;

import bio.egg.assess.batch.Input;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a predictor's own confidence in the files that it leaves beside a model. */
public final class PredictorFiles {
  /** Python writes NaN into JSON. */
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** How a predictor names the file, given the model's name less its extension. */
  private record Naming(Pattern model, String file) {
    Naming(String model, String file) {
      this(Pattern.compile(model), file);
    }
  }

  private static final List<Naming> NAMINGS =
      List.of(
          new Naming("(.*)model((?:_\\d+)?)", "$1summary_confidences$2.json"), // AlphaFold 3
          new Naming("(.+)", "confidence_$1.json"), // Boltz
          new Naming("(.*)_(?:un)?relaxed_(rank_.*)", "$1_scores_$2.json"), // ColabFold
          new Naming("pred\\.(.+)", "scores.$1.npz"), // Chai-1
          new Naming("pred\\.(.+)", "scores.$1.json"), // Chai's server
          new Naming("(.+)", "$1.json"));

  /** Each file is read once, since one may rank thousands of models. */
  private final Map<Path, Map<String, Double>> rankings = new ConcurrentHashMap<>();

  /** The model's ipTM, or null. */
  public @Nullable Double iptm(Path model) {
    for (Naming naming : NAMINGS) {
      Matcher name = naming.model().matcher(Input.stem(model));
      if (name.matches()) {
        StringBuilder sibling = new StringBuilder();
        name.appendReplacement(sibling, naming.file());
        Path file = model.resolveSibling(sibling.toString());
        if (Files.isRegularFile(file)) {
          return readIptm(file);
        }
      }
    }
    return null;
  }

  /** AlphaFold-Multimer's 0.8 ipTM + 0.2 pTM, which is all that its JSON holds, or null. */
  public @Nullable Double multimerRanking(Path model) {
    return rankings
        .computeIfAbsent(model.resolveSibling("ranking_debug.json"), PredictorFiles::readRanking)
        .get(Input.stem(model));
  }

  private static @Nullable Double readIptm(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      double value = file.toString().endsWith(".npz") ? Npz.number(in, "iptm") : topLevelIptm(in);
      return isShare(value) ? value : null;
    } catch (IOException e) {
      warn(file, e);
      return null;
    }
  }

  /** Streams, since such a file may also hold a matrix of all pairs of residues. */
  private static double topLevelIptm(InputStream in) throws IOException {
    try (JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        boolean wanted = json.currentName().equals("iptm");
        if (json.nextToken().isNumeric() && wanted) {
          double value = json.getDoubleValue();
          json.nextToken(); // Fails if the file was cut inside the number.
          return value;
        }
        json.skipChildren();
      }
      return Double.NaN;
    }
  }

  /** The values by the names of the files: {@code ranked_N} is the Nth of {@code order}. */
  private static Map<String, Double> readRanking(Path file) {
    if (!Files.isRegularFile(file)) {
      return Map.of();
    }
    Map<String, Double> values = new HashMap<>();
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode ranking = JSON.readTree(in);
      JsonNode order = ranking.path("order");
      for (int rank = 0; rank < order.size(); rank++) {
        String name = order.path(rank).asText();
        double value = ranking.path("iptm+ptm").path(name).asDouble(Double.NaN);
        if (isShare(value)) {
          Stream.of("ranked_" + rank, "unrelaxed_" + name, "relaxed_" + name)
              .forEach(stem -> values.put(stem, value));
        }
      }
    } catch (IOException e) {
      warn(file, e);
    }
    return values;
  }

  private static boolean isShare(double value) {
    return value >= 0 && value <= 1;
  }

  private static void warn(Path file, IOException cause) {
    Logger log = LoggerFactory.getLogger(PredictorFiles.class);
    log.warn("{}: no ipTM, as the file is damaged or cannot be read", file);
    log.debug("Caused by", cause);
  }
}
