package bio.egg.cli;

import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.train.internal.metrics.Evaluation;
import bio.egg.train.internal.metrics.Truth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
      description =
          "Add the best constant for the same models, whose top-1 loss is a random pick's.")
  private boolean baseline;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    Evaluation evaluation = new Evaluation(Truth.read(truthFile), split);
    List<Path> inputs = Stream.concat(predictions.stream(), Stream.of(truthFile)).toList();
    return output.write(evaluation.columns(), inputs, table -> evaluate(evaluation, table));
  }

  private int evaluate(Evaluation evaluation, TableWriter table) throws IOException {
    int failures = 0;
    for (Path file : predictions) {
      try {
        evaluation.add(file);
      } catch (IOException e) {
        Main.failed(e);
        failures++;
      }
    }
    for (Row row : evaluation.rows(baseline)) {
      table.write(row);
    }
    return failures;
  }
}
