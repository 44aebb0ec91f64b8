package bio.egg.graph;

import bio.egg.core.Parameters;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Mlp;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A graph network: layers, attention pooling to an embedding, and a head that gives logits. It
 * holds no numbers; those are the {@code Weights} of the tape that it runs on.
 */
public final class Backbone {
  private final GraphLayer.Widths inputs;
  private final GraphLayer.Widths outputs;
  private final List<GraphLayer> layers = new ArrayList<>();
  private final AttentionPooling pooling;
  private final Mlp head;

  /**
   * What a backbone makes of a batch.
   *
   * @param graphs the nodes and edges after the last layer; after a final TopK pooling, each node's
   *     edges may be merged into their mean
   * @param embedding a row for each graph
   * @param logits a row for each graph
   */
  public record Output(GraphBatch graphs, Value embedding, Value logits) {}

  /** Builds the network for features of these widths, and declares its parameters. */
  public Backbone(Parameters parameters, Architecture architecture, int nodeWidth, int edgeWidth) {
    inputs = new GraphLayer.Widths(nodeWidth, edgeWidth);
    GraphLayer.Widths widths = inputs;
    for (Layer layer : architecture.layers()) {
      boolean onlyMeansNeeded =
          layers.size() == architecture.layers().size() - 1 && !architecture.poolContacts();
      GraphLayer built =
          build(parameters.within("layers." + layers.size()), widths, layer, onlyMeansNeeded);
      layers.add(built);
      widths = built.outputs();
    }
    outputs = widths;
    pooling = new AttentionPooling(parameters, widths, architecture);
    head = new Mlp(parameters.within("head"), pooling.outputs(), architecture.head());
  }

  private static GraphLayer build(
      Parameters parameters, GraphLayer.Widths inputs, Layer layer, boolean onlyMeansNeeded) {
    if (layer instanceof Layer.Dense dense) {
      return new DenseLayer(parameters, inputs, dense);
    }
    if (layer instanceof Layer.Meta meta) {
      return new MetaLayer(parameters, inputs, meta);
    }
    if (layer instanceof Layer.Transformer transformer) {
      return new TransformerConv(parameters, inputs, transformer);
    }
    if (layer instanceof Layer.TopK topK) {
      return new TopKPooling(parameters, inputs, topK, onlyMeansNeeded);
    }
    if (layer instanceof Layer.Custom custom) {
      return ServiceLoader.load(GraphLayer.Factory.class).stream()
          .map(ServiceLoader.Provider::get)
          .filter(factory -> factory.name().equals(custom.name()))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "there is no layer named '"
                          + custom.name()
                          + "'; put the library that has it on the class path"))
          .build(parameters, inputs, custom.options());
    }
    return new ResidualLayer(parameters, inputs, (Layer.Residual) layer);
  }

  /** Returns the width of a node after the last layer. */
  public int nodeOutputs() {
    return outputs.nodes();
  }

  /** Returns the width of an edge after the last layer. */
  public int edgeOutputs() {
    return outputs.edges();
  }

  /** Returns the width of the embedding. */
  public int embeddingWidth() {
    return pooling.outputs();
  }

  /** Returns the number of logits for each graph. */
  public int logitCount() {
    return head.outputs();
  }

  /** Runs the network. */
  public Output apply(GraphBatch batch) {
    if (batch.nodes().columns() != inputs.nodes() || batch.edges().columns() != inputs.edges()) {
      throw new IllegalArgumentException(
          "the network takes "
              + inputs.nodes()
              + " node and "
              + inputs.edges()
              + " edge features, not "
              + batch.nodes().columns()
              + " and "
              + batch.edges().columns());
    }
    GraphBatch graphs = batch;
    for (GraphLayer layer : layers) {
      GraphBatch before = graphs;
      graphs =
          batch
              .tape()
              .scoped(
                  () -> layer.apply(before),
                  after -> List.of(after.nodes(), after.edges(), after.strengths()));
    }
    Value embedding = pooling.apply(graphs);
    return new Output(graphs, embedding, head.apply(embedding));
  }
}
