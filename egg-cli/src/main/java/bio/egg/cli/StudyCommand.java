package bio.egg.cli;

import bio.egg.core.Engine;
import bio.egg.piscore.internal.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg study}. */
@Command(
    name = "study",
    description = "Builds PI-score's data sets, repeats its paper's study, and trains its models.",
    footer = {
      "%nEach source is measured into FOLDER/interfaces-SOURCE.tsv. A later run that is",
      "not given that source reads the table instead.",
      "%nExamples:",
      "  egg study --natives targets.tsv --decoys decoys/ --output study/",
      "  egg study --pools casp.tsv --output study/",
      "  egg piscore models/ --model study/default.safetensors"
    })
final class StudyCommand implements Callable<Integer> {
  @Option(
      names = "--natives",
      paramLabel = "TABLE",
      description = "Experimental complexes for PD1: file, target and family.")
  private @Nullable Path natives;

  @Option(
      names = "--decoys",
      paramLabel = "PATH",
      description = "A folder from 'egg decoys', or its table, for PD2 and ND.")
  private @Nullable Path decoys;

  @Option(
      names = "--models",
      paramLabel = "TABLE",
      description = "Predictors' models with qs_best, which the default model also learns from.")
  private @Nullable Path models;

  @Option(
      names = "--pools",
      paramLabel = "TABLE",
      description = "CASP models with qs_best, to test on.")
  private @Nullable Path pools;

  @Option(
      names = {"--alignment", "--alignments"},
      paramLabel = "PATH",
      description = "Alignments of the chains, or a folder of them, for conservation.")
  private List<Path> alignments = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "Required. Where the tables and the models go.")
  private Path folder = Path.of("");

  @Option(
      names = "--per-target",
      paramLabel = "N",
      description =
          "The most near and the most far decoys of one target (default: ${DEFAULT-VALUE}).")
  private int perTarget = 6;

  @Option(
      names = "--splits",
      paramLabel = "N",
      description = "How many times to hold out 30%% (default: ${DEFAULT-VALUE}).")
  private int splits = 10;

  @Option(names = "--measure-only", description = "Stop after measuring the interfaces.")
  private boolean measureOnly;

  @Mixin private EngineOption engineOption = new EngineOption();

  @Mixin private ThreadsOption threads = new ThreadsOption();
  @Mixin private SeedOption seed = new SeedOption();

  @Override
  public Integer call() throws IOException {
    if (perTarget < 1 || splits < 1) {
      throw new UsageException("--per-target and --splits must be at least 1");
    }
    Study study =
        Study.find()
            .orElseThrow(() -> new UsageException("bio.egg:egg-study is not on the class path"));
    Map<Study.Source, Path> tables = tables();
    checkFolder(tables.values());
    try (Engine engine = engineOption.open(1);
        Parts parts = new Parts()) {
      Study.Settings settings =
          new Study.Settings(engine, splits, seed.value(), threads.count(), parts);
      int failures = study.measure(tables, alignments, perTarget, settings, folder);
      if (!measureOnly) {
        study.run(settings, folder);
      }
      return failures == 0 ? 0 : 1;
    }
  }

  private Map<Study.Source, Path> tables() {
    Map<Study.Source, Path> tables = new EnumMap<>(Study.Source.class);
    Optional.ofNullable(natives).ifPresent(table -> tables.put(Study.Source.NATIVES, table));
    Optional.ofNullable(decoys).ifPresent(table -> tables.put(Study.Source.DECOYS, table));
    Optional.ofNullable(models).ifPresent(table -> tables.put(Study.Source.MODELS, table));
    Optional.ofNullable(pools).ifPresent(table -> tables.put(Study.Source.POOLS, table));
    for (Study.Source needed : List.of(Study.Source.NATIVES, Study.Source.DECOYS)) {
      Path measured = needed.measuredIn(folder);
      if (!measureOnly && !tables.containsKey(needed) && !Files.exists(measured)) {
        throw new UsageException(
            "--" + needed.label() + " is needed, since there is no " + measured);
      }
    }
    return tables;
  }

  /** The study names its own files, so no input table may lie among them. */
  private void checkFolder(Collection<Path> tables) throws IOException {
    OutputOptions.checkFolder(folder);
    for (Path table : tables) {
      Path real = table.toRealPath();
      if (Files.exists(folder)
          && folder.toRealPath().equals(Files.isDirectory(real) ? real : real.getParent())) {
        throw new UsageException("the output folder holds the input " + table + "; name another");
      }
    }
  }

  /** Shows the progress of one part of the study after another. */
  private static final class Parts implements Study.Listener, AutoCloseable {
    private @Nullable Progress progress;

    @Override
    public void progressed(String part, int done, int total) {
      if (done == 0 || progress == null) {
        close();
        progress = new Progress(part, total);
      }
      progress.stepTo(done);
    }

    @Override
    public void close() {
      if (progress != null) {
        progress.close();
      }
    }
  }
}
