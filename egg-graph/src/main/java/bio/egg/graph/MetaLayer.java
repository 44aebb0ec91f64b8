package bio.egg.graph;

import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Mlp;
import java.util.List;

/** See {@link Layer.Meta}. The first map of each edge network is done once per node. */
final class MetaLayer implements GraphLayer {
  private final Mlp edge;
  private final Mlp message;
  private final Mlp update;

  MetaLayer(Parameters parameters, Widths inputs, Layer.Meta shape) {
    edge = new Mlp(parameters.within("edge"), 2 * inputs.nodes() + inputs.edges(), shape.edge());
    message =
        new Mlp(parameters.within("message"), inputs.nodes() + edge.outputs(), shape.message());
    update =
        new Mlp(parameters.within("update"), inputs.nodes() + message.outputs(), shape.update());
  }

  @Override
  public Widths outputs() {
    return new Widths(update.outputs(), edge.outputs());
  }

  @Override
  public GraphBatch apply(GraphBatch graphs) {
    Value x = graphs.nodes();
    Rows sources = new Rows(x, graphs.source());
    Value edges =
        edge.apply(
            List.of(sources, new Rows(x, graphs.target()), Rows.of(graphs.edges())),
            null,
            graphs.graphOfEdge());
    Value messages = message.apply(List.of(sources, Rows.of(edges)), null, graphs.graphOfEdge());
    Value received = Ops.segmentMean(messages, graphs.target());
    return graphs.with(
        update.apply(List.of(Rows.of(x), Rows.of(received)), null, graphs.graphOfNode()), edges);
  }
}
