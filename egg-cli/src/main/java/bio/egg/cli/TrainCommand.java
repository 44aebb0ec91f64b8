package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.core.Array;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.graph.AuthorsBackbone;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg train}. */
@Command(
    name = "train",
    description =
        "Trains a model on labelled structures, and prints its accuracy on held-out families.",
    footer = {
      "%nBeside the model it writes FILE.curve.tsv, and until it ends the folder FILE.work.",
      "%nExamples:",
      "  egg train --labels decoys/models.tsv --natives natives/ -o mine.safetensors",
      "  egg train pool/ --labels labels.csv --preset qs-ebm-metalayer -o qs.safetensors",
      "  egg train --labels decoys/models.tsv --natives natives/ -o mine.safetensors --resume"
    })
final class TrainCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The model file to write.")
  private Path output = Path.of("");

  @Option(names = "--resume", description = "Continue a run that was stopped.")
  private boolean resume;

  @Option(
      names = "--weights",
      paramLabel = "FILE",
      description = "Start from the EGG authors' weights for their --config, as safetensors.")
  private @Nullable Path weights;

  @Mixin private TrainingOptions options = new TrainingOptions();

  @Override
  public Integer call() throws IOException {
    Path work = Path.of(output + ".work");
    Path checkpoints = work.resolve("checkpoints");
    Path curve = Path.of(output + ".curve.tsv");
    for (Path written : List.of(output, curve)) {
      OutputOptions.checkTarget(
          written, Stream.concat(options.inputs().stream(), Stream.ofNullable(weights)).toList());
    }
    if (!resume && Files.exists(checkpoints)) {
      throw new UsageException(
          work + " holds an unfinished run; add --resume, or delete that folder to start again");
    }
    Map<String, Array> start = startingWeights();
    try (Engine engine = options.openEngine();
        TrainingProgress progress = new TrainingProgress(curve)) {
      TrainingOptions.Prepared prepared =
          options.prepare(engine, work.resolve("graphs"), checkpoints, progress);
      Model model = prepared.training().run(prepared.recipe(), start);
      model.write(output);
      removeWork(work);
      new OutputOptions()
          .write(
              InfoCommand.ACCURACY_COLUMNS,
              List.of(),
              table -> InfoCommand.writeAccuracy(model.members().get(0), table));
      return prepared.training().failures() == 0 ? 0 : 1;
    }
  }

  private Map<String, Array> startingWeights() throws IOException {
    Path config = options.config();
    if (weights == null) {
      return Map.of();
    }
    if (config == null || options.hasBackbone()) {
      throw new UsageException(
          "--weights needs the authors' --config of a backbone, and no --backbone");
    }
    try (Safetensors file = Safetensors.open(weights)) {
      return new AuthorsBackbone(Json.read(Files.readAllBytes(config), JsonNode.class))
          .rename(file.arrays());
    }
  }

  /** Removes what this command put there, and nothing that a user may have added. */
  private static void removeWork(Path work) throws IOException {
    for (Path folder : List.of(work.resolve("checkpoints"), work.resolve("graphs"))) {
      if (Files.exists(folder)) {
        PathUtils.deleteDirectory(folder);
      }
    }
    if (Files.isDirectory(work) && PathUtils.isEmptyDirectory(work)) {
      Files.delete(work);
    }
  }
}
