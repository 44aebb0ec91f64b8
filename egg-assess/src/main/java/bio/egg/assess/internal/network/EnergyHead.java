package bio.egg.assess.internal.network;

import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.nn.Step;
import bio.egg.ebm.Density;
import bio.egg.ebm.EnergyNetwork;
import java.util.List;
import java.util.function.Function;

/** One score's energy network with its weights on an engine. */
public final class EnergyHead implements AutoCloseable {
  private final EnergyNetwork network;
  private final Weights weights;

  public EnergyHead(List<Step> steps, int inputs, Function<Parameters, Weights> weights) {
    Parameters parameters = new Parameters();
    network = new EnergyNetwork(parameters, inputs, steps);
    this.weights = weights.apply(parameters);
  }

  public EnergyNetwork network() {
    return network;
  }

  public Weights weights() {
    return weights;
  }

  /** Adds a density to the backbone's own reading, and takes the value that the summary names. */
  public Reading read(float[] embedding, Reading own, Summary summary) {
    try (Tape tape = Tape.inference(weights)) {
      Value x = tape.constant(embedding, 1, embedding.length);
      Density density = network.density(x);
      return new Reading(
          switch (summary) {
            case GRID -> network.gridEstimate(x);
            case MODE -> network.mode(x);
            case MEDIAN -> density.quantile(0.5);
            case MEAN -> density.mean();
            case HEAD -> own.value();
          },
          density);
    }
  }

  @Override
  public void close() {
    weights.close();
  }
}
