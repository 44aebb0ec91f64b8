package bio.egg.cli;

import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.report.internal.Plots;
import bio.egg.train.internal.metrics.Truth;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg plot}. */
@Command(
    name = "plot",
    description = "Draws learning curves, or predictions against true scores, as SVG.",
    footer = {
      "%nExamples:",
      "  egg plot mine.safetensors.curve.tsv --output curves.svg",
      "  egg plot ours.tsv theirs.csv --truth truth.tsv --output accuracy.svg"
    })
final class PlotCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "TABLE",
      description = "Curve tables from 'egg train', or with --truth, predictions.")
  private List<Path> tables = new ArrayList<>();

  @Option(
      names = "--truth",
      paramLabel = "FILE",
      description = "True scores, as for 'egg evaluate'.")
  private @Nullable Path truth;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The SVG file to write.")
  private Path output = Path.of("");

  @Override
  public Integer call() throws IOException {
    OutputOptions.checkTarget(
        output, Stream.concat(tables.stream(), Stream.ofNullable(truth)).toList());
    String svg =
        truth == null ? Plots.learningCurves(tables) : Plots.accuracy(Truth.read(truth), tables);
    AtomicFiles.write(output, out -> out.write(svg.getBytes(StandardCharsets.UTF_8)));
    return 0;
  }
}
