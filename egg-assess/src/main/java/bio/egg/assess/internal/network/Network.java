package bio.egg.assess.internal.network;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.nn.Step;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.feature.Features;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A backbone with its heads for residues and contacts, built for its features' widths. */
public final class Network {
  private final Parameters parameters;

  private final Backbone backbone;
  private final @Nullable Mlp residueHead;
  private final @Nullable Mlp contactHead;

  /** Logits: a row for each residue, and one for each edge between chains. */
  public record Local(Value residues, Value contacts) {}

  public Network(Parameters parameters, Blueprint blueprint, Features features) {
    this.parameters = parameters;
    backbone =
        new Backbone(
            parameters,
            blueprint.architecture(),
            features.nodeColumns().size(),
            features.edgeColumns().size());
    if (backbone.logitCount() != blueprint.scores().size()) {
      throw new IllegalArgumentException(
          "the head has "
              + backbone.logitCount()
              + " outputs for "
              + blueprint.scores().size()
              + " scores");
    }
    int nodes = backbone.nodeOutputs();
    int edges = backbone.edgeOutputs();
    int context = backbone.embeddingWidth();
    boolean local = blueprint.local();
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

  public Parameters parameters() {
    return parameters;
  }

  public Backbone.Output apply(GraphBatch batch) {
    return backbone.apply(batch);
  }

  /** Returns which edges of a batch of these graphs lie between chains. */
  public static Index contacts(Tape tape, List<Graph> graphs) {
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
  public @Nullable Local local(Backbone.Output output, Index contacts) {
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

  public int embeddingWidth() {
    return backbone.embeddingWidth();
  }
}
