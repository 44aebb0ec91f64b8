package bio.egg.assess;

import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.ebm.Density;
import bio.egg.ebm.EnergyNetwork;
import bio.egg.ebm.EnergyRecipe;
import java.util.function.Function;

/** One score's energy network with its weights on an engine. */
final class EnergyHead implements AutoCloseable {
  private final EnergyNetwork network;
  private final Weights weights;

  EnergyHead(EnergyRecipe recipe, int inputs, Function<Parameters, Weights> weights) {
    Parameters parameters = new Parameters();
    network = new EnergyNetwork(parameters, inputs, recipe.steps());
    this.weights = weights.apply(parameters);
  }

  EnergyNetwork network() {
    return network;
  }

  Weights weights() {
    return weights;
  }

  Reading read(float[] embedding, Recipe.Summary summary) {
    try (Tape tape = Tape.inference(weights)) {
      Value x = tape.constant(embedding, 1, embedding.length);
      Density density = network.density(x);
      return new Reading(
          switch (summary) {
            case GRID -> network.gridEstimate(x);
            case MODE -> network.mode(x);
            case MEDIAN -> density.quantile(0.5);
            case MEAN -> density.mean();
          },
          density);
    }
  }

  @Override
  public void close() {
    weights.close();
  }
}
