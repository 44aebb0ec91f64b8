package bio.egg.train;

import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Calibration;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Embeddings;
import bio.egg.assess.internal.network.EnergyHead;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Network;
import bio.egg.assess.internal.network.Reading;
import bio.egg.core.Activation;
import bio.egg.core.Array;
import bio.egg.core.Engine;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.train.Epoch;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Backbone;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.Scaling;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trains models on one data set: fits the features on the training families' natives, caches the
 * graphs, trains the backbone and then the energy networks, and calibrates the intervals.
 */
public final class Training {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

  /** The most graphs on which the features' scaling is measured. */
  private static final int SCALING_SAMPLE = 1000;

  /**
   * Hears how training goes. A stage is {@code graphs}, {@code pretraining}, {@code backbone},
   * {@code embeddings} or an energy network.
   */
  public interface Listener {
    /** Called often, with the work done of the most that a stage can have. */
    default void onProgress(String stage, long done, long total) {}

    /** Called with a stage's learning curve whenever it grows, and when the stage ends. */
    default void onCurve(String stage, List<Epoch> curve) {}
  }

  /**
   * Where and how training runs. None of it changes the result on a given engine.
   *
   * @param engine what computes
   * @param threads for making graphs; with one, batches are not staged ahead either
   * @param cache a folder for graphs, which runs may share
   * @param checkpoints a folder for this run's checkpoints, from which it continues; or null
   * @param listener hears of progress
   */
  public record Workspace(
      Engine engine, int threads, Path cache, @Nullable Path checkpoints, Listener listener) {
    /** Returns a workspace on all processors, with no checkpoints. */
    public static Workspace of(Engine engine, Path cache) {
      return new Workspace(
          engine, Runtime.getRuntime().availableProcessors(), cache, null, new Listener() {});
    }
  }

  private final Workspace workspace;
  private final Recipe basis;
  private final Features features;
  private final GraphCache cache;
  private final Scaling scaling;
  private final List<Example> training;
  private final List<Example> validation;
  private final int failures;
  private final Map<Example, Sample> resident = new ConcurrentHashMap<>();
  private final AtomicLong residentBytes = new AtomicLong();
  private final @Nullable Member trained;

  private Training(
      Recipe recipe,
      @Nullable Member trained,
      DataSet data,
      Holdout holdout,
      Resources resources,
      Workspace workspace)
      throws IOException {
    this.workspace = workspace;
    this.trained = trained;
    Predicate<Example> heldOut = data.validation(holdout);
    List<Example> natives =
        data.examples().stream()
            .filter(
                data.inAnyFold(holdout)
                    .negate()
                    .and(example -> example.set().equals(Example.NATIVE)))
            .toList();
    features =
        trained != null
            ? trained.features().using(resources)
            : GraphCache.fitted(
                workspace.cache, Features.of(recipe.features()).using(resources), natives);
    basis = recipe.withFeatures(features.schema());
    List<Example> wanted =
        data.examples().stream().filter(example -> recipe.uses(example.set())).toList();
    // Before hours of work, refuse a missing label or a network that cannot be built.
    recipe.scores().forEach(score -> Example.labels(wanted, score));
    new Network(recipe.blueprint(), features).parameters();
    cache = new GraphCache(workspace.cache, features, recipe.localWeight() > 0);
    long files = wanted.stream().map(Example::file).distinct().count();
    AtomicLong done = new AtomicLong();
    List<Example> usable =
        cache.fill(
            wanted,
            workspace.threads,
            () -> workspace.listener.onProgress("graphs", done.incrementAndGet(), files));
    failures = wanted.size() - usable.size();
    training = usable.stream().filter(heldOut.negate()).toList();
    validation = usable.stream().filter(heldOut).toList();
    if (training.isEmpty()) {
      throw new InputException(Status.INVALID, "there are no training examples that can be read");
    }
    int sample = Math.min(SCALING_SAMPLE, training.size());
    scaling =
        trained != null
            ? trained.scaling()
            : Scaling.fit(
                () ->
                    IntStream.range(0, sample)
                        .mapToObj(
                            i ->
                                cache
                                    .load(training.get((int) ((long) i * training.size() / sample)))
                                    .graph())
                        .iterator(),
                features.nodeColumns().size(),
                features.edgeColumns().size());
  }

  /**
   * Makes the graphs for a recipe. An example that cannot be read is logged and left out.
   *
   * @param validationShare the share of families to hold out
   */
  public static Training prepare(
      Recipe recipe, DataSet data, double validationShare, Resources resources, Workspace workspace)
      throws IOException {
    return prepare(recipe, data, Holdout.of(validationShare), resources, workspace);
  }

  /** Makes the graphs for a recipe, with one of several folds held out. */
  public static Training prepare(
      Recipe recipe, DataSet data, Holdout holdout, Resources resources, Workspace workspace)
      throws IOException {
    return new Training(recipe, null, data, holdout, resources, workspace);
  }

  /** Prepares to train only energy networks, on the frozen backbone of a trained model. */
  public static Training onBackbone(
      Model model, DataSet data, double validationShare, Resources resources, Workspace workspace)
      throws IOException {
    return onBackbone(model, data, Holdout.of(validationShare), resources, workspace);
  }

  /** Prepares to train only energy networks, with one of several folds held out. */
  public static Training onBackbone(
      Model model, DataSet data, Holdout holdout, Resources resources, Workspace workspace)
      throws IOException {
    if (model.members().size() > 1) {
      throw new InputException(
          Status.INVALID,
          "the model is an ensemble of "
              + model.members().size()
              + " networks; give the file of one of them");
    }
    Member member = model.members().get(0);
    return new Training(Recipe.of(member), member, data, holdout, resources, workspace);
  }

  /** Returns the number of examples that could not be read. */
  public int failures() {
    return failures;
  }

  /** Returns the recipe that it was prepared for, with any set of blocks spelt out. */
  public Recipe recipe() {
    return basis;
  }

  String dataDigest() {
    return cache.digestOf(training) + cache.digestOf(validation);
  }

  /** Returns the training examples of one epoch, each as often as its set's repeats ask. */
  private List<Example> epoch(Map<String, Double> repeats) {
    SplittableRandom random = new SplittableRandom(0);
    List<Example> epoch = new ArrayList<>();
    for (Example example : training) {
      epoch.addAll(
          Collections.nCopies(
              (int) (repeats.getOrDefault(example.set(), 1.0) + random.nextDouble()), example));
    }
    return epoch;
  }

  /** Keeps samples in memory until they fill a third of the heap; the rest are read each time. */
  private Sample load(Example example) {
    Sample sample = resident.get(example);
    if (sample == null) {
      Sample stored = cache.load(example);
      sample = new Sample(scaling.apply(stored.graph()), stored.labels());
      if (residentBytes.addAndGet(sample.bytes()) < Runtime.getRuntime().maxMemory() / 3) {
        resident.put(example, sample);
      }
    }
    return sample;
  }

  /** Trains a recipe: {@link #recipe()}, or that with other networks and settings. */
  public Model run(Recipe recipe) throws IOException {
    return run(recipe, Map.of());
  }

  /**
   * As {@link #run(Recipe)}, with the backbone starting from these weights unless there are none.
   */
  public Model run(Recipe recipe, Map<String, Array> start) throws IOException {
    if (!recipe.features().equals(basis.features())
        || (trained != null && !recipe.architecture().equals(basis.architecture()))) {
      throw new IllegalArgumentException(
          "the recipe has other features, or another frozen backbone, than training was prepared for");
    }
    Network network = new Network(recipe.blueprint(), features);
    List<Example> epoch = epoch(recipe.repeats());
    List<Example> named =
        validation.stream()
            .filter(example -> recipe.calibrationSets().contains(example.set()))
            .toList();
    List<Example> judges = named.isEmpty() ? validation : named;
    String subject =
        Json.write(recipe.withSettings(TrainingSettings.DEFAULT).withEnergy(null)) + dataDigest();
    Map<String, Array> given = trained != null ? trained.backboneWeights() : start;
    try (Weights weights =
        given.isEmpty()
            ? Weights.random(workspace.engine, network.parameters(), recipe.settings().seed())
            : Weights.of(workspace.engine, network.parameters(), given)) {
      Recipe.Pretraining first = recipe.pretraining();
      if (trained == null && first != null) {
        train(
            "pretraining",
            first.settings(),
            subject,
            weights,
            new Supervision(network, recipe).objective(epoch(first.repeats()), this::load),
            new Supervision(network, recipe).objective(List.of(), this::load));
      }
      if (trained == null) {
        train(
            "backbone",
            recipe.settings(),
            subject,
            weights,
            new Supervision(network, recipe).objective(epoch, this::load),
            new Supervision(network, recipe).objective(judges, this::load));
      }
      Map<Example, Frozen> frozen =
          freeze(
              network,
              weights,
              Stream.concat(epoch.stream(), validation.stream()).distinct().toList(),
              recipe.settings().batchSize());
      Embeddings embeddings =
          Embeddings.of(epoch.stream().map(example -> of(frozen, example).embedding).toList());
      Map<Score, Map<String, Array>> energies = new EnumMap<>(Score.class);
      Map<Score, Calibration> calibrations = new EnumMap<>(Score.class);
      List<Provenance.Accuracy> accuracy = new ArrayList<>();
      for (Score score : recipe.scores()) {
        Map<Example, Reading> readings = new HashMap<>();
        EnergyRecipe energy = recipe.energy();
        if (energy == null) {
          validation.forEach(
              example ->
                  readings.put(
                      example,
                      new Reading(
                          Activation.SIGMOID.value(
                              of(frozen, example).logits[recipe.scores().indexOf(score)]),
                          null)));
        } else {
          Function<Example, float[]> input =
              example -> embeddings.scaled(of(frozen, example).embedding);
          try (EnergyHead head =
              new EnergyHead(
                  energy.steps(),
                  network.embeddingWidth(),
                  parameters ->
                      Weights.random(workspace.engine, parameters, energy.settings().seed()))) {
            Function<List<Example>, Objective> objective =
                examples ->
                    energy
                        .loss()
                        .on(
                            head.network(),
                            examples.stream().map(input).toList(),
                            Example.labels(examples, score));
            train(
                "energy-" + score.column(),
                energy.settings(),
                subject + Json.write(recipe),
                head.weights(),
                objective.apply(epoch),
                objective.apply(judges));
            validation.forEach(
                example ->
                    readings.put(example, head.read(input.apply(example), recipe.summary())));
            energies.put(score, head.weights().toArrays());
          }
        }
        Calibration calibration =
            Calibration.of(
                judges.stream()
                    .mapToDouble(
                        example ->
                            Calibration.surprise(of(readings, example), example.score(score)))
                    .toArray(),
                energy != null);
        calibrations.put(score, calibration);
        accuracy.addAll(
            measure(
                score,
                judges,
                example ->
                    calibration.estimate(
                        of(readings, example), embeddings.doubt(of(frozen, example).embedding))));
      }
      String platform =
          workspace.engine.description()
              + "; Java "
              + Runtime.version().feature()
              + " on "
              + System.getProperty("os.arch");
      Provenance provenance =
          new Provenance(
              cache.digestOf(training), training.size(), validation.size(), platform, accuracy);
      return Model.of(
          Member.of(
              new Member.Description(
                  Json.tree(recipe), embeddings, calibrations, Json.tree(provenance)),
              features,
              scaling,
              weights.toArrays(),
              energies));
    }
  }

  private static <T> T of(Map<Example, T> values, Example example) {
    return Objects.requireNonNull(values.get(example));
  }

  private void train(
      String stage,
      TrainingSettings settings,
      String subject,
      Weights weights,
      Objective examples,
      Objective judges)
      throws IOException {
    Trainer.Listener listener =
        new Trainer.Listener() {
          @Override
          public void onStep(long done, long total) {
            workspace.listener.onProgress(stage, done, total);
          }

          @Override
          public void onEpoch(List<Epoch> curve) {
            workspace.listener.onCurve(stage, curve);
          }
        };
    Path folder = workspace.checkpoints;
    Trainer.Checkpoints checkpoints =
        folder == null
            ? null
            : new Trainer.Checkpoints(
                folder.resolve(stage + ".checkpoint"), subject, CHECKPOINT_INTERVAL);
    listener.onEpoch(
        new Trainer(
                settings,
                checkpoints,
                listener,
                workspace.threads == 1 ? Runnable::run : ForkJoinPool.commonPool())
            .train(weights, examples, judges));
  }

  /** What the frozen backbone makes of an example. */
  private static final class Frozen {
    final float[] embedding;
    final float[] logits;

    Frozen(float[] embedding, float[] logits) {
      this.embedding = embedding;
      this.logits = logits;
    }
  }

  private Map<Example, Frozen> freeze(
      Network network, Weights weights, List<Example> all, int batchSize) {
    Map<Example, Frozen> frozen = new HashMap<>();
    for (int from = 0; from < all.size(); from += batchSize) {
      List<Example> batch = all.subList(from, Math.min(all.size(), from + batchSize));
      try (Tape tape = Tape.inference(weights)) {
        Backbone.Output output =
            network.apply(
                GraphBatch.of(tape, batch.stream().map(example -> load(example).graph()).toList()));
        for (int i = 0; i < batch.size(); i++) {
          frozen.put(
              batch.get(i),
              new Frozen(
                  output.embedding().rows(i, 1).toArray(), output.logits().rows(i, 1).toArray()));
        }
      }
      workspace.listener.onProgress("embeddings", from + (long) batch.size(), all.size());
    }
    return frozen;
  }

  private List<Provenance.Accuracy> measure(
      Score score, List<Example> judges, Function<Example, Distribution> estimates) {
    Map<String, List<Example>> sets = new LinkedHashMap<>();
    if (!judges.isEmpty()) {
      sets.put("calibration", judges);
    }
    sets.putAll(
        validation.stream()
            .filter(example -> !example.set().isEmpty())
            .collect(Collectors.groupingBy(Example::set, TreeMap::new, Collectors.toList())));
    return sets.entrySet().stream()
        .map(set -> Provenance.Accuracy.of(set.getKey(), score, set.getValue(), estimates))
        .toList();
  }
}
