package bio.egg.train.internal.metrics;

import bio.egg.assess.batch.Failure;
import bio.egg.assess.table.Row;
import bio.egg.structure.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The table of {@code egg evaluate}: each predictor's metrics, and those of the best constant. */
public final class Evaluation {

  private static final String COLUMNS =
      "predictor score models l1 mse pearson spearman top1_loss under_0.1 under_0.05 ndcg3";

  private final Truth truth;
  private final List<Subset> subsets;
  private final List<Row> rows = new ArrayList<>();

  /** The predictors that each constant stands beside: those that cover the same models. */
  private final Map<Truth.Group, List<String>> constants = new LinkedHashMap<>();

  /** Starts with no predictors. With {@code split}, two-chain and larger targets get rows too. */
  public Evaluation(Truth truth, boolean split) {
    this.truth = truth;
    subsets = split ? List.of(Subset.values()) : List.of(Subset.ALL);
  }

  /** The table's columns. */
  public List<String> columns() {
    return List.of(
        (COLUMNS + (subsets.size() > 1 ? " subset targets" : "") + " status").split(" ", -1));
  }

  /**
   * Measures a table of predictions. If it cannot be used, it gets a row that says so, and the
   * fault is thrown.
   */
  public void add(Path predictions) throws IOException {
    String predictor = FilenameUtils.getBaseName(predictions.toString());
    try {
      for (Truth.Group group : truth.groups(predictions, subsets)) {
        rows.add(row(predictor, group));
        constants.computeIfAbsent(constant(group), unused -> new ArrayList<>()).add(predictor);
      }

    } catch (IOException e) {
      rows.add(new Row().put("predictor", predictor).status(Failure.of(e).status()));
      throw e;
    }
  }

  /** The median of the true scores of the models that a predictor covers, for just those models. */
  private static Truth.Group constant(Truth.Group group) {
    double median =
        new Median()
            .evaluate(
                group.outcomes().stream()
                    .filter(Outcome::isMade)
                    .mapToDouble(Outcome::truth)
                    .toArray());
    List<Outcome> outcomes =
        group.outcomes().stream()
            .map(one -> one.isMade() ? new Outcome(one.target(), median, one.truth()) : one)
            .toList();
    return new Truth.Group(group.score(), group.subset(), outcomes);
  }

  /** The predictors' rows, and perhaps the constants'. */
  public List<Row> rows(boolean withBaseline) {
    return Stream.concat(rows.stream(), withBaseline ? baselineRows().stream() : Stream.empty())
        .toList();
  }

  /**
   * The rows of the best constants. Since a constant's estimates all tie, its top-1 loss is that of
   * a random pick. Where predictors cover different models, each constant names its predictors.
   */
  private List<Row> baselineRows() {
    List<Row> baselines = new ArrayList<>();
    constants.forEach(
        (group, predictors) -> {
          long variants =
              constants.keySet().stream()
                  .filter(
                      other ->
                          other.score().equals(group.score()) && other.subset() == group.subset())
                  .count();
          String name =
              variants == 1 ? "constant" : "constant for " + String.join(", ", predictors);
          baselines.add(row(name, group));
        });
    return baselines;
  }

  private static Row row(String predictor, Truth.Group group) {
    Metrics metrics = Metrics.of(group.outcomes());
    return new Row()
        .put("predictor", predictor)
        .put("score", group.score())
        .put("models", metrics.models())
        .put("l1", metrics.l1())
        .put("mse", metrics.mse())
        .put("pearson", metrics.pearson())
        .put("spearman", metrics.spearman())
        .put("top1_loss", metrics.top1Loss())
        .put("under_0.1", metrics.under10())
        .put("under_0.05", metrics.under05())
        .put("ndcg3", metrics.ndcg3())
        .put("subset", group.subset().name().toLowerCase(Locale.ROOT))
        .put("targets", metrics.targets())
        .status(Status.OK);
  }
}
