package bio.egg.train.internal.metrics;

import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * True scores of models, against which tables of predictions are measured.
 *
 * <p>A prediction belongs to the model of the same name. Failing that, its name is taken as a path:
 * it belongs to the model that names the same file, or whose name is the file's with or without
 * extensions.
 */
public final class Truth {
  private static final Logger LOG = LoggerFactory.getLogger(Truth.class);
  private static final List<String> SCORES = List.of("tm_score", "qs_best");
  private static final String NAME_COLUMNS = "model|file";
  private static final String SCORE_COLUMNS = String.join("|", SCORES);

  /** The true and the predicted values of one score on one group of targets. */
  record Group(String score, Subset subset, List<Outcome> outcomes) {}

  /** A file's name and, in a file of several models, which of them. */
  private record Key(String name, double number) {}

  private record Labels(String target, double chains, Map<String, Double> scores) {}

  private final Table table;
  private final Map<Key, Labels> labels = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();
  private final Map<Path, String> byFile = new HashMap<>();
  private final Map<String, Set<String>> byStem = new HashMap<>();

  private Truth(Table table) throws TableException {
    this.table = table;
    for (Table.Line line : table.lines()) {
      String name = normal(line, nameColumn(table));
      Map<String, Double> scores = scores(line);
      // A model that could not be compared may have no target either.
      String target = scores.isEmpty() ? "" : normal(line, "target");
      if (labels.put(key(name, line), new Labels(target, line.numberOrNaN("chains"), scores))
          != null) {
        throw line.error("a second row for " + name);
      }
      names.add(name);
      place(table.file(), name.replace('\\', '/')).ifPresent(file -> byFile.put(file, name));
      place(Path.of(""), name).ifPresent(file -> byFile.putIfAbsent(file, name));
      byStem.computeIfAbsent(Input.stem(name), stem -> new HashSet<>()).add(name);
    }
  }

  /**
   * Reads a table with the columns {@code model} or {@code file}, {@code target}, and {@code
   * tm_score}, {@code qs_best} or both. Splitting the targets needs {@code chains}.
   */
  public static Truth read(Path file) throws IOException {
    return new Truth(Table.read(file, NAME_COLUMNS, "target", SCORE_COLUMNS));
  }

  /** A table's predictions, on each score that it shares with the truth. */
  List<Group> groups(Path predictions, List<Subset> subsets) throws IOException {
    Table predicted = Table.read(predictions, NAME_COLUMNS, SCORE_COLUMNS);
    Map<Key, Map<String, Double>> estimates = match(predicted);
    List<Group> groups = new ArrayList<>();
    for (String score : SCORES) {
      if (table.has(score) && predicted.has(score)) {
        for (Subset subset : subsets) {
          groups.add(group(score, subset, estimates));
        }
      }
    }
    if (groups.isEmpty()) {
      throw new TableException(predictions, "it shares no score column with " + table.file());
    }
    return groups;
  }

  /** The predictions that have a true score, by score. A score that has none is left out. */
  public Map<String, List<Outcome>> pairs(Path predictions) throws IOException {
    Map<String, List<Outcome>> pairs = new LinkedHashMap<>();
    for (Group group : groups(predictions, List.of(Subset.ALL))) {
      pairs.put(group.score, group.outcomes.stream().filter(Outcome::isMade).toList());
    }
    pairs.values().removeIf(List::isEmpty);
    return pairs;
  }

  private Map<Key, Map<String, Double>> match(Table predicted) throws TableException {
    Map<Key, Map<String, Double>> estimates = new HashMap<>();
    int unknown = 0;
    for (Table.Line line : predicted.lines()) {
      // A copy would tie with the model that it is a copy of.
      if (line.optionalText("copy_of").isEmpty()) {
        String name = find(normal(line, nameColumn(predicted)));
        if (name == null || !labels.containsKey(key(name, line))) {
          unknown++;
        } else if (estimates.put(key(name, line), scores(line)) != null) {
          throw line.error("a second prediction for " + name);
        }
      }
    }
    if (estimates.isEmpty()) {
      throw new TableException(predicted.file(), "none of its models is in " + table.file());
    } else if (unknown > 0) {
      LOG.warn(
          "{}: {} models are not in {} and are left out", predicted.file(), unknown, table.file());
    }
    return estimates;
  }

  private Group group(String score, Subset subset, Map<Key, Map<String, Double>> estimates)
      throws TableException {
    if (subset != Subset.ALL && !table.has("chains")) {
      throw new TableException(table.file(), "splitting the targets needs a column chains");
    }
    List<Outcome> outcomes = new ArrayList<>();
    labels.forEach(
        (key, known) -> {
          Double value = known.scores.get(score);
          if (value != null && subset.contains(known.chains)) {
            double predicted =
                estimates.getOrDefault(key, Map.of()).getOrDefault(score, Double.NaN);
            outcomes.add(new Outcome(known.target, predicted, value));
          }
        });
    return new Group(score, subset, outcomes);
  }

  private static Key key(String name, Table.Line line) throws TableException {
    double number = line.numberOrNaN("model_number");
    return new Key(name, Double.isNaN(number) ? 1 : number);
  }

  /** The truth's name for a predicted model. */
  private @Nullable String find(String name) {
    String found =
        names.contains(name) ? name : place(Path.of(""), name).map(byFile::get).orElse(null);
    String shortened = FilenameUtils.getName(name);
    while (found == null && !shortened.isEmpty()) {
      found = names.contains(shortened) ? shortened : null;
      shortened = shortened.substring(0, Math.max(0, shortened.lastIndexOf('.')));
    }
    // A CASP QA file names a model without its folder and extension.
    Set<String> named = byStem.getOrDefault(name, Set.of());
    return found == null && named.size() == 1 ? named.iterator().next() : found;
  }

  /** macOS may store an accent apart from its letter, where a keyboard gives them as one. */
  private static String normal(Table.Line line, String column) throws TableException {
    return Normalizer.normalize(line.text(column), Normalizer.Form.NFC);
  }

  /** The file beside another that a name stands for, if this system allows such a name. */
  private static Optional<Path> place(Path sibling, String name) {
    try {
      return Optional.of(sibling.resolveSibling(name).toAbsolutePath().normalize());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static String nameColumn(Table table) {
    return table.has("model") ? "model" : "file";
  }

  private static Map<String, Double> scores(Table.Line line) throws TableException {
    Map<String, Double> scores = new HashMap<>();
    for (String score : SCORES) {
      double value = line.numberOrNaN(score);
      if (value < 0 || value > 1) {
        throw line.error(
            score
                + " is "
                + value
                + ", not between 0 and 1"
                + (value > 1 && value <= 100
                    ? "; if it is a percentage, divide the column by 100"
                    : ""));
      } else if (!Double.isNaN(value)) {
        scores.put(score, value);
      }
    }
    return scores;
  }
}
