package bio.egg.cli;

import bio.egg.assess.batch.Input;
import bio.egg.train.internal.decoys.DecoySet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg decoys}. */
@Command(
    name = "decoys",
    description = "Makes labelled right and wrong models of native complexes, to train on.",
    footer = {
      "%nRun the same command again to finish a set that was interrupted.",
      "%nExamples:",
      "  egg decoys natives/ --output decoys",
      "  egg decoys natives/ --output decoys --count 50 --validation 0.1"
    })
final class DecoysCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Native complexes, or folders of them.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "Required. Gets the decoys and their table, models.tsv.")
  private Path folder = Path.of("");

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Decoys for each native (default: ${DEFAULT-VALUE}).")
  private int count = 10;

  @Option(
      names = "--effort",
      paramLabel = "X",
      description = "Of the docking, whose time grows in proportion (default: ${DEFAULT-VALUE}).")
  private double effort = 1;

  @Option(
      names = "--targets",
      paramLabel = "FILE",
      description = "A table with the columns target and family (default: group by sequence).")
  private @Nullable Path targets;

  @Option(
      names = "--validation",
      paramLabel = "SHARE",
      description = "Also write train.tsv and validation.tsv, with no family in both.")
  private @Nullable Double validation;

  @Option(
      names = "--crude",
      description = "Make untidied decoys instead: pulled apart, overlaid, noisy and so on.")
  private boolean crude;

  @Option(
      names = "--refine",
      paramLabel = "TABLE",
      description = "Repack and relax these models instead: a table with file and target.")
  private @Nullable Path models;

  @Mixin private SeedOption seed = new SeedOption();
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Override
  public Integer call() throws IOException {
    int threadCount = threads.count();
    if (validation != null && !(validation > 0 && validation < 1)) {
      throw new UsageException("--validation must be between 0 and 1, not " + validation);
    }
    DecoySet set = open();
    if (targets != null) {
      set.useFamilies(targets);
    }
    if (models != null) {
      set.useModels(models);
    }
    int status;
    try (Progress progress = new Progress("Natives", set.nativeCount())) {
      status =
          new OutputOptions()
              .write(
                  DecoySet.REPORT_COLUMNS,
                  List.of(),
                  report -> set.fill(threadCount, progress::step, report));
    }
    if (validation != null) {
      set.split(validation);
    }
    return status;
  }

  private DecoySet open() throws IOException {
    try {
      DecoySet.Settings settings =
          new DecoySet.Settings(count, effort, seed.value(), crude, models != null);
      return DecoySet.open(folder, Input.find(paths), settings);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
