package bio.egg.graph;

import bio.egg.core.Activation;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Mlp;
import java.util.List;

/** Makes each graph one row, by global attention (Li et al. 2016). See {@link Architecture}. */
final class AttentionPooling {
  private final Mlp merge;
  private final Mlp gate;
  private final Mlp map;
  private final boolean poolContacts;
  private final int outputs;

  AttentionPooling(Parameters parameters, GraphLayer.Widths inputs, Architecture shape) {
    merge = new Mlp(parameters.within("merge"), inputs.edges() + inputs.nodes(), shape.merge());
    gate = new Mlp(parameters.within("gate"), merge.outputs(), shape.gate());
    map = new Mlp(parameters.within("map"), merge.outputs(), shape.map());
    if (map.outputs() % gate.outputs() != 0) {
      throw new IllegalArgumentException(
          "the gate's "
              + gate.outputs()
              + " heads cannot share the map's "
              + map.outputs()
              + " columns equally");
    }
    poolContacts = shape.poolContacts();
    outputs = map.outputs() + (poolContacts ? inputs.edges() + 1 : 0);
  }

  int outputs() {
    return outputs;
  }

  Value apply(GraphBatch graphs) {
    Index graphOfNode = graphs.graphOfNode();
    Value incoming =
        poolContacts
            ? weightedMean(graphs.edges(), graphs.strengths().rowSums(), graphs.target())
            : Ops.segmentMean(graphs.edges(), graphs.target());
    List<Rows> merged =
        List.of(
            Rows.of(
                merge.apply(
                    List.of(Rows.of(incoming), Rows.of(graphs.nodes())), null, graphOfNode)));
    Value attention = Ops.segmentSoftmax(gate.apply(merged, null, graphOfNode), graphOfNode);
    Value pooled =
        Ops.edgeSum(attention, Rows.of(map.apply(merged, null, graphOfNode)), graphOfNode);
    if (!poolContacts) {
      return pooled;
    }
    Value between = graphs.strengths().columns(Graph.BETWEEN, 1);
    Value size =
        Ops.segmentSum(between, graphs.graphOfEdge()).scale(0.01, 0.01).apply(Activation.LOG);
    return Ops.concatenate(
        List.of(pooled, weightedMean(graphs.edges(), between, graphs.graphOfEdge()), size));
  }

  /** The total weight counts as one more, so that the mean fades to 0 with its last edge. */
  private static Value weightedMean(Value edges, Value weights, Index into) {
    return Ops.edgeSum(weights, Rows.of(edges), into)
        .dividedBy(Ops.segmentSum(weights, into).scale(1, 1));
  }
}
