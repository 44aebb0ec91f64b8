package bio.egg.graph;

import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.internal.nn.Mlp;
import java.util.List;

/** See {@link Layer.Dense}. */
final class DenseLayer implements GraphLayer {
  private final Mlp nodes;
  private final Mlp edges;
  private final boolean hasEdgeSteps;

  DenseLayer(Parameters parameters, Widths inputs, Layer.Dense shape) {
    nodes = new Mlp(parameters.within("nodes"), inputs.nodes(), shape.nodes());
    edges = new Mlp(parameters.within("edges"), inputs.edges(), shape.edges());
    hasEdgeSteps = !shape.edges().isEmpty();
  }

  @Override
  public Widths outputs() {
    return new Widths(nodes.outputs(), edges.outputs());
  }

  @Override
  public GraphBatch apply(GraphBatch graphs) {
    return graphs.with(
        nodes.apply(List.of(Rows.of(graphs.nodes())), null, graphs.graphOfNode()),
        hasEdgeSteps
            ? edges.apply(List.of(Rows.of(graphs.edges())), null, graphs.graphOfEdge())
            : graphs.edges());
  }
}
