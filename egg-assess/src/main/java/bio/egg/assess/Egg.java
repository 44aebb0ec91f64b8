package bio.egg.assess;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.Resources;
import bio.egg.graph.feature.TooDenseException;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Estimates the accuracy of models of protein complexes. Immutable, so threads may share it.
 *
 * <pre>{@code
 * Assessment assessment = Egg.load().assess(Structures.read(path));
 * double qs = assessment.qsBest().value();
 * }</pre>
 */
public final class Egg {
  /** The total strength of edges between chains from which they count as touching in full. */
  private static final double TOUCHING = 8;

  /** From so many edges on, one network keeps all threads busy, and two would double the memory. */
  private static final int LARGE = 30_000;

  private final Model model;
  private final Features features;
  private final Network network;
  private final Weights weights;
  private final List<Egg> partners;
  private final Map<Score, EnergyHead> energies = new EnumMap<>(Score.class);

  private Egg(Model model, Engine engine, Resources resources) {
    this.model = model;
    partners =
        model.partners().stream().map(partner -> new Egg(partner, engine, resources)).toList();
    features = model.features().using(resources);
    network = new Network(model.recipe(), features);
    weights = Weights.of(engine, network.parameters(), model.backboneWeights());
    EnergyRecipe energy = model.recipe().energy();
    if (energy != null) {
      for (Score score : model.recipe().scores()) {
        energies.put(
            score,
            new EnergyHead(
                energy,
                network.embeddingWidth(),
                parameters -> Weights.of(engine, parameters, model.energyWeights(score))));
      }
    }
  }

  /** Loads the bundled model on the Java engine. */
  public static Egg load() {
    return of(Model.bundled(), Engine.java());
  }

  /** Loads a model file on the Java engine. */
  public static Egg load(Path modelFile) throws IOException {
    return of(Model.read(modelFile), Engine.java());
  }

  /** Puts a model on an engine, where it stays until the engine is closed. */
  public static Egg of(Model model, Engine engine) {
    return of(model, engine, Resources.NONE);
  }

  /** As {@link #of(Model, Engine)}, for a model whose features need more than the structure. */
  public static Egg of(Model model, Engine engine, Resources resources) {
    return new Egg(model, engine, resources);
  }

  /** Returns the model. */
  public Model model() {
    return model;
  }

  /**
   * Assesses a model of a complex. Chains that do not touch get a QS-best of 0.
   *
   * @throws UnscorableException if there is only one chain, or the atoms lie on top of each other
   */
  public Assessment assess(Structure structure) {
    Graph graph = graph(features, structure, weights.engine());
    List<Egg> members = Stream.concat(Stream.of(this), partners.stream()).toList();
    Assessment[] each = new Assessment[members.size()];
    IntConsumer member = i -> each[i] = members.get(i).assess(structure, graph);
    if (graph.edgeCount() < LARGE) {
      weights.engine().runAll(each.length, member);
    } else {
      IntStream.range(0, each.length).forEach(member);
    }
    return Assessment.mean(List.of(each));
  }

  private Assessment assess(Structure structure, Graph unscaled) {
    Graph graph = model.scaling().apply(unscaled);
    try (Tape tape = Tape.inference(weights)) {
      Backbone.Output output = network.apply(GraphBatch.of(tape, List.of(graph)));
      Network.Local local = network.local(output, Network.contacts(tape, List.of(graph)));
      float[] embedding = output.embedding().toArray();
      float[] logits = output.logits().toArray();
      Embeddings known = model.description().embeddings();
      List<Score> scores = model.recipe().scores();
      Map<Score, Estimate> estimates = new EnumMap<>(Score.class);
      model
          .description()
          .calibrations()
          .forEach(
              (score, calibration) -> {
                EnergyHead energy = energies.get(score);
                Reading reading =
                    energy == null
                        ? new Reading(Activation.SIGMOID.value(logits[scores.indexOf(score)]), null)
                        : energy.read(known.scaled(embedding), model.recipe().summary());
                estimates.put(score, calibration.estimate(reading, known.doubt(embedding)));
              });
      estimates.computeIfPresent(
          Score.QS_BEST, (score, estimate) -> asFarAsTheyTouch(estimate, graph));
      return new Assessment(
          estimates,
          local == null
              ? null
              : new LocalEstimates(
                  structure, graph, local.residues().toArray(), local.contacts().toArray()));
    }
  }

  /** Returns the backbone's embedding of a model of a complex. */
  public float[] embed(Structure structure) {
    try (Tape tape = Tape.inference(weights)) {
      return network
          .apply(
              GraphBatch.of(
                  tape,
                  List.of(model.scaling().apply(graph(features, structure, weights.engine())))))
          .embedding()
          .toArray();
    }
  }

  /** No contact can be right where there is none, so QS-best fades to 0 with the last few. */
  private static Estimate asFarAsTheyTouch(Estimate estimate, Graph graph) {
    double share =
        Math.min(
            1,
            IntStream.range(0, graph.edgeCount())
                    .mapToDouble(edge -> graph.strength(edge, Graph.BETWEEN))
                    .sum()
                / TOUCHING);
    return new Estimate(
        share * estimate.value(), probability -> share * estimate.quantile(probability));
  }

  static Graph graph(Features features, Structure structure, Engine engine) {
    if (structure.chainCount() < 2) {
      throw new UnscorableException(
          "single_chain", "it has only one protein chain, and a complex needs two or more");
    }
    try {
      return features.graph(structure, engine);
    } catch (TooDenseException e) {
      throw new UnscorableException("too_dense", String.valueOf(e.getMessage()));
    }
  }
}
