package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.core.Engine;
import bio.egg.report.internal.Report;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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
          "How many models get a 3D view, a PAE and interfaces (default: ${DEFAULT-VALUE}).")
  private int details = 100;

  @Mixin private PoolOptions poolOptions = new PoolOptions();
  @Mixin private EggOptions eggOptions = new EggOptions();

  /** Rewords the options that were made for tables, so that the help offers nothing in vain. */
  @Spec
  void adaptOptions(CommandSpec command) {

    replace(command, "--format", option -> option.hidden(true));
    replace(
        command, "--resume", option -> option.description("Go on with a report that was stopped."));
    replace(
        command,
        "--output",
        option -> option.required(true).description("The HTML file to write."));
  }

  private static void replace(
      CommandSpec command, String name, UnaryOperator<OptionSpec.Builder> change) {
    OptionSpec old = command.findOption(name);
    command.remove(old);
    command.addOption(change.apply(old.toBuilder()).build());
  }

  @Override
  public Integer call() throws IOException {
    requireHtml(batch.output());
    if (details < 0) {
      throw new UsageException("--details cannot be negative");
    }
    try (Engine engine = eggOptions.openEngine(batch.threadsPerInput())) {
      Egg egg = eggOptions.load(engine);
      Report report =
          new Report(egg.model(), eggOptions.sides().orElse(null), details, batch.threads());
      return RankCommand.write(
          batch,
          poolOptions.screen(egg, batch.inputs(), batch.threads()),
          eggOptions.filesAnd(poolOptions.table()),
          screen -> {
            int[] failures = {0};
            batch.output().write(List.of(), out -> failures[0] = report.write(screen, out));
            return failures[0];
          });
    }
  }

  /** A name with no extension, such as that of a pipe, promises no other format. */
  private static void requireHtml(OutputOptions output) {
    String name = output.file().orElseThrow().toString().toLowerCase(Locale.ROOT);
    if (output.hasFormat()
        ? !output.hasFormat("html")
        : !FilenameUtils.isExtension(name, "html", "htm", "")) {
      throw new UsageException(
          "a report is a web page, so --output must end in .html; for a table, run egg rank");
    }
  }
}
