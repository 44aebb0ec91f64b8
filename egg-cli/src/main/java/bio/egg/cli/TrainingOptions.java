package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.structure.InputException;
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
          "A table with file, and tm_score, qs_best or both; optionally target, family, set and reference. One from 'egg compare' will do. May be repeated.")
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
      description = "The recipe (default: default); 'egg info --presets' lists them.")
  private @Nullable String preset;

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
      description = "The share of families to hold out (default: 0.2).")
  private @Nullable Double validation;

  @Option(
      names = "--folds",
      paramLabel = "N",
      description = "Set aside N such shares, for runs that are to make an ensemble (default: 1).")
  private int folds = 1;

  @Option(
      names = "--cross-validate",
      paramLabel = "N",
      description =
          "Instead of a share: deal the families into N folds, train a network without each, and join them.")
  private @Nullable Integer crossValidate;

  @Option(
      names = "--fold",
      paramLabel = "K",
      description =
          "Train only the network that holds out this fold (default: 1 with --folds, all with --cross-validate).")
  private @Nullable Integer fold;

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

  Engine openEngine() {
    return engine.open(threads.count());
  }

  @Nullable Model backbone() throws IOException {
    return backbone == null ? null : readModel(backbone);
  }

  /** Reads a model file, or the bundled model if it is named so. */
  static Model readModel(Path file) throws IOException {
    return file.toString().equals("bundled") ? Model.bundled() : Model.read(file);
  }

  boolean namesRecipe() {
    return preset != null || config != null;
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

  DataSet data() throws IOException {
    return DataSet.reader().labels(labels).folder(folder).natives(natives).read();
  }

  /** Sets up training for networks that read these blocks. */
  Training training(DataSet data, List<String> needed, Engine opened, Path defaultCache)
      throws IOException {
    return Training.on(data)
        .holdout(UsageException.checking(this::holdout))
        .engine(opened)
        .threads(threads.count())
        .cache(cache == null ? defaultCache : cache)
        .resources(statistics.addTo(resourceOptions.load(needed, opened)));
  }

  private Holdout holdout() {
    if (crossValidate == null) {
      return Holdout.shares(Objects.requireNonNullElse(validation, 0.2), folds)
          .onlyFold(Objects.requireNonNullElse(fold, 1));
    }
    if (validation != null || folds != 1) {
      throw new UsageException("--cross-validate takes the place of --validation and --folds");
    }
    Holdout all = Holdout.crossValidation(crossValidate);
    return fold == null ? all : all.onlyFold(fold);
  }

  /** Returns the recipe that the options name. */
  Recipe recipe() throws IOException {
    Recipe named =
        UsageException.checking(
            () -> Presets.named(Objects.requireNonNullElse(preset, Presets.DEFAULT)));
    try {
      return adjusted(config == null ? named : Presets.read(config, named));
    } catch (InputException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns a recipe with the options' changes, and any set of blocks spelt out. */
  Recipe adjusted(Recipe recipe) {
    return UsageException.checking(
        () ->
            recipe
                .withBlocks(blocks.isEmpty() ? recipe.features().blocks() : blocks)
                .withAllSettings(
                    settings ->
                        settings
                            .withEpochs(Objects.requireNonNullElse(epochs, settings.epochs()))
                            .withBatchSize(
                                Objects.requireNonNullElse(batchSize, settings.batchSize()))
                            .withLearningRate(
                                Objects.requireNonNullElse(learningRate, settings.learningRate()))
                            .withPatience(Objects.requireNonNullElse(patience, settings.patience()))
                            .withSeed(Objects.requireNonNullElse(seed, settings.seed()))));
  }
}
