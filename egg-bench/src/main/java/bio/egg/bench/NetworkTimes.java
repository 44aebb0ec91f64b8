package bio.egg.bench;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.optimiser.AdamW;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.internal.PaperBackbone;
import bio.egg.structure.NeighborSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Times the paper's networks at their published input width, for {@code peers/speed/networks.py}.
 * It saves the graphs and the architectures so that the peer runs the same work. The batch is on
 * the engine before the clock starts, and each time includes reading the result back.
 */
public final class NetworkTimes {
  private static final int NODE_WIDTH = 1367;
  static final int EDGE_WIDTH = 10;

  private NetworkTimes() {}

  /** Takes the engine, threads, graphs, residues, seconds for each timing, and a folder. */
  public static void main(String[] args) throws IOException {
    int count = Integer.parseInt(args[2]);
    double seconds = Double.parseDouble(args[4]);
    Path folder = Path.of(args[5]);
    List<Graph> graphs =
        IntStream.range(0, count)
            .mapToObj(seed -> globule(Integer.parseInt(args[3]), NODE_WIDTH, seed))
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
    float[] labels = labels(batch.size());
    try (Weights weights = Weights.random(batch.tape().engine(), parameters, 1);
        AdamW optimiser = Clock.optimiser(weights)) {
      Clock.report(
          preset + "\tinference",
          seconds,
          () -> {
            try (Tape tape = Tape.inference(weights)) {
              backbone.apply(batch.on(tape)).logits().toArray();
            }
          });
      Clock.report(
          preset + "\ttraining",
          seconds,
          () ->
              step(
                  weights,
                  optimiser,
                  tape ->
                      Losses.weightedL1(
                          backbone.apply(batch.on(tape)).logits().apply(Activation.SIGMOID),
                          labels,
                          1)));
    }
  }

  /** Labels that are spread evenly from 0 to 1. */
  static float[] labels(int count) {
    float[] labels = new float[count];
    for (int i = 0; i < count; i++) {
      labels[i] = (i + 0.5f) / count;
    }
    return labels;
  }

  /** One step of training, with the loss read back. */
  static void step(Weights weights, AdamW optimiser, Function<Tape, Value> objective) {
    try (Tape tape = Tape.training(weights, 1)) {
      Value loss = objective.apply(tape);
      tape.backward(loss);
      loss.toArray();
    }
    if (!optimiser.step(1e-5, 1)) {
      throw new IllegalStateException("the gradient is not finite");
    }
  }

  /** Residues on a shaken lattice, joined within 8 A: about eleven edges each, as in a protein. */
  static Graph globule(int residues, int width, long seed) {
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
        Array.of(noise(residues * width, random), residues, width),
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
