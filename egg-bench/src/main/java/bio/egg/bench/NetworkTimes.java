package bio.egg.bench;

import bio.egg.core.Activation;
import bio.egg.core.Array;
import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.io.Json;
import bio.egg.core.io.Safetensors;
import bio.egg.core.nn.Losses;
import bio.egg.core.train.AdamW;
import bio.egg.core.train.TrainingSettings;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.PaperBackbone;
import bio.egg.structure.NeighborSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Times the paper's networks at their published input width, for {@code peers/networks.py}. It
 * saves the graphs and the architectures so that the peer runs the same work. The batch is on the
 * engine before the clock starts, and each time includes reading the result back.
 */
public final class NetworkTimes {
  private static final int NODE_WIDTH = 1367;
  private static final int EDGE_WIDTH = 10;

  private NetworkTimes() {}

  /** Takes the engine, threads, graphs, residues, seconds for each timing, and a folder. */
  public static void main(String[] args) throws IOException {
    int count = Integer.parseInt(args[2]);
    double seconds = Double.parseDouble(args[4]);
    Path folder = Path.of(args[5]);
    List<Graph> graphs =
        IntStream.range(0, count)
            .mapToObj(seed -> globule(Integer.parseInt(args[3]), seed))
            .toList();
    for (int g = 0; g < count; g++) {
      Safetensors.write(folder.resolve("graph" + g), Map.of(), graphs.get(g).toArrays());
    }
    try (Engine engine = Engine.open(args[0], Integer.parseInt(args[1]));
        Tape holder = Tape.inference(engine)) {
      GraphBatch batch = GraphBatch.of(holder, graphs);
      for (PaperBackbone preset : PaperBackbone.values()) {
        Files.writeString(folder.resolve(preset + ".json"), Json.write(preset.architecture()));
        time(preset, batch, seconds);
      }
    }
  }

  private static void time(PaperBackbone preset, GraphBatch batch, double seconds) {
    Parameters parameters = new Parameters();
    Backbone backbone = new Backbone(parameters, preset.architecture(), NODE_WIDTH, EDGE_WIDTH);
    float[] labels = new float[batch.size()];
    for (int g = 0; g < labels.length; g++) {
      labels[g] = (g + 0.5f) / labels.length;
    }
    try (Weights weights = Weights.random(batch.tape().engine(), parameters, 1);
        AdamW optimiser = new AdamW(weights, TrainingSettings.DEFAULT)) {
      report(
          preset + "\tinference",
          seconds,
          () -> {
            try (Tape tape = Tape.inference(weights)) {
              backbone.apply(batch.on(tape)).logits().toArray();
            }
          });
      report(
          preset + "\ttraining",
          seconds,
          () -> {
            try (Tape tape = Tape.training(weights, 1)) {
              Value loss =
                  Losses.weightedL1(
                      backbone.apply(batch.on(tape)).logits().apply(Activation.SIGMOID), labels, 1);
              tape.backward(loss);
              loss.toArray();
            }
            if (!optimiser.step(1e-5, 1)) {
              throw new IllegalStateException("the gradient is not finite");
            }
          });
    }
  }

  /** Prints the median in milliseconds, after a warm-up as long as the timing. */
  private static void report(String name, double seconds, Runnable work) {
    List<Long> times = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      times.clear();
      for (long start = System.nanoTime();
          System.nanoTime() - start < seconds * 1e9 || times.size() < 3; ) {
        long before = System.nanoTime();
        work.run();
        times.add(System.nanoTime() - before);
      }
    }
    Collections.sort(times);
    System.out.println(name + "\t" + times.get(times.size() / 2) / 1e6);
  }

  /** Residues on a shaken lattice, joined within 8 A: about eleven edges each, as in a protein. */
  private static Graph globule(int residues, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int side = (int) Math.ceil(Math.cbrt(residues));
    float[] places = noise(3 * residues, random);
    for (int r = 0; r < residues; r++) {
      int[] cell = {r % side, r / side % side, r / side / side};
      for (int axis = 0; axis < 3; axis++) {
        places[3 * r + axis] += 5.4f * cell[axis];
      }
    }
    List<int[]> edges = new ArrayList<>();
    NeighborSearch.of(places, 8)
        .forEachPair((i, j, squared) -> edges.addAll(List.of(new int[] {i, j}, new int[] {j, i})));
    edges.sort(Comparator.comparingInt(edge -> edge[1]));
    return Graph.of(
        Array.of(noise(residues * NODE_WIDTH, random), residues, NODE_WIDTH),
        Array.of(noise(edges.size() * EDGE_WIDTH, random), edges.size(), EDGE_WIDTH),
        edges.stream().mapToInt(edge -> edge[0]).toArray(),
        edges.stream().mapToInt(edge -> edge[1]).toArray());
  }

  static float[] noise(int count, SplittableRandom random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }
}
