package bio.egg.train;

import bio.egg.assess.internal.Version;
import bio.egg.assess.internal.network.Calibration;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Embeddings;
import bio.egg.assess.internal.network.EnergyHead;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Network;
import bio.egg.assess.internal.network.Reading;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Objective;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Backbone;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.Scaling;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains one network on one fold: the backbone by stages, then energy networks, then the
 * calibration.
 */
final class NetworkTraining {
  /** The most graphs on which the features' scaling is measured. */
  private static final int SCALING_SAMPLE = 1000;

  /** A network, and what it estimates for each validation example. */
  record Trained(Member member, Map<Score, Map<Example, Distribution>> estimates) {}

  /** What the trained backbone makes of an example. */
  private record Output(Array embedding, Array logits) {}

  private final Workspace workspace;
  private final GraphCache graphs;
  private final Recipe recipe;
  private final Start start;
  private final Set<String> heldOut;
  private final List<Example> training;
  private final List<Example> validation;
  private final List<Example> calibrating;
  private final Scaling scaling;
  private final String subject;

  NetworkTraining(
      Workspace workspace,
      GraphCache graphs,
      List<Example> usable,
      Set<String> heldOut,
      Recipe recipe,
      Start start)
      throws InputException {
    this.workspace = workspace;
    this.graphs = graphs;
    this.recipe = recipe;
    this.start = start;
    this.heldOut = heldOut;
    training = usable.stream().filter(example -> example.isOutside(heldOut)).toList();
    validation = usable.stream().filter(example -> example.isWithin(heldOut)).toList();
    calibrating = recipe.calibrating(validation);
    for (Stage stage : recipe.stages()) {
      if (new Mix(training, stage).size() == 0) {
        throw new InputException(
            Status.INVALID,
            training.isEmpty()
                ? "there are no training examples that can be read"
                : "the stage '" + stage.name() + "' repeats every training example 0 times");
      }
    }
    scaling = start.withFeaturesOf(recipe).map(Member::scaling).orElseGet(this::measureScaling);
    // A checkpoint holds its own settings beside the subject, and names them if they differ.
    List<Stage> stages = new ArrayList<>(recipe.stages());
    stages.set(stages.size() - 1, recipe.lastStage().withSettings(TrainingSettings.DEFAULT));
    subject =
        Json.write(recipe.withStages(stages).withEnergy(null)) + dataDigest() + start.fingerprint();
  }

  String dataDigest() {
    return graphs.digestOf(training) + graphs.digestOf(validation);
  }

  private Scaling measureScaling() {
    int sample = Math.min(SCALING_SAMPLE, training.size());
    return Scaling.fit(
        () ->
            IntStream.range(0, sample)
                .mapToObj(
                    i ->
                        graphs
                            .load(training.get((int) ((long) i * training.size() / sample)))
                            .graph())
                .iterator(),
        graphs.features().nodeColumns().size(),
        graphs.features().edgeColumns().size());
  }

  private Sample load(Example example) {
    Sample stored = graphs.load(example);
    return new Sample(scaling.apply(stored.graph()), stored.labels());
  }

  private Network network(Parameters parameters) {
    return new Network(parameters, recipe.blueprint(), graphs.features());
  }

  Trained run() throws IOException {
    Map<String, Array> backbone = trainBackbone();
    List<Example> epoch = new Mix(training, recipe.lastStage()).fixedEpoch();
    Function<Example, Output> outputs =
        outputs(backbone, Stream.concat(epoch.stream(), validation.stream()).distinct().toList());
    Embeddings embeddings =
        start
            .withNetworksOf(recipe)
            .map(member -> member.description().embeddings())
            .orElseGet(
                () ->
                    Embeddings.of(
                        epoch.stream()
                            .map(example -> outputs.apply(example).embedding.floats())
                            .toList()));
    Function<Example, float[]> scaled =
        example -> embeddings.scaled(outputs.apply(example).embedding.floats());
    Map<Score, Map<String, Array>> energies = new EnumMap<>(Score.class);
    Map<Score, Calibration> calibrations = new EnumMap<>(Score.class);
    Map<Score, Map<Example, Distribution>> estimates = new EnumMap<>(Score.class);
    for (Score score : recipe.scores()) {
      Map<Example, Reading> readings = new LinkedHashMap<>();
      validation.forEach(
          example ->
              readings.put(
                  example,
                  Reading.ofLogit(
                      outputs.apply(example).logits.floats()[recipe.scores().indexOf(score)])));
      EnergyRecipe energy = recipe.energy();
      if (energy != null) {
        try (EnergyHead head =
            new EnergyHead(
                energy.steps(),
                embeddings.mean().size(),
                parameters -> firstEnergyWeights(energy, score, parameters))) {
          Function<List<Example>, Objective> objective =
              examples ->
                  energy
                      .loss()
                      .on(
                          head.network(),
                          examples.stream().map(scaled).toList(),
                          Example.labels(examples, score));
          workspace.train(
              "energy-" + score.column(),
              energy.settings(),
              subject + Json.write(recipe),
              head.weights(),
              objective.apply(epoch),
              objective.apply(calibrating));
          readings.replaceAll(
              (example, own) -> head.read(scaled.apply(example), own, recipe.summary()));
          energies.put(score, head.weights().toArrays());
        }
      }
      Calibration calibration =
          Calibration.of(
              calibrating.stream()
                  .mapToDouble(
                      example ->
                          Calibration.place(
                              Objects.requireNonNull(readings.get(example)), example.score(score)))
                  .toArray(),
              energy != null);
      calibrations.put(score, calibration);
      Map<Example, Distribution> calibrated = new LinkedHashMap<>();
      readings.forEach(
          (example, reading) ->
              calibrated.put(
                  example,
                  calibration.estimate(
                      reading, embeddings.novelty(outputs.apply(example).embedding.floats()))));
      estimates.put(score, calibrated);
    }
    Member.Description description =
        new Member.Description(
            Json.tree(recipe), embeddings, calibrations, Json.tree(provenance(estimates)));
    return new Trained(
        Member.of(description, graphs.features(), scaling, backbone, energies), estimates);
  }

  private Map<String, Array> trainBackbone() throws IOException {
    Map<String, Array> arrays;
    try (Weights random =
        Weights.random(
            workspace.engine(),
            network(new Parameters()).parameters(),
            recipe.lastStage().settings().seed())) {
      arrays = start.backbone(recipe, random.toArrays());
    }
    for (Stage stage : start.keepsBackbone() ? List.<Stage>of() : recipe.stages()) {
      Network network = network(Parameters.freezing(stage::freezes));
      Supervision loss = new Supervision(network, recipe, stage, this::load);
      try (Weights weights = Weights.of(workspace.engine(), network.parameters(), arrays)) {
        workspace.train(
            stage.name(),
            stage.settings(),
            subject,
            weights,
            loss.training(new Mix(training, stage)),
            loss.validation(stage.equals(recipe.lastStage()) ? calibrating : List.of()));
        arrays = weights.toArrays();
      }
    }
    return arrays;
  }

  private Weights firstEnergyWeights(EnergyRecipe energy, Score score, Parameters parameters) {
    return start
        .withNetworksOf(recipe)
        .map(member -> Weights.of(workspace.engine(), parameters, member.energyWeights(score)))
        .orElseGet(() -> Weights.random(workspace.engine(), parameters, energy.settings().seed()));
  }

  private Function<Example, Output> outputs(Map<String, Array> backbone, List<Example> all) {
    Network network = network(new Parameters());
    int batchSize = recipe.lastStage().settings().batchSize();
    Map<Example, Output> outputs = new HashMap<>();
    try (Weights weights = Weights.of(workspace.engine(), network.parameters(), backbone)) {
      for (int from = 0; from < all.size(); from += batchSize) {
        List<Example> batch = all.subList(from, Math.min(all.size(), from + batchSize));
        try (Tape tape = Tape.inference(weights)) {
          Backbone.Output output =
              network.apply(
                  GraphBatch.of(
                      tape, batch.stream().map(example -> load(example).graph()).toList()));
          for (int i = 0; i < batch.size(); i++) {
            outputs.put(
                batch.get(i),
                new Output(
                    Array.of(output.embedding().rows(i, 1).toArray()),
                    Array.of(output.logits().rows(i, 1).toArray())));
          }
        }
        workspace.listener().onProgress("embeddings", from + (long) batch.size(), all.size());
      }
    }
    return example -> Objects.requireNonNull(outputs.get(example));
  }

  private Provenance provenance(Map<Score, Map<Example, Distribution>> estimates) {
    String platform =
        workspace.engine().description()
            + "; Java "
            + Runtime.version().feature()
            + " on "
            + System.getProperty("os.arch");
    return new Provenance(
        graphs.digestOf(training),
        training.size(),
        validation.size(),
        platform,
        Accuracy.of(recipe, estimates),
        start.unseen(heldOut),
        Version.current());
  }
}
