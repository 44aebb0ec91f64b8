package bio.egg.assess;

import bio.egg.core.Activation;
import bio.egg.core.Array;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.nn.Losses;
import bio.egg.core.nn.Mlp;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Objective;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.feature.Features;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A recipe's backbone with its heads for residues and contacts, built for its features' widths. */
final class Network {
  private final Parameters parameters = new Parameters();
  private final Recipe recipe;
  private final Backbone backbone;
  private final @Nullable Mlp residueHead;
  private final @Nullable Mlp contactHead;

  /** Logits: a row for each residue, and one for each edge between chains. */
  record Local(Value residues, Value contacts) {}

  Network(Recipe recipe, Features features) {
    this.recipe = recipe;
    backbone =
        new Backbone(
            parameters,
            recipe.architecture(),
            features.nodeColumns().size(),
            features.edgeColumns().size());
    if (backbone.logitCount() != recipe.scores().size()) {
      throw new IllegalArgumentException(
          "the head has "
              + backbone.logitCount()
              + " outputs for "
              + recipe.scores().size()
              + " scores");
    }
    int nodes = backbone.nodeOutputs();
    int edges = backbone.edgeOutputs();
    int context = backbone.embeddingWidth();
    boolean local = recipe.localWeight() > 0;
    residueHead =
        local
            ? new Mlp(
                parameters.within("residue_head"),
                nodes + context,
                Step.perceptron(nodes, LocalLabels.PER_RESIDUE))
            : null;
    contactHead =
        local
            ? new Mlp(parameters.within("contact_head"), edges + context, Step.perceptron(edges, 1))
            : null;
  }

  Parameters parameters() {
    return parameters;
  }

  Backbone.Output apply(GraphBatch batch) {
    return backbone.apply(batch);
  }

  /** Returns which edges of a batch of these graphs lie between chains. */
  static Index contacts(Tape tape, List<Graph> graphs) {
    IntStream.Builder contacts = IntStream.builder();
    int first = 0;
    for (Graph graph : graphs) {
      for (int edge : LocalLabels.contacts(graph)) {
        contacts.add(first + edge);
      }
      first += graph.edgeCount();
    }
    return tape.index(contacts.build().toArray(), first);
  }

  /** Each head also sees its graph's embedding, since a pose is right or wrong as a whole. */
  @Nullable Local local(Backbone.Output output, Index contacts) {
    if (residueHead == null || contactHead == null) {
      return null;
    }
    GraphBatch graphs = output.graphs();
    Index graphOfContact =
        graphs
            .tape()
            .index(
                Arrays.stream(contacts.entries())
                    .map(edge -> graphs.graphOfEdge().entries()[edge])
                    .toArray(),
                graphs.size());
    return new Local(
        residueHead.apply(
            List.of(Rows.of(graphs.nodes()), new Rows(output.embedding(), graphs.graphOfNode())),
            null,
            null),
        contactHead.apply(
            List.of(
                Rows.of(Ops.gather(graphs.edges(), contacts)),
                new Rows(output.embedding(), graphOfContact)),
            null,
            null));
  }

  int embeddingWidth() {
    return backbone.embeddingWidth();
  }

  /** Returns the loss on labelled graphs, each of which {@code load} reads when it is needed. */
  Objective objective(List<Example> examples, Function<Example, Sample> load) {
    return new Objective() {
      @Override
      public int size() {
        return examples.size();
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] numbers) {
        List<Example> chosen = Arrays.stream(numbers).mapToObj(examples::get).toList();
        List<Sample> samples = chosen.stream().map(load).toList();
        List<Graph> graphs = samples.stream().map(Sample::graph).toList();
        GraphBatch batch = GraphBatch.of(tape, graphs);
        Index contacts = contacts(tape, graphs);
        return () -> loss(apply(batch), contacts, chosen, samples);
      }
    };
  }

  private Value loss(
      Backbone.Output output, Index contacts, List<Example> examples, List<Sample> samples) {
    List<Rows> terms = new ArrayList<>();
    for (int s = 0; s < recipe.scores().size(); s++) {
      Value logits = output.logits().columns(s, 1);
      float[] labels = Example.labels(examples, recipe.scores().get(s));
      terms.add(
          Rows.of(
              recipe.lossBins() == 0
                  ? Losses.crossEntropy(logits, labels)
                  : Losses.weightedL1(
                      logits.apply(Activation.SIGMOID), labels, recipe.lossBins())));
    }
    // Validation judges the global estimates alone.
    Local local = output.logits().tape().isTraining() ? local(output, contacts) : null;
    if (local != null) {
      float[] residues = joined(samples, LocalLabels::residues);
      for (int column = 0; column < LocalLabels.PER_RESIDUE; column++) {
        float[] labels = new float[local.residues.rows()];
        for (int row = 0; row < labels.length; row++) {
          labels[row] = residues[row * LocalLabels.PER_RESIDUE + column];
        }
        terms.add(
            Rows.of(
                Losses.crossEntropy(local.residues.columns(column, 1), labels)
                    .times(recipe.localWeight())));
      }
      terms.add(
          Rows.of(
              Losses.crossEntropy(local.contacts, joined(samples, LocalLabels::contacts))
                  .times(recipe.localWeight())));
    }
    return Ops.add(terms);
  }

  private static float[] joined(List<Sample> samples, Function<LocalLabels, Array> part) {
    return Array.join(samples.stream().map(Sample::labels).map(part).toList());
  }
}
