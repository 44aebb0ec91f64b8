package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.train.Recipe;
import bio.egg.train.SearchSpace;
import bio.egg.train.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg tune}. */
@Command(
    name = "tune",
    description = "Searches architectures and hyper-parameters with a genetic algorithm.",
    footer = {
      "%nThe folder gets trials.tsv, best.json (for 'egg train --config') and best.safetensors.",
      "Stop the search at any time; the same command continues it.",
      "%nExamples:",
      "  egg tune --labels models.tsv --natives natives/ --epochs 3 -o search",
      "  egg tune --labels models.tsv --space energy --backbone mine.safetensors -o ebm"
    })
final class TuneCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "The search's folder.")
  private Path output = Path.of("");

  @Option(
      names = "--space",
      paramLabel = "NAME",
      description =
          "residual (default), metalayer, transformer, or energy, which needs --backbone.")
  private SearchSpace space = SearchSpace.RESIDUAL;

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "Trials in all (default: ${DEFAULT-VALUE}); the first ten are random.")
  private int trials = 40;

  @Mixin private TrainingOptions options = new TrainingOptions();

  @Override
  public Integer call() throws IOException {
    Model backbone = options.backbone();
    if ((space == SearchSpace.ENERGY) != (backbone != null)) {
      throw new UsageException("--space energy and --backbone go together");
    }
    if (trials < 1) {
      throw new UsageException("--trials must be at least 1");
    }
    FolderLock lock = new FolderLock(output);
    try (lock;
        Engine engine = options.openEngine();
        TrainingProgress progress = new TrainingProgress(null)) {
      Recipe base = options.recipe();
      List<String> blocks = backbone == null ? base.features().blocks() : backbone.blocks();
      Training training =
          options
              .training(options.data(), blocks, engine, output.resolve("graphs"))
              .listener(progress);
      return training.tune(space, base, backbone, trials, output) == 0 ? 0 : 1;
    }
  }
}
