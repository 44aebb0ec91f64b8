package bio.egg.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.GradientCases;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Epoch;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BackboneTest {
  private static final List<Step> SMOOTH =
      List.of(Step.dense(4), new Step.Activate(Activation.TANH));
  private static final List<Graph> GRAPHS =
      List.of(RandomGraphs.of(6, 4, 3, 0, 1), RandomGraphs.of(9, 4, 3, 0.3, 2));

  private final Engine engine = Engine.java(1);
  private final Parameters parameters = new Parameters();

  static Stream<Layer> layers() {
    return Stream.of(
        new Layer.Dense(SMOOTH, List.of(Step.GRAPH_NORM)),
        new Layer.Meta(SMOOTH, SMOOTH, SMOOTH),
        new Layer.Transformer(3, 2, true, true, 0.2),
        new Layer.Transformer(3, 2, false, false, 0),
        new Layer.TopK(0.6),
        new Layer.Residual(2, 0.1));
  }

  private static Architecture around(Layer layer) {
    return new Architecture(
        List.of(layer), SMOOTH, Step.perceptron(2), SMOOTH, true, Step.perceptron(2));
  }

  @ParameterizedTest
  @MethodSource("layers")
  void gradientsMatchFiniteDifferences(Layer layer) {
    Backbone backbone = new Backbone(parameters, around(layer), 4, 3);
    GradientCases.check(
        engine, parameters, tape -> backbone.apply(GraphBatch.of(tape, GRAPHS)).logits().times(3));
  }

  @ParameterizedTest
  @MethodSource("layers")
  void aGraphScoresTheSameAloneAndInABatchEvenWithNoEdges(Layer layer) {
    Graph bare =
        Graph.of(
            Array.of(new float[] {1, 2, 3, 4}, 1, 4),
            Array.of(new float[0], 0, 3),
            new int[0],
            new int[0]);
    List<Graph> graphs = List.of(GRAPHS.get(0), bare, GRAPHS.get(1));
    Backbone backbone =
        new Backbone(parameters, Json.read(Json.write(around(layer)), Architecture.class), 4, 3);
    try (Weights weights = Weights.random(engine, parameters, 1);
        Tape tape = Tape.inference(weights)) {
      Value together = backbone.apply(GraphBatch.of(tape, graphs)).logits();
      for (int g = 0; g < graphs.size(); g++) {
        assertThat(backbone.apply(GraphBatch.of(tape, List.of(graphs.get(g)))).logits().toArray())
            .doesNotContain(Float.NaN)
            .containsExactly(together.rows(g, 1).toArray(), within(1e-6f));
      }
    }
    assertThat(engine.bytesInUse()).isZero();
  }

  @Test
  void theTransformerAveragesHeadsAndAddsItsSkip() {
    // One input, two heads of one channel; the rows are q, q, k, k, v, v and the skip.
    GraphLayer layer =
        new TransformerConv(
            parameters, new GraphLayer.Widths(1, 1), new Layer.Transformer(1, 2, false, false, 0));
    Map<String, Array> arrays =
        Map.of(
            "projections.weight",
            Array.of(new float[] {1, 0, 1, 1, 2, 4, 10}, 7, 1),
            "projections.bias",
            Array.of(new float[7]),
            "edge.weight",
            Array.of(new float[] {1, 0}, 2, 1));
    Graph graph =
        Graph.of(
            Array.of(new float[] {1, 2, 3}, 3, 1),
            Array.of(new float[] {0.5f, -1}, 2, 1),
            new int[] {1, 2},
            new int[] {0, 0});
    double first = 1 / (1 + Math.exp(2 - 2.5));
    float expected = (float) ((first * 4.5 + (1 - first) * 5 + (8 + 12) / 2.0) / 2 + 10);
    try (Weights weights = Weights.of(engine, parameters, arrays);
        Tape tape = Tape.inference(weights)) {
      assertThat(layer.apply(GraphBatch.of(tape, List.of(graph))).nodes().toArray())
          .containsExactly(new float[] {expected, 20, 30}, within(1e-5f));
    }
  }

  @Test
  void topKKeepsTheBestOfEachGraphAndTheEarlierOfEquals() {
    GraphLayer layer =
        new TopKPooling(parameters, new GraphLayer.Widths(1, 1), new Layer.TopK(0.5), false);
    Graph graph =
        Graph.of(
            Array.of(new float[] {1, -3, 2, 1, 1}, 5, 1),
            Array.of(new float[] {7, 8, 9}, 3, 1),
            new int[] {0, 3, 4},
            new int[] {1, 2, 0});
    try (Weights weights =
            Weights.of(engine, parameters, Map.of("weight", Array.of(new float[] {5})));
        Tape tape = Tape.inference(weights)) {
      GraphBatch kept = layer.apply(GraphBatch.of(tape, List.of(graph, graph)));
      float one = (float) Math.tanh(1);
      assertThat(kept.nodes().rows(3, 3).toArray())
          .containsExactly(new float[] {one, (float) (2 * Math.tanh(2)), one}, within(1e-6f));
      assertThat(kept.edges().toArray()).containsExactly(8, 8);
      assertThat(kept.source().entries()).containsExactly(2, 5);
      assertThat(kept.target().entries()).containsExactly(1, 4);
      assertThat(kept.graphOfEdge().entries()).containsExactly(0, 1);
    }
  }

  @Test
  void theJavaEngineHoldsNoMoreMemoryAfter5000StepsThanAfter500() throws IOException {
    Backbone backbone =
        new Backbone(parameters, around(new Layer.Meta(SMOOTH, SMOOTH, SMOOTH)), 4, 3);
    Objective task =
        new Objective() {
          @Override
          public int size() {
            return 500;
          }

          @Override
          public Supplier<Value> stage(Tape tape, int[] examples) {
            GraphBatch batch =
                GraphBatch.of(
                    tape, List.of(RandomGraphs.of(2 + examples[0] % 23, 4, 3, 0, examples[0])));
            return () -> Losses.crossEntropy(backbone.apply(batch).logits(), new float[] {0, 1});
          }
        };
    List<Long> held = new ArrayList<>();
    Trainer.Listener watch =
        new Trainer.Listener() {
          @Override
          public void onEpoch(List<Epoch> curve) {
            held.add(engine.bytesInUse());
          }
        };
    try (Weights weights = Weights.random(engine, parameters, 1)) {
      new Trainer(
              TrainingSettings.DEFAULT.withEpochs(10).withBatchSize(1), null, watch, Runnable::run)
          .train(weights, task, null);
    }
    assertThat(held).hasSize(10).containsOnly(held.get(0));
  }

  @Test
  void scalingCentresAndBounds() {
    Function<float[], Graph> of =
        values ->
            Graph.of(
                Array.of(values, values.length, 1),
                Array.of(new float[0], 0, 0),
                new int[0],
                new int[0]);
    Graph scaled =
        Scaling.fit(List.of(of.apply(new float[] {1, 5})), 1, 0)
            .apply(of.apply(new float[] {7, -1e9f}));
    assertThat(List.of(scaled.node(0, 0), scaled.node(1, 0))).containsExactly(2f, -12f);
  }
}
