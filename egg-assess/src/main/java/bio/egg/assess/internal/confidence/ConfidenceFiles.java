package bio.egg.assess.internal.confidence;

import bio.egg.structure.Confidence;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds and reads the files that a predictor left beside a model. Threads may share it. */
public final class ConfidenceFiles {
  /** The predictor of models that a ranking lists. */
  public static final String MULTIMER = "AlphaFold-Multimer";

  private static final Logger LOG = LoggerFactory.getLogger(ConfidenceFiles.class);

  /** Hands over the files that lie beside a model. */
  @FunctionalInterface
  public interface Folder {
    /** Returns the file of this name, or null if there is none. */
    @Nullable Path file(String name);

    /** Returns the folder of a model on a disk, or in a zip archive. */
    static Folder of(Path model) {
      return name -> {
        Path file = model.resolveSibling(name);
        return Files.isRegularFile(file) ? file : null;
      };
    }
  }

  /**
   * A model's files. Those of {@code rankings} list many models, and this one under {@code key}.
   */
  private record Found(
      String predictor,
      boolean plddtAsBFactor,
      List<Path> files,
      List<Path> rankings,
      String key) {}

  /** One file may rank thousands of models, which are read one after another. */
  private final Map<Path, JsonNode> latestRankings = new ConcurrentHashMap<>();

  /** Returns all the files that a model's confidences would be read from. */
  public List<Path> files(String stem, Folder folder) {
    Found found = find(stem, folder);
    return Stream.concat(found.files.stream(), found.rankings.stream()).toList();
  }

  /**
   * Reads a model's confidences. If one of its files is damaged or does not fit, none is trusted,
   * and {@link Confidence#problem()} names that file.
   *
   * @param stem the model's file name, less its extensions
   */
  public Confidence read(String stem, Folder folder, Structure structure) {
    Found found = find(stem, folder);
    if (found.files.isEmpty() && found.rankings.isEmpty() && !structure.declaresPlddt()) {
      return Confidence.NONE;
    }
    Gathering gathering = new Gathering(structure, found.predictor, found.plddtAsBFactor);
    for (Path file : Stream.concat(found.rankings.stream(), found.files.stream()).toList()) {
      try {
        gathering.add(
            found.rankings.contains(file) ? ranked(ranking(file), found.key) : Content.read(file));
      } catch (IOException e) {
        LOG.debug("Caused by", e);
        return Confidence.builder()
            .problem(file.getFileName() + " was not used: " + cause(e))
            .build();
      }
    }
    return gathering.finish();
  }

  private static String cause(IOException e) {
    return e instanceof EOFException
        ? "it is cut off"
        : e instanceof ZipException
            ? "it is damaged"
            : e instanceof FileSystemException
                ? "it cannot be read"
                : String.valueOf(e.getMessage());
  }

  private Found find(String stem, Folder folder) {
    Found best = findRanked(stem, folder);
    for (Layout layout : best.rankings.isEmpty() ? Layout.ALL : List.<Layout>of()) {
      List<Path> files = existing(layout.namesFor(stem), folder);
      if (files.size() > best.files.size()) {
        best = new Found(layout.predictor(), layout.plddtAsBFactor(), files, List.of(), "");
      }
    }
    return best;
  }

  private Found findRanked(String stem, Folder folder) {
    Matcher name = Layout.RANKED.matcher(stem);
    if (!name.matches()) {
      return new Found("", /* plddtAsBFactor= */ false, List.of(), List.of(), "");
    }
    List<Path> rankings = existing(Layout.RANKINGS, folder);
    String key = Objects.requireNonNullElse(name.group(2), "");
    if (key.isEmpty() && !rankings.isEmpty()) {
      try {
        key = ranking(rankings.get(0)).path("order").path(Integer.parseInt(name.group(1))).asText();
      } catch (IOException namedWhenItIsRead) {
        key = "";
      }
    }
    List<Path> files =
        key.matches("[\\w.-]+") ? existing(List.of("pae_" + key + ".json"), folder) : List.of();
    return new Found(MULTIMER, /* plddtAsBFactor= */ true, files, rankings, key);
  }

  private static List<Path> existing(List<String> names, Folder folder) {
    return names.stream()
        .flatMap(
            name ->
                Stream.of(name, name + ".gz", name + ".zst")
                    .map(folder::file)
                    .filter(Objects::nonNull)
                    .limit(1))
        .toList();
  }

  private JsonNode ranking(Path file) throws IOException {
    JsonNode ranking = latestRankings.get(file);
    if (ranking == null) {
      ranking = Content.read(file).fields();
      if (latestRankings.size() > 64) {
        latestRankings.clear();
      }
      latestRankings.put(file, ranking);
    }
    return ranking;
  }

  /** Takes one model's values from the maps of a ranking. */
  private static Content ranked(JsonNode ranking, String key) throws IOException {
    if (ranking.path("order").valueStream().noneMatch(name -> name.asText().equals(key))) {
      throw new IOException("it does not list this model");
    }
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    JsonNode confidence = ranking.path("iptm+ptm").path(key);
    JsonNode iptm = ranking.path("iptm").path(key);
    if (confidence.isNumber() && iptm.isNumber()) {
      // The ranking confidence is 0.8 ipTM + 0.2 pTM.
      fields.put("ptm", Math.max(0, Math.min(1, 5 * confidence.asDouble() - 4 * iptm.asDouble())));
    } else {
      fields.set("ptm", ranking.path("ptm").path(key));
    }
    fields.set("iptm", iptm);
    fields.set("ranking_confidence", confidence);
    return new Content(fields, null);
  }
}
