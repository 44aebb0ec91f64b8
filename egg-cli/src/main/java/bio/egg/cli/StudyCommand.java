package bio.egg.cli;

import bio.egg.assess.internal.interfaces.InterfaceSets;
import bio.egg.assess.internal.interfaces.InterfaceTable;
import bio.egg.assess.internal.interfaces.LabelledInterface;
import bio.egg.assess.internal.interfaces.Study;
import bio.egg.core.Engine;
import bio.egg.piscore.features.Conservation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    checkFolder();
    try (Engine engine = engineOption.open(1)) {
      int failures = measure(sources());
      if (!measureOnly) {
        List<LabelledInterface> interfaces = measured();
        try (Progress progress = new Progress("Study", 100)) {
          Study.Listener listener = (done, total) -> progress.stepTo(100L * done / total);
          study.run(
              interfaces,
              new Study.Settings(engine, splits, seed.value(), threads.count(), listener),
              folder);
        }
      }
      return failures == 0 ? 0 : 1;
    }
  }

  /** The study names its own files, so no input table may lie among them. */
  private void checkFolder() throws IOException {
    OutputOptions.checkFolder(folder);
    for (Path table : Stream.of(natives, decoys, models, pools).filter(Objects::nonNull).toList()) {
      Path real = table.toRealPath();
      if (Files.exists(folder)
          && folder.toRealPath().equals(Files.isDirectory(real) ? real : real.getParent())) {
        throw new UsageException("the output folder holds the input " + table + "; name another");
      }
    }
  }

  private Map<String, InterfaceSets> sources() throws IOException {
    Map<String, InterfaceSets> sources = new LinkedHashMap<>();
    if (natives != null) {
      sources.put("natives", InterfaceSets.natives(natives));
    }
    if (decoys != null) {
      sources.put(
          "decoys",
          InterfaceSets.decoys(
              Files.isDirectory(decoys) ? decoys.resolve("models.tsv") : decoys,
              perTarget,
              seed.value()));
    }
    if (models != null) {
      sources.put("models", InterfaceSets.models(models));
    }
    if (pools != null) {
      sources.put("pools", InterfaceSets.pools(pools));
    }
    for (String needed : measureOnly ? List.<String>of() : List.of("natives", "decoys")) {
      if (!sources.containsKey(needed) && !Files.exists(table(needed))) {
        throw new UsageException("--" + needed + " is needed, since there is no " + table(needed));
      }
    }
    return sources;
  }

  private int measure(Map<String, InterfaceSets> sources) throws IOException {
    Conservation conservation = Conservation.read(alignments);
    int failures = 0;
    for (Map.Entry<String, InterfaceSets> source : sources.entrySet()) {
      try (Progress progress =
          new Progress("Measuring " + source.getKey(), source.getValue().size())) {
        InterfaceSets.Measured measured =
            source.getValue().measure(conservation, threads.count(), progress::step);
        InterfaceTable.write(table(source.getKey()), measured.interfaces());
        failures += measured.failures();
      }
    }
    return failures;
  }

  private List<LabelledInterface> measured() throws IOException {
    List<LabelledInterface> interfaces = new ArrayList<>();
    for (String source : List.of("natives", "decoys", "models", "pools")) {
      if (Files.exists(table(source))) {
        interfaces.addAll(InterfaceTable.read(table(source)));
      }
    }
    return interfaces;
  }

  private Path table(String source) {
    return folder.resolve("interfaces-" + source + ".tsv");
  }
}
