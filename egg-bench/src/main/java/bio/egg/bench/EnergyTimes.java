package bio.egg.bench;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.optimiser.AdamW;
import bio.egg.ebm.EnergyNetwork;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.ebm.internal.PaperEnergy;
import bio.egg.graph.Backbone;
import bio.egg.graph.internal.PaperBackbone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Times the paper's energy networks, and saves their recipes for {@code peers/speed/energies.py}.
 */
public final class EnergyTimes {
  private EnergyTimes() {}

  /** Takes the threads, seconds for each timing, and a folder. */
  public static void main(String[] args) throws IOException {
    Engine engine = Engine.java(Integer.parseInt(args[0]));
    for (PaperEnergy preset : PaperEnergy.values()) {
      int width =
          new Backbone(new Parameters(), PaperBackbone.valueOf(preset.name()).architecture(), 1, 1)
              .embeddingWidth();
      Files.writeString(
          Path.of(args[2], preset + ".json"),
          Json.write(Map.of("width", width, "recipe", preset.recipe())));
      time(preset, width, engine, Double.parseDouble(args[1]));
    }
  }

  private static void time(PaperEnergy preset, int width, Engine engine, double seconds) {
    EnergyRecipe recipe = preset.recipe();
    Parameters parameters = new Parameters();
    EnergyNetwork network = new EnergyNetwork(parameters, width, recipe.steps());
    int batch = recipe.settings().batchSize();
    float[] one = NetworkTimes.noise(width, new SplittableRandom(1));
    float[] embeddings = NetworkTimes.noise(batch * width, new SplittableRandom(2));
    float[] labels = NetworkTimes.labels(batch);
    try (Weights weights = Weights.random(engine, parameters, 1);
        AdamW optimiser = Clock.optimiser(weights)) {
      Clock.report(
          preset + "\tinference",
          seconds,
          () -> {
            try (Tape tape = Tape.inference(weights)) {
              network.gridEstimate(tape.constant(one, 1, width));
            }
          });
      Clock.report(
          preset + "\ttraining",
          seconds,
          () ->
              NetworkTimes.step(
                  weights,
                  optimiser,
                  tape ->
                      recipe.loss().of(network, tape.constant(embeddings, batch, width), labels)));
    }
  }
}
