package bio.egg.train;

import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Member;
import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Epoch;
import bio.egg.graph.feature.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Trains models on one data set. It holds out families, fits the features on the others' natives,
 * makes the graphs, trains the backbone and then the energy networks, and calibrates the intervals.
 * An example that cannot be read is logged and left out.
 *
 * <pre>{@code
 * Training.on(DataSet.read(labels)).train(Presets.named("default")).model().write(file);
 * }</pre>
 *
 * <p>The methods that set an option change this object, and return it.
 */
public final class Training {
  /**
   * Hears how training goes. A stage is {@code graphs}, one of the recipe's, {@code embeddings} or
   * an energy network. Of several networks, each has its name and a slash before its stages.
   */
  public interface Listener {
    /** Called often, with the work done of the most that a stage can have. */
    default void onProgress(String stage, long done, long total) {}

    /** Called with a stage's learning curve whenever it grows, and when the stage ends. */
    default void onCurve(String stage, List<Epoch> curve) {}
  }

  /**
   * What training gave.
   *
   * @param accuracy figures on the held-out families, from the networks that held each one out
   * @param failures the number of examples that could not be read
   * @param warnings a sentence for each score on which the model is no better than a constant, or
   *     than the model that it started from
   */
  public record Result(Model model, List<Accuracy> accuracy, int failures, List<String> warnings) {
    /** Copies the lists. */
    public Result {
      accuracy = List.copyOf(accuracy);
      warnings = List.copyOf(warnings);
    }
  }

  private interface Work<T> {
    T on(TrainingRun run) throws IOException;
  }

  private final DataSet data;
  private Holdout holdout = Holdout.share(0.2);
  private Resources resources = Resources.NONE;
  private Engine engine = Engine.java();
  private int threads = Runtime.getRuntime().availableProcessors();
  private @Nullable Path cache;
  private @Nullable Path checkpoints;
  private Listener listener = new Listener() {};

  private Training(DataSet data) {
    this.data = data;
  }

  /** Starts with a fifth of the families held out, on the Java engine and all processors. */
  public static Training on(DataSet data) {
    return new Training(data);
  }

  /** Chooses the families for validation. */
  public Training holdout(Holdout value) {
    holdout = value;
    return this;
  }

  /** Gives the inputs that some feature blocks need besides the structure. */
  public Training resources(Resources value) {
    resources = value;
    return this;
  }

  /** Chooses what computes. The caller closes it. */
  public Training engine(Engine value) {
    engine = value;
    return this;
  }

  /** Sets the threads that make graphs. They do not change the result. */
  public Training threads(int value) {
    threads = value;
    return this;
  }

  /** Keeps graphs in a folder that runs may share, instead of in a temporary one. */
  public Training cache(Path folder) {
    cache = folder;
    return this;
  }

  /** Saves checkpoints in a folder, and continues from those that are there. */
  public Training checkpoints(Path folder) {
    checkpoints = folder;
    return this;
  }

  /** Reports progress. */
  public Training listener(Listener value) {
    listener = value;
    return this;
  }

  /** Trains a network for each fold. */
  public Result train(Recipe recipe) throws IOException {
    return train(recipe, Map.of());
  }

  /**
   * As {@link #train(Recipe)}, with the backbone starting from these weights unless there are none.
   */
  public Result train(Recipe recipe, Map<String, Array> weights) throws IOException {
    return run(
        run ->
            withWarnings(
                run.train(List.of(new TrainingRun.Plan(recipe, Start.of(weights)))), List.of()));
  }

  /**
   * Trains each of a model's networks a little further, for the scores that the data has. It needs
   * no natives.
   */
  public Result fineTune(Model start) throws IOException {
    return trainFrom(start, recipe -> Presets.fineTuning(recipe, data));
  }

  /**
   * Trains a network from each of a model's. It takes over the fitted features, and every weight
   * that has the same name and shape.
   *
   * @param change gives the new recipe from that network's own
   */
  public Result trainFrom(Model start, UnaryOperator<Recipe> change) throws IOException {
    List<TrainingRun.Plan> plans = plans(start, change, Start::continuing);
    return run(run -> withWarnings(run.train(plans), run.accuracyOf(start, plans.get(0).recipe())));
  }

  /**
   * Keeps the backbone of each of a model's networks, and trains a recipe's energy network on it.
   */
  public Result trainEnergies(Model backbones, Recipe recipe) throws IOException {
    return run(run -> withWarnings(run.train(energyPlans(backbones, recipe)), List.of()));
  }

  /**
   * Searches around a recipe, or continues the search in a folder, and returns the number of
   * examples that could not be read.
   *
   * @param base gives all that the space does not vary, such as the epochs, batch size and seed
   * @param backbones for {@link SearchSpace#ENERGY}, the model whose backbones are kept; otherwise
   *     null
   */
  public int tune(
      SearchSpace space, Recipe base, @Nullable Model backbones, int trials, Path folder)
      throws IOException {
    Function<Recipe, List<TrainingRun.Plan>> plans =
        recipe ->
            backbones == null
                ? List.of(new TrainingRun.Plan(recipe, Start.of(Map.of())))
                : energyPlans(backbones, recipe);
    return run(
        run -> {
          new Tuning(space, run, plans, base, folder).run(trials);
          return run.failures();
        });
  }

  private static List<TrainingRun.Plan> energyPlans(Model backbones, Recipe recipe) {
    return plans(
        backbones,
        own -> own.withEnergy(recipe.energy()).withSummary(recipe.summary()),
        Start::keeping);
  }

  private static List<TrainingRun.Plan> plans(
      Model model, UnaryOperator<Recipe> change, Function<Member, Start> start) {
    return model.members().stream()
        .map(member -> new TrainingRun.Plan(change.apply(Recipe.of(member)), start.apply(member)))
        .toList();
  }

  private <T> T run(Work<T> work) throws IOException {
    Path graphs = cache == null ? Files.createTempDirectory("egg-graphs") : cache;
    try {
      return work.on(
          new TrainingRun(
              data,
              holdout,
              resources,
              new Workspace(engine, threads, checkpoints, listener),
              graphs));
    } finally {
      if (cache == null) {
        PathUtils.deleteDirectory(graphs);
      }
    }
  }

  private static Result withWarnings(Result result, List<Accuracy> ofStart) {
    List<String> warnings = new ArrayList<>();
    for (Accuracy found : result.accuracy.stream().filter(Accuracy::isOverall).toList()) {
      BiConsumer<String, Double> compare =
          (rival, l1) -> {
            if (found.l1() >= l1) {
              warnings.add(
                  String.format(
                      Locale.ROOT,
                      "on the held-out families, the new model's %s is no better than %s: its mean error is %.3f, against %.3f",
                      found.score().column(),
                      rival,
                      found.l1(),
                      l1));
            }
          };
      ofStart.stream()
          .filter(before -> before.isOverall() && before.score() == found.score())
          .forEach(before -> compare.accept("that of the model it started from", before.l1()));
      compare.accept("a constant", found.constantL1());
    }
    if (result.accuracy.isEmpty()) {
      warnings.add(
          "no family was held out, so the new model's accuracy is unknown and its intervals are not calibrated");
    }
    return new Result(result.model, result.accuracy, result.failures, warnings);
  }
}
