package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.train.internal.fit.Calibrating;
import bio.egg.train.internal.fit.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg calibrate}. */
@Command(
    name = "calibrate",
    description = "Fits how a model weighs predictors' confidences and a pool's agreement.",
    footer = {
      "%nIt prints the accuracy on families and targets that the fit has left out.",
      "%nExample:",
      "  egg calibrate mine.safetensors --labels models.tsv --unseen -o calibrated.safetensors"
    })
final class CalibrateCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "MODEL",
      description = "A model file from 'egg train' or 'egg ensemble'.")
  private Path file = Path.of("");

  @Option(
      names = "--labels",
      required = true,
      paramLabel = "TABLE",
      description =
          "Labelled models, as for 'egg train', with their confidences beside them. References may lie in a folder natives beside the table. May be repeated.")
  private List<Path> labels = new ArrayList<>();

  @Option(
      names = "--skip-set",
      paramLabel = "NAME",
      description = "Leave out the rows of this set. May be repeated.")
  private List<String> skipped = new ArrayList<>();

  @Option(
      names = "--unseen",
      description =
          "No network was trained on the labelled families (default: use only families that one held out).")
  private boolean unseen;

  @Option(
      names = "--pools",
      paramLabel = "FOLDER",
      description = "Labelled pools with matrices of likeness, listed in pools.tsv.")
  private @Nullable Path pools;

  @Option(
      names = "--measure-test",
      description = "Also measure the --pools of the part test, which are never fitted on.")
  private boolean measureTest;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The model file to write.")
  private Path output = Path.of("");

  @Mixin private ThreadsOption threads = new ThreadsOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ResourceOptions resources = new ResourceOptions();

  @Override
  public Integer call() throws IOException {
    OutputOptions.checkTarget(
        output, Stream.concat(labels.stream(), Stream.of(resources.filesAnd(file))).toList());
    Model model = Model.read(file);
    try (Engine engine = engineOption.open(1)) {
      Calibrating calibrating =
          new Calibrating(model, engine, resources.load(model.blocks(), engine));
      if (unseen) {
        calibrating.assumeUnseen();
      }
      for (Path table : labels) {
        calibrating.addLabels(
            table,
            skipped.stream().map(set -> set.toLowerCase(Locale.ROOT)).collect(Collectors.toSet()));
      }
      if (pools != null) {
        calibrating.addPools(pools, measureTest);
      }
      List<Input> inputs = calibrating.inputs();
      int failures;
      try (Progress progress = new Progress("Models", inputs.size())) {
        failures = calibrating.observe(new Batch(inputs, threads.count(), progress::step));
      }
      calibrating.fit().write(output);
      return new OutputOptions()
          .write(
              Figures.COLUMNS,
              List.of(),
              table -> {
                for (Row row : calibrating.figures().rows()) {
                  table.write(row);
                }
                return failures;
              });
    }
  }
}
