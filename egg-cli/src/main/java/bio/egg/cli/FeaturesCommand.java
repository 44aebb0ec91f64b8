package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.assess.internal.jobs.GraphExport;
import bio.egg.core.Engine;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.FeatureBlock;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg features}. */
@Command(
    name = "features",
    description = {
      "Exports residue graphs and their features.",
      "Writes safetensors to --output. With no file, with --format, or to a name that ends in .tsv,"
          + " .csv, .txt or .json, writes a table."
    },
    footer = {
      "%nExamples:",
      "  egg features models/ --output graphs.safetensors",
      "  egg features model.pdb --blocks energy,mass",
      "  egg features model.pdb --blocks paper,esm --esm esm2_t12_35M/ -o g.safetensors"
    })
final class FeaturesCommand implements Callable<Integer> {
  /** What a table's row stands for. */
  enum Per {
    RESIDUE,
    EDGE
  }

  @Option(
      names = "--blocks",
      split = ",",
      paramLabel = "NAME",
      defaultValue = "paper",
      description = "Feature blocks, or sets of them (default: paper).")
  private List<String> blocks = new ArrayList<>();

  @Option(
      names = "--edges",
      paramLabel = "RULE",
      description = "paper (default): CB within 8 A; or interface: only near other chains.")
  private EdgeRule edges = EdgeRule.PAPER;

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "In a table, one row for each residue (default) or edge.")
  private Per per = Per.RESIDUE;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description =
          "The model whose fitted tables blocks such as 'pair-potential' use (default: the bundled model).")
  private @Nullable Path model;

  @Mixin private ResourceOptions resources = new ResourceOptions();

  @Mixin
  private ResourceOptions.StatisticsOption statistics = new ResourceOptions.StatisticsOption();

  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private BatchOptions batch = new BatchOptions();

  @Override
  public Integer call() throws IOException {
    Features named;
    try {
      named = Features.of(new Features.Schema(edges, blocks));
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    try (Engine engine = engineOption.open(batch.threads())) {
      Features features =
          withFittedTables(
              named.using(statistics.addTo(resources.load(named.schema().blocks(), engine))));
      List<Path> alsoRead = List.of(resources.filesAnd(statistics.file(), model));
      return wantsTable() ? writeTable(features, alsoRead) : writeGraphs(features, alsoRead);
    }
  }

  private Features withFittedTables(Features named) throws IOException {
    if (named.blocks().stream().noneMatch(FeatureBlock::needsFitting)) {
      if (model != null) {
        throw new UsageException(
            "--model is for blocks with fitted tables, such as 'pair-potential'");
      }
      return named;
    }
    Model source = model == null ? Model.bundled() : Model.read(model);
    return UsageException.checking(() -> GraphExport.fittedAs(source, named));
  }

  private boolean wantsTable() {
    OutputOptions output = batch.output();
    return !output.hasFormat("safetensors")
        && (output.hasFormat()
            || output
                .file()
                .map(file -> file.toString().matches("(?i)-|/dev/stdout|.*\\.(tsv|csv|txt|json)"))
                .orElse(true));
  }

  private int writeTable(Features features, List<Path> alsoRead) throws IOException {
    GraphExport export = new GraphExport(features);
    return batch.tabulate(
        per == Per.EDGE ? export.edgeColumns() : export.residueColumns(),
        file ->
            per == Per.EDGE
                ? export.edgeRows(Structures.read(file))
                : export.residueRows(Structures.read(file)),
        alsoRead.toArray(Path[]::new));
  }

  private int writeGraphs(Features features, List<Path> alsoRead) throws IOException {
    Path output =
        batch.output().file().orElseThrow(() -> new UsageException("safetensors need --output"));
    checkFile(output, batch.read(alsoRead.toArray(new Path[0])));
    GraphExport export = new GraphExport(features);
    return batch.run(
        batchOf -> {
          int failures =
              batchOf
                  .apply(batch.inputs())
                  .run(
                      file -> features.graph(Structures.read(file)),
                      (input, graph) -> export.add(input.name(), graph));
          if (!export.isEmpty()) {
            export.write(output);
          }
          return failures;
        });
  }

  /** Refuses an output that is an input, or that a new file may not replace, such as a device. */
  static void checkFile(Path output, List<Path> inputs) throws IOException {
    OutputOptions.checkTarget(output, inputs);
    if (Files.exists(output) && !Files.isRegularFile(output)) {
      throw new UsageException("the output " + output + " is not a regular file");
    }
  }
}
