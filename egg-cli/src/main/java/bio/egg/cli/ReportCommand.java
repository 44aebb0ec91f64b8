package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.piscore.PiScorer;
import bio.egg.report.internal.Report;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg report}. */
@Command(
    name = "report",
    description = "Writes one HTML page that ranks models and shows where each is wrong.",
    footer = {
      "%nExamples:",
      "  egg report examples/ --output report.html",
      "  egg report fold_job.zip --output report.html"
    })
final class ReportCommand implements Callable<Integer> {
  @Mixin private BatchOptions batch = new BatchOptions();

  @Option(
      names = "--details",
      paramLabel = "N",
      description =
          "How many of the best models get a 3D view and interfaces (default: ${DEFAULT-VALUE}).")
  private int details = 100;

  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ResourceOptions resources = new ResourceOptions();

  @Override
  public Integer call() throws IOException {
    OutputOptions output = batch.output();
    if (output.file().isEmpty() || (output.hasFormat() && !output.hasFormat("html"))) {
      throw new UsageException("a report is HTML, and needs a file as --output");
    }
    Model model = modelOption.read();
    try (Engine engine = engineOption.open(batch.threadsPerInput())) {
      Egg egg = Egg.of(model, engine, resources.load(model.blocks(), engine));
      Report report =
          UsageException.checking(() -> new Report(egg, PiScorer.load(), details, batch.threads()));
      return batch.write(report::write, resources.filesAnd(modelOption.file()));
    }
  }
}
