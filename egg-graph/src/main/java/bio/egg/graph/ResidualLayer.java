package bio.egg.graph;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.LayerNorm;
import bio.egg.core.internal.nn.Linear;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.nn.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * See {@link Layer.Residual}. With z the normalised nodes, each block does
 *
 * <pre>
 * h(j, i) = relu(W [z(j), z(i), e(j, i)])
 * x(i)   += update([z(i), sum of h within parts, sum of h between parts])
 * e      += h
 * </pre>
 *
 * <p>The whole change of a node is scaled by its edges' total strength, up to 1, so that the output
 * does not jump when a node gets its first edge.
 */
final class ResidualLayer implements GraphLayer {
  /** A node has about this many edges, so the sums start near the size of one message. */
  private static final double TYPICAL_EDGES = 4;

  private record Block(LayerNorm norm, Linear message, Mlp update) {}

  private final Widths widths;
  private final List<Block> blocks = new ArrayList<>();

  ResidualLayer(Parameters parameters, Widths inputs, Layer.Residual shape) {
    widths = inputs;
    List<Step> update =
        List.of(
            Step.dense(inputs.nodes()),
            Step.RELU,
            new Step.Dropout(shape.dropout()),
            Step.dense(inputs.nodes()));
    for (int i = 0; i < shape.blocks(); i++) {
      Parameters own = parameters.within(Integer.toString(i));
      blocks.add(
          new Block(
              new LayerNorm(own.within("norm"), inputs.nodes()),
              new Linear(
                  own.within("message"), 2 * inputs.nodes() + inputs.edges(), inputs.edges()),
              new Mlp(
                  own.within("update"), inputs.nodes() + Graph.CHANNELS * inputs.edges(), update)));
    }
  }

  @Override
  public Widths outputs() {
    return widths;
  }

  @Override
  public GraphBatch apply(GraphBatch graphs) {
    Tape tape = graphs.tape();
    BitSet linked = new BitSet();
    Arrays.stream(graphs.source().entries()).forEach(linked::set);
    Arrays.stream(graphs.target().entries()).forEach(linked::set);
    Index active = tape.index(linked.stream().toArray(), graphs.nodes().rows());
    GraphBatch start = graphs.subgraph(active);
    Value weights = start.strengths().times(1 / TYPICAL_EDGES);
    GraphBatch current = start;
    for (Block block : blocks) {
      GraphBatch before = current;
      current =
          tape.scoped(
              () -> apply(block, before, weights), after -> List.of(after.nodes(), after.edges()));
    }
    Value share = Ops.segmentSum(start.strengths(), start.target()).rowSums().atMost(1);
    Value change = Ops.segmentSum(current.nodes().minus(start.nodes()).times(share), active);
    return graphs.with(Ops.add(List.of(Rows.of(graphs.nodes()), Rows.of(change))), current.edges());
  }

  private static GraphBatch apply(Block block, GraphBatch graphs, Value weights) {
    Value z = block.norm.apply(graphs.nodes());
    Value messages =
        block.message.apply(
            List.of(
                new Rows(z, graphs.source()),
                new Rows(z, graphs.target()),
                Rows.of(graphs.edges())),
            true);
    List<Rows> inputs = new ArrayList<>(List.of(Rows.of(z)));
    for (int channel = 0; channel < Graph.CHANNELS; channel++) {
      inputs.add(
          Rows.of(Ops.edgeSum(weights.columns(channel, 1), Rows.of(messages), graphs.target())));
    }
    return graphs.with(
        graphs.nodes().plus(block.update.apply(inputs, null, null)), graphs.edges().plus(messages));
  }
}
