package bio.egg.bench;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.nn.Step;
import bio.egg.graph.Architecture;
import bio.egg.graph.Backbone;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.Layer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One graph layer of each kind, with a plain pooling after it, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class LayerBenchmark {
  private static final int WIDTH = 64;
  private static final Map<String, Layer> LAYERS =
      Map.of(
          "dense", new Layer.Dense(Step.hidden(WIDTH), Step.hidden(WIDTH)),
          "meta", new Layer.Meta(Step.hidden(WIDTH), Step.hidden(WIDTH), Step.hidden(WIDTH)),
          "residual", new Layer.Residual(1, 0),
          "transformer", new Layer.Transformer(WIDTH / 2, 2, true, true, 0),
          "top-k", new Layer.TopK(0.75));

  /** The kind of layer. */
  @Param({"dense", "meta", "residual", "transformer", "top-k"})
  public String layer = "";

  /** The size of the graph. */
  @Param({"100", "5000"})
  public int residues;

  private Supplier<float[]> pass = () -> new float[0];

  /** Builds the network and its graph. */
  @Setup
  public void build() {
    Parameters parameters = new Parameters();
    Backbone backbone =
        new Backbone(
            parameters,
            new Architecture(
                List.of(Objects.requireNonNull(LAYERS.get(layer), layer)),
                List.of(),
                List.of(Step.dense(1)),
                List.of(),
                false,
                List.of()),
            WIDTH,
            NetworkTimes.EDGE_WIDTH);
    Weights weights = Weights.random(Engine.java(1), parameters, 1);
    GraphBatch batch =
        GraphBatch.of(Tape.inference(weights), List.of(NetworkTimes.globule(residues, WIDTH, 1)));
    pass =
        () -> {
          try (Tape tape = Tape.inference(weights)) {
            return backbone.apply(batch.on(tape)).embedding().toArray();
          }
        };
  }

  /** One pass forward. */
  @Benchmark
  public float[] inference() {
    return pass.get();
  }
}
