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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;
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

  /**
   * The metrics of one score on one group of targets.
   *
   * @param score {@code tm_score} or {@code qs_best}
   */
  public record Result(String score, Subset subset, Metrics metrics) {}

  private record Model(String name, String target, double chains, Map<String, Double> scores) {}

  private final Table table;
  private final Map<String, Model> byName = new LinkedHashMap<>();
  private final Map<Path, Model> byFile = new HashMap<>();
  private final Map<String, List<Model>> byStem = new HashMap<>();

  private Truth(Table table) throws TableException {
    this.table = table;
    String nameColumn = nameColumn(table);
    for (Table.Line line : table.lines()) {
      Model model =
          new Model(
              name(line, nameColumn),
              line.text("target"),
              line.numberOrNaN("chains"),
              scores(line));
      for (Map.Entry<String, Double> score : model.scores().entrySet()) {
        if (score.getValue() < 0 || score.getValue() > 1) {
          throw line.error(score.getKey() + " is " + score.getValue() + ", not between 0 and 1");
        }
      }
      if (byName.put(model.name(), model) != null) {
        throw line.error("a second row for " + model.name());
      }
      place(table.file(), model.name().replace('\\', '/'))
          .ifPresent(file -> byFile.put(file, model));
      byStem.computeIfAbsent(Input.stem(model.name()), stem -> new ArrayList<>()).add(model);
    }
  }

  /**
   * Reads a table with the columns {@code model} or {@code file}, {@code target}, and {@code
   * tm_score}, {@code qs_best} or both. Subsets other than {@link Subset#ALL} need {@code chains}.
   */
  public static Truth read(Path file) throws IOException {
    return new Truth(Table.read(file, NAME_COLUMNS, "target", SCORE_COLUMNS));
  }

  /** Measures a table of predictions, on each score that it shares with the truth. */
  public List<Result> evaluate(Path predictions, List<Subset> subsets) throws IOException {
    Table predicted = Table.read(predictions, NAME_COLUMNS, SCORE_COLUMNS);
    Map<String, Map<String, Double>> estimates = match(predicted);
    List<Result> results = new ArrayList<>();
    for (String score : SCORES) {
      if (table.has(score) && predicted.has(score)) {
        for (Subset subset : subsets) {
          results.add(
              measure(
                  score,
                  subset,
                  model ->
                      estimates
                          .getOrDefault(model.name(), Map.of())
                          .getOrDefault(score, Double.NaN)));
        }
      }
    }
    if (results.isEmpty()) {
      throw new TableException(predictions, "it shares no score column with " + table.file());
    }
    return results;
  }

  /** The predictions that have a true score, by score. A score that has none is left out. */
  public Map<String, List<Outcome>> pairs(Path predictions) throws IOException {
    Map<String, Map<String, Double>> estimates =
        match(Table.read(predictions, NAME_COLUMNS, SCORE_COLUMNS));
    Map<String, List<Outcome>> pairs = new LinkedHashMap<>();
    for (String score : SCORES) {
      for (Model model : labelled(score, Subset.ALL)) {
        Double predicted = estimates.getOrDefault(model.name(), Map.of()).get(score);
        if (predicted != null) {
          pairs
              .computeIfAbsent(score, key -> new ArrayList<>())
              .add(new Outcome(model.target(), predicted, trueScore(model, score)));
        }
      }
    }
    return pairs;
  }

  private Map<String, Map<String, Double>> match(Table predicted) throws TableException {
    Path predictions = predicted.file();
    Map<String, Map<String, Double>> estimates = new HashMap<>();
    for (Table.Line line : predicted.lines()) {
      Model model = find(name(line, nameColumn(predicted)));
      if (model != null && estimates.put(model.name(), scores(line)) != null) {
        throw line.error("a second prediction for " + model.name());
      }
    }
    if (estimates.isEmpty()) {
      throw new TableException(predictions, "none of its models is in " + table.file());
    }
    int unknown = predicted.lines().size() - estimates.size();
    if (unknown > 0) {
      LOG.warn("{}: {} models are not in {} and are left out", predictions, unknown, table.file());
    }
    return estimates;
  }

  /**
   * Measures the best constant, which is the median of the true scores. Since all its estimates
   * tie, its top-1 loss is that of a random pick.
   */
  public List<Result> evaluateConstant(List<Subset> subsets) throws TableException {
    List<Result> results = new ArrayList<>();
    for (String score : SCORES.stream().filter(table::has).toList()) {
      for (Subset subset : subsets) {
        double median =
            new Median()
                .evaluate(
                    labelled(score, subset).stream()
                        .mapToDouble(m -> trueScore(m, score))
                        .toArray());
        results.add(measure(score, subset, model -> median));
      }
    }
    return results;
  }

  private Result measure(String score, Subset subset, ToDoubleFunction<Model> predictor)
      throws TableException {
    List<Outcome> estimates =
        labelled(score, subset).stream()
            .map(m -> new Outcome(m.target(), predictor.applyAsDouble(m), trueScore(m, score)))
            .toList();
    return new Result(score, subset, Metrics.of(estimates));
  }

  private List<Model> labelled(String score, Subset subset) throws TableException {
    if (subset != Subset.ALL && !table.has("chains")) {
      throw new TableException(table.file(), "splitting the targets needs a column chains");
    }
    return byName.values().stream()
        .filter(m -> subset.contains(m.chains()) && m.scores().containsKey(score))
        .toList();
  }

  private static double trueScore(Model model, String score) {
    return model.scores().getOrDefault(score, Double.NaN);
  }

  private @Nullable Model find(String name) {
    Model model = byName.get(name);
    if (model == null) {
      model = place(Path.of(""), name).map(byFile::get).orElse(null);
    }
    String shortened = FilenameUtils.getName(name);
    while (model == null && !shortened.isEmpty()) {
      model = byName.get(shortened);
      shortened = shortened.substring(0, Math.max(0, shortened.lastIndexOf('.')));
    }
    // A CASP QA file names a model without its folder and extension.
    List<Model> named = byStem.getOrDefault(name, List.of());
    return model == null && named.size() == 1 ? named.get(0) : model;
  }

  /** macOS may store an accent apart from its letter, where a keyboard gives them as one. */
  private static String name(Table.Line line, String column) throws TableException {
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
      if (!Double.isNaN(value)) {
        scores.put(score, value);
      }
    }
    return scores;
  }
}
