package bio.egg.graph;

import bio.egg.core.Activation;
import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Linear;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * See {@link Layer.Transformer}. For a node i with neighbours j, in each head:
 *
 * <pre>
 * a(i, j) = softmax over j of q(i) . (k(j) + E e(j, i)) / sqrt(channels)
 * m(i)    = sum over j of a(i, j) (v(j) + E e(j, i))
 * out(i)  = b s(i) + (1 - b) m(i), with b = sigmoid(w . [m(i), s(i), m(i) - s(i)])
 * </pre>
 *
 * <p>E is applied to queries and to summed edges instead of to each edge, so nothing as large as
 * edges times width is ever stored.
 */
final class TransformerConv implements GraphLayer {
  private final Layer.Transformer shape;
  private final Widths outputs;

  /** Gives q, k, v and s side by side, so that the wide input is read once. */
  private final Linear projections;

  private final Parameter edge;
  private final @Nullable Parameter gate;

  TransformerConv(Parameters parameters, Widths inputs, Layer.Transformer shape) {
    this.shape = shape;
    int width = shape.heads() * shape.channels();
    outputs = new Widths(shape.concatenate() ? width : shape.channels(), inputs.edges());
    projections =
        new Linear(parameters.within("projections"), inputs.nodes(), 3 * width + outputs.nodes());
    edge = parameters.uniform("edge.weight", width, inputs.edges(), inputs.edges());
    gate =
        shape.gated()
            ? parameters.uniform("gate.weight", 1, 3 * outputs.nodes(), 3 * outputs.nodes())
            : null;
  }

  @Override
  public Widths outputs() {
    return outputs;
  }

  @Override
  public GraphBatch apply(GraphBatch graphs) {
    Tape tape = graphs.tape();
    Value edgeInEachHead = Ops.concatenate(Collections.nCopies(shape.heads(), graphs.edges()));
    Value projected = projections.apply(graphs.nodes());
    int each = shape.heads() * shape.channels();
    Value attention =
        tape.scoped(
            () ->
                attention(
                    graphs,
                    edgeInEachHead,
                    projected.columns(0, each),
                    projected.columns(each, each)));
    Value messages =
        tape.scoped(
            () -> messages(graphs, edgeInEachHead, attention, projected.columns(2 * each, each)));
    Value own = projected.columns(3 * each, outputs.nodes());
    if (gate == null) {
      return graphs.with(Ops.add(List.of(Rows.of(messages), Rows.of(own))), graphs.edges());
    }
    int width = outputs.nodes();
    Value w = tape.parameter(gate);
    Value onDifference = w.columns(2 * width, width);
    Value share =
        messages
            .matmulTransposed(w.columns(0, width).plus(onDifference))
            .plus(own.matmulTransposed(w.columns(width, width).minus(onDifference)))
            .apply(Activation.SIGMOID);
    return graphs.with(Ops.mix(messages, own, share), graphs.edges());
  }

  private Value attention(GraphBatch graphs, Value edgeInEachHead, Value queries, Value keys) {
    Value edgeMap = graphs.tape().parameter(edge);
    Value edgeQueries = Ops.matmulByHead(queries, edgeMap, shape.heads(), false);
    Value scores =
        Ops.edgeDot(queries, graphs.target(), new Rows(keys, graphs.source()), shape.heads())
            .plus(
                Ops.edgeDot(edgeQueries, graphs.target(), Rows.of(edgeInEachHead), shape.heads()));
    return Ops.segmentSoftmax(scores.times(1 / Math.sqrt(shape.channels())), graphs.target())
        .dropout(shape.dropout());
  }

  private Value messages(GraphBatch graphs, Value edgeInEachHead, Value attention, Value values) {
    Value fromNodes = Ops.edgeSum(attention, new Rows(values, graphs.source()), graphs.target());
    Value fromEdges =
        Ops.matmulByHead(
            Ops.edgeSum(attention, Rows.of(edgeInEachHead), graphs.target()),
            graphs.tape().parameter(edge),
            shape.heads(),
            true);
    Value heads = Ops.add(List.of(Rows.of(fromNodes), Rows.of(fromEdges)));
    if (shape.concatenate()) {
      return heads;
    }
    return Ops.add(
            IntStream.range(0, shape.heads())
                .mapToObj(h -> Rows.of(heads.columns(h * shape.channels(), shape.channels())))
                .toList())
        .times(1.0 / shape.heads());
  }
}
