package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.core.train.TrainingSettings;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.Resources;
import bio.egg.train.DataSet;
import bio.egg.train.Holdout;
import bio.egg.train.Presets;
import bio.egg.train.Recipe;
import bio.egg.train.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code egg train} and {@code egg tune} share: the data, the recipe and the engine. */
final class TrainingOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "Where the models are, if not relative to their label table.")
  private @Nullable Path folder;

  @Option(
      names = "--labels",
      required = true,
      paramLabel = "TABLE",
      description =
          "A table with file, and tm_score, qs_best or both; optionally target, family, set and reference. May be repeated.")
  private List<Path> labels = new ArrayList<>();

  @Option(
      names = "--natives",
      paramLabel = "PATH",
      description =
          "Experimental structures, as a folder or a table. They are examples that score 1, references for local labels, and the source of fitted potentials.")
  private @Nullable Path natives;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "The recipe (default: ${DEFAULT-VALUE}); 'egg info --presets' lists them.")
  private String preset = Presets.DEFAULT;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "A recipe as JSON, as 'egg info --preset' prints it, or one of the EGG authors' config.json files.")
  private @Nullable Path config;

  @Option(
      names = "--blocks",
      split = ",",
      paramLabel = "NAME",
      description = "Feature blocks to use instead of the recipe's.")
  private List<String> blocks = new ArrayList<>();

  @Option(
      names = "--backbone",
      paramLabel = "FILE",
      description = "Keep this model's backbone, and train only energy networks.")
  private @Nullable Path backbone;

  @Option(names = "--epochs", paramLabel = "N", description = "The most epochs for each network.")
  private @Nullable Integer epochs;

  @Option(names = "--batch-size", paramLabel = "N", description = "Examples in a batch.")
  private @Nullable Integer batchSize;

  @Option(
      names = "--learning-rate",
      paramLabel = "X",
      description = "The learning rate of each network.")
  private @Nullable Double learningRate;

  @Option(
      names = "--patience",
      paramLabel = "N",
      description =
          "Stop after so many epochs with no better validation loss; -1 keeps the last epoch instead of the best.")
  private @Nullable Integer patience;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of the random numbers (default: the recipe's, 1).")
  private @Nullable Long seed;

  @Option(
      names = "--validation",
      paramLabel = "SHARE",
      description = "The share of families to hold out (default: ${DEFAULT-VALUE}).")
  private double validation = 0.2;

  @Option(
      names = "--folds",
      paramLabel = "N",
      description = "Set aside N such shares, for runs that are to make an ensemble (default: 1).")
  private int folds = 1;

  @Option(
      names = "--fold",
      paramLabel = "K",
      description = "Which of them this run holds out (default: 1).")
  private int fold = 1;

  @Option(
      names = "--cache",
      paramLabel = "FOLDER",
      description =
          "Keep graphs here, for later runs too (default: beside the output, until the run ends).")
  private @Nullable Path cache;

  @Mixin private ThreadsOption threads = new ThreadsOption();
  @Mixin private EngineOption engine = new EngineOption();
  @Mixin private ResourceOptions resourceOptions = new ResourceOptions();

  @Mixin
  private ResourceOptions.StatisticsOption statistics = new ResourceOptions.StatisticsOption();

  /** The data's graphs, and the recipe to run on them. */
  record Prepared(Training training, Recipe recipe) {}

  Engine openEngine() {
    return engine.open(threads.count());
  }

  boolean hasBackbone() {
    return backbone != null;
  }

  @Nullable Path config() {
    return config;
  }

  /** Returns the files that no output may replace. */
  List<Path> inputs() throws IOException {
    return Stream.concat(
            labels.stream(),
            Stream.of(resourceOptions.filesAnd(natives, config, backbone, statistics.file())))
        .toList();
  }

  Prepared prepare(
      Engine opened, Path defaultCache, @Nullable Path checkpoints, Training.Listener listener)
      throws IOException {
    Recipe recipe = recipe();
    Holdout holdout = UsageException.checking(() -> new Holdout(validation, fold, folds));
    DataSet data = DataSet.read(labels, folder, natives);
    Training.Workspace workspace =
        new Training.Workspace(
            opened, threads.count(), cache == null ? defaultCache : cache, checkpoints, listener);
    Model trained = backbone == null ? null : Model.read(backbone);
    List<String> needed =
        trained == null ? Features.of(recipe.features()).schema().blocks() : trained.blocks();
    Resources resources = statistics.addTo(resourceOptions.load(needed, opened));
    if (trained == null) {
      Training training = Training.prepare(recipe, data, holdout, resources, workspace);
      return new Prepared(training, training.recipe());
    }
    Training training = Training.onBackbone(trained, data, holdout, resources, workspace);
    return new Prepared(
        training, training.recipe().withEnergy(recipe.energy()).withSummary(recipe.summary()));
  }

  /** Returns these settings with the options' changes. */
  TrainingSettings adjusted(TrainingSettings settings) {
    return settings
        .withEpochs(Objects.requireNonNullElse(epochs, settings.epochs()))
        .withBatchSize(Objects.requireNonNullElse(batchSize, settings.batchSize()))
        .withLearningRate(Objects.requireNonNullElse(learningRate, settings.learningRate()))
        .withPatience(Objects.requireNonNullElse(patience, settings.patience()))
        .withSeed(Objects.requireNonNullElse(seed, settings.seed()));
  }

  private Recipe recipe() throws IOException {
    try {
      if (!(validation >= 0 && validation < 1)) {
        throw new UsageException("--validation must be at least 0 and under 1");
      }
      Recipe recipe =
          config == null ? Presets.named(preset) : Presets.read(config, Presets.named(preset));
      if (!blocks.isEmpty()) {
        recipe =
            recipe.withFeatures(
                Features.of(new Features.Schema(recipe.features().edges(), blocks)).schema());
      }
      return recipe.withAllSettings(this::adjusted);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
