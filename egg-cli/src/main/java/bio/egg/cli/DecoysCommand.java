package bio.egg.cli;

import bio.egg.assess.batch.Input;
import bio.egg.train.internal.decoys.DecoySet;
import bio.egg.train.internal.decoys.Kind;
import bio.egg.train.internal.decoys.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
      description = "Decoys for each native, or for each of --models (default: ${DEFAULT-VALUE}).")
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
      names = "--kind",
      paramLabel = "KIND",
      description = "What to make: ${COMPLETION-CANDIDATES} (default: decoy).")
  private @Nullable Kind kind;

  @Option(
      names = "--models",
      paramLabel = "TABLE",
      description = "Start from these models of the natives: a table with file and target.")
  private @Nullable Path models;

  @Option(
      names = "--finishes",
      description = "Give each decoy random damage or tidying, whether it is right or wrong.")
  private boolean finishes;

  @Option(
      names = "--set",
      paramLabel = "NAME",
      description = "For the table's column set (default: the kind).")
  private @Nullable String setName;

  @Option(names = "--crude", description = "Short for --kind crude.")
  private boolean crude;

  @Option(
      names = "--refine",
      paramLabel = "TABLE",
      description = "Short for --kind refined --models TABLE.")
  private @Nullable Path toRefine;

  @Mixin private ChainsOption chains = new ChainsOption();

  @Mixin private SeedOption seed = new SeedOption();
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Override
  public Integer call() throws IOException {
    int threadCount = threads.count();
    if (validation != null && !(validation > 0 && validation < 1)) {
      throw new UsageException("--validation must be between 0 and 1, not " + validation);
    }
    if (Stream.of(kind != null, crude, toRefine != null).filter(given -> given).count() > 1) {
      throw new UsageException("give only one of --kind, --crude and --refine");
    }
    if (toRefine != null && models != null) {
      throw new UsageException("give only one of --models and --refine");
    }
    if (kind == Kind.SWAPPED && models == null) {
      throw new UsageException(
          "--kind swapped needs --models, a table that pairs each target with another complex");
    }
    DecoySet set = open();
    if (setName != null) {
      set.name(setName);
    }
    if (targets != null) {
      set.useFamilies(targets);
    }
    Path starts = toRefine != null ? toRefine : models;
    if (starts != null) {
      set.useModels(starts);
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
      Kind chosen =
          crude
              ? Kind.CRUDE
              : toRefine != null ? Kind.REFINED : Objects.requireNonNullElse(kind, Kind.DECOY);
      Settings settings =
          new Settings(
              chosen,
              count,
              effort,
              seed.value(),
              finishes,
              chains.rule().map(Object::toString).orElse(""));
      return DecoySet.open(folder, Input.find(paths), settings);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
