package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.internal.AuthorsBackbone;
import bio.egg.train.Accuracy;
import bio.egg.train.DataSet;
import bio.egg.train.Presets;
import bio.egg.train.Recipe;
import bio.egg.train.Training;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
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
      "  egg train --labels decoys/models.tsv --from bundled -o tuned.safetensors",
      "  egg train pool/ --labels labels.csv --preset qs-ebm-metalayer -o qs.safetensors",
      "  egg train --labels decoys/models.tsv --natives natives/ -o mine.safetensors --resume"
    })
final class TrainCommand implements Callable<Integer> {
  private static final String CHECKPOINTS = "checkpoints";
  private static final String GRAPHS = "graphs";
  private static final String NOTHING = "nothing";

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

  @Option(
      names = "--from",
      paramLabel = "MODEL",
      description =
          "Fine-tune this model file, or 'bundled'. With --preset or --config, train that recipe from the weights that fit it.")
  private @Nullable Path from;

  @Option(
      names = "--ablate",
      description =
          "Also train without each feature block in turn, and print those accuracies too.")
  private boolean ablate;

  @Mixin private TrainingOptions options = new TrainingOptions();

  @Override
  public Integer call() throws IOException {
    Path work = Path.of(output + ".work");
    Path curve = Path.of(output + ".curve.tsv");
    for (Path written : List.of(output, curve)) {
      OutputOptions.checkTarget(
          written,
          Stream.concat(
                  options.inputs().stream(), Stream.of(weights, from).filter(Objects::nonNull))
              .toList());
    }
    Map<String, Training.Result> results;
    FolderLock lock = new FolderLock(work);
    try (lock;
        Engine engine = options.openEngine();
        TrainingProgress progress = new TrainingProgress(curve)) {
      if (!resume && Files.exists(work.resolve(CHECKPOINTS))) {
        throw new UsageException(
            work + " holds an unfinished run; add --resume, or delete that folder to start again");
      }
      results = train(engine, work, progress);
      // Only what this command put there is removed, and nothing that a user may have added.
      for (Path folder : List.of(work.resolve(CHECKPOINTS), work.resolve(GRAPHS))) {
        if (Files.exists(folder)) {
          PathUtils.deleteDirectory(folder);
        }
      }
    } finally {
      if (PathUtils.isEmptyDirectory(work)) {
        Files.delete(work);
      }
    }
    return report(results);
  }

  /**
   * Trains and writes the model. Returns its result, and any others, by the block that is left out.
   */
  private Map<String, Training.Result> train(Engine engine, Path work, TrainingProgress progress)
      throws IOException {
    Model backbone = options.backbone();
    if (Stream.of(backbone != null, from != null, weights != null, ablate)
            .filter(given -> given)
            .count()
        > 1) {
      throw new UsageException("give only one of --from, --backbone, --weights and --ablate");
    }
    Model start = from == null ? backbone : TrainingOptions.readModel(from);
    Recipe recipe = options.recipe();
    Map<String, Array> startingWeights = startingWeights();
    DataSet data = options.data();
    UnaryOperator<Recipe> change =
        own -> options.namesRecipe() ? recipe : options.adjusted(Presets.fineTuning(own, data));
    Stream<String> blocks =
        start == null
            ? recipe.features().blocks().stream()
            : Stream.concat(
                start.blocks().stream(),
                from == null
                    ? Stream.empty()
                    : change.apply(Recipe.of(start.members().get(0))).features().blocks().stream());
    Training training =
        options
            .training(data, blocks.distinct().toList(), engine, work.resolve(GRAPHS))
            .checkpoints(work.resolve(CHECKPOINTS))
            .listener(progress);
    Training.Result result =
        start == null
            ? training.train(recipe, startingWeights)
            : from == null
                ? training.trainEnergies(start, recipe)
                : training.trainFrom(start, change);
    result.model().write(output);
    Map<String, Training.Result> results = new LinkedHashMap<>(Map.of(NOTHING, result));
    for (String block : ablate ? recipe.features().blocks() : List.<String>of()) {
      progress.rename("without-" + block + "/");
      results.put(
          block,
          training
              .checkpoints(work.resolve(CHECKPOINTS).resolve("without-" + block))
              .train(
                  recipe.withBlocks(
                      recipe.features().blocks().stream()
                          .filter(other -> !other.equals(block))
                          .toList())));
    }
    return results;
  }

  private int report(Map<String, Training.Result> results) throws IOException {
    Training.Result result = Objects.requireNonNull(results.get(NOTHING));
    result.warnings().forEach(warning -> System.err.println("egg: warning: " + warning));
    new OutputOptions()
        .write(
            Stream.concat(
                    InfoCommand.ACCURACY_COLUMNS.stream(),
                    ablate ? Stream.of("without") : Stream.empty())
                .toList(),
            List.of(),
            table -> {
              for (Map.Entry<String, Training.Result> run : results.entrySet()) {
                for (Accuracy figures : run.getValue().accuracy()) {
                  Row row = InfoCommand.row(figures);
                  table.write(ablate ? row.put("without", run.getKey()) : row);
                }
              }
              return 0;
            });
    return result.failures() == 0 ? 0 : 1;
  }

  private Map<String, Array> startingWeights() throws IOException {
    Path config = options.config();
    if (weights == null) {
      return Map.of();
    }
    if (config == null) {
      throw new UsageException("--weights needs the authors' --config of a backbone");
    }
    JsonNode authors = Json.read(Files.readAllBytes(config), JsonNode.class);
    try (Safetensors file = Safetensors.open(weights)) {
      Map<String, Array> arrays = file.arrays();
      return UsageException.checking(() -> new AuthorsBackbone(authors).rename(arrays));
    }
  }
}
