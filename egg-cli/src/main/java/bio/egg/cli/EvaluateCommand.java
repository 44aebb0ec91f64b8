package bio.egg.cli;

import bio.egg.assess.batch.Failure;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.structure.Status;
import bio.egg.train.internal.metrics.Metrics;
import bio.egg.train.internal.metrics.Subset;
import bio.egg.train.internal.metrics.Truth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg evaluate}. */
@Command(
    name = "evaluate",
    description = "Measures predictions against true scores, as the EGG paper does.",
    footer = {
      "%nExamples:",
      "  egg evaluate ours.tsv theirs.csv --truth truth.tsv",
      "  egg evaluate ours.tsv --truth truth.tsv --split --baseline"
    })
final class EvaluateCommand implements Callable<Integer> {
  private static final List<String> COLUMNS =
      List.of(
          "predictor",
          "score",
          "models",
          "l1",
          "mse",
          "pearson",
          "spearman",
          "top1_loss",
          "under_0.1",
          "under_0.05",
          "ndcg3");

  @Parameters(
      arity = "1..*",
      paramLabel = "PREDICTIONS",
      description =
          "Tables with the columns model, and tm_score or qs_best, or CASP QA files. Each is one predictor, named after its file.")
  private List<Path> predictions = new ArrayList<>();

  @Option(
      names = "--truth",
      required = true,
      paramLabel = "FILE",
      description =
          "Required. A table with the columns model (or file), target, and tm_score or qs_best.")
  private Path truthFile = Path.of("");

  @Option(
      names = "--split",
      description =
          "Also measure two-chain and larger targets apart, by the truth's column chains.")
  private boolean split;

  @Option(
      names = "--baseline",
      description = "Add the best constant, whose top-1 loss is a random pick's.")
  private boolean baseline;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    Truth truth = Truth.read(truthFile);
    List<Subset> subsets = split ? List.of(Subset.values()) : List.of(Subset.ALL);
    List<String> columns = new ArrayList<>(COLUMNS);
    if (split) {
      columns.addAll(List.of("subset", "targets"));
    }
    columns.add("status");
    List<Path> inputs = Stream.concat(predictions.stream(), Stream.of(truthFile)).toList();
    return output.write(columns, inputs, table -> evaluate(truth, subsets, table));
  }

  private int evaluate(Truth truth, List<Subset> subsets, TableWriter table) throws IOException {
    List<Row> rows = new ArrayList<>();
    int failures = 0;
    for (Path file : predictions) {
      String predictor = FilenameUtils.getBaseName(file.toString());
      try {
        truth.evaluate(file, subsets).forEach(result -> rows.add(row(predictor, result)));
      } catch (IOException e) {
        Main.failed(e);
        failures++;
        rows.add(new Row().put("predictor", predictor).status(Failure.of(e).status()));
      }
    }
    if (baseline) {
      truth.evaluateConstant(subsets).forEach(result -> rows.add(row("constant", result)));
    }
    for (Row row : rows) {
      table.write(row);
    }
    return failures;
  }

  private static Row row(String predictor, Truth.Result result) {
    Metrics metrics = result.metrics();
    return new Row()
        .put("predictor", predictor)
        .put("score", result.score())
        .put("models", metrics.models())
        .put("l1", metrics.l1())
        .put("mse", metrics.mse())
        .put("pearson", metrics.pearson())
        .put("spearman", metrics.spearman())
        .put("top1_loss", metrics.top1Loss())
        .put("under_0.1", metrics.under10())
        .put("under_0.05", metrics.under05())
        .put("ndcg3", metrics.ndcg3())
        .put("subset", result.subset().name().toLowerCase(Locale.ROOT))
        .put("targets", metrics.targets())
        .status(Status.OK);
  }
}
