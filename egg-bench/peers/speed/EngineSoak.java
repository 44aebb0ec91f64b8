import bio.egg.core.*;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.nn.Step;
import bio.egg.core.train.*;
import bio.egg.graph.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;

/**
 * Trains on 5,000 random graphs of 50 to 500 nodes, each of its own size, and prints the resident
 * memory as it goes. Linux only. The argument is the engine's name. Fix the heap's size, as with
 * {@code -Xms256m -Xmx256m -XX:+AlwaysPreTouch}, so that only native memory can grow.
 */
public class EngineSoak {
  static final int WIDTH = 16;

  public static void main(String[] args) throws Exception {
    List<Step> steps = Step.hidden(WIDTH);
    List<Layer> layers =
        List.of(
            new Layer.Meta(steps, steps, steps),
            new Layer.Transformer(8, 2, true, true, 0.1),
            Layer.onNodes(new Step.Normalise(Step.Over.LAYER)),
            new Layer.TopK(0.5));
    Parameters parameters = new Parameters();
    Backbone network = new Backbone(parameters, Architecture.of(layers, WIDTH, 1), WIDTH, WIDTH);
    Objective graphs =
        new Objective() {
          public int size() {
            return 5000;
          }

          public Supplier<Value> stage(Tape tape, int[] examples) {
            GraphBatch batch = GraphBatch.of(tape, List.of(graph(examples[0])));
            float[] label = {examples[0] % 2};
            return () -> Losses.crossEntropy(network.apply(batch).logits(), label);
          }
        };
    long start = System.nanoTime();
    Trainer.Listener listener =
        new Trainer.Listener() {
          public void onStep(long done, long total) {
            if (done % 500 == 0) {
              System.out.printf(
                  "%d steps\t%.0f s\t%s%n", done, (System.nanoTime() - start) / 1e9, resident());
            }
          }
        };
    try (Engine engine = Engine.open(args[0], 1);
        Weights weights = Weights.random(engine, parameters, 1)) {
      TrainingSettings settings = TrainingSettings.DEFAULT.withEpochs(1).withBatchSize(1);
      new Trainer(settings, null, listener, ForkJoinPool.commonPool()).train(weights, graphs, null);
    }
  }

  static Graph graph(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int nodes = random.nextInt(50, 501);
    int edges = random.nextInt(6 * nodes, 12 * nodes);
    return Graph.of(
        noise(random, nodes),
        noise(random, edges),
        random.ints(edges, 0, nodes).toArray(),
        random.ints(edges, 0, nodes).toArray());
  }

  static Array noise(SplittableRandom random, int rows) {
    float[] values = new float[rows * WIDTH];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
    }
    return Array.of(values, rows, WIDTH);
  }

  static String resident() {
    try (var lines = Files.lines(Path.of("/proc/self/status"))) {
      return lines.filter(line -> line.startsWith("VmRSS")).findFirst().orElseThrow();
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }
}
