package bio.egg.ebm;

import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.train.Objective;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** How an {@link EnergyNetwork} is trained, as a plain value. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = NoiseContrast.class, name = "noise-contrast"),
  @JsonSubTypes.Type(value = GridLikelihood.class, name = "grid-likelihood")
})
public sealed interface EnergyLoss permits NoiseContrast, GridLikelihood {
  /**
   * The paper's loss: the network learns to tell a label, slightly perturbed, from noise around it.
   *
   * @param spreads for each component of the noise, the distance from the label to its quartiles,
   *     as a score. The paper has one
   * @param beta the variance of the label's perturbation, relative to the noise's
   * @param samples noise samples for each label
   */
  static EnergyLoss noiseContrast(List<Double> spreads, double beta, int samples) {
    return new NoiseContrast(spreads, beta, samples);
  }

  /** Maximum likelihood, with the density normalised on a grid of so many logits. */
  static EnergyLoss gridLikelihood(int points) {
    return new GridLikelihood(points);
  }

  /** Returns the mean loss of embeddings, one to a row, with their labels from 0 to 1. */
  Value of(EnergyNetwork network, Value embeddings, float[] labels);

  /** Returns the objective of training on frozen embeddings. */
  default Objective on(EnergyNetwork network, List<float[]> embeddings, float[] labels) {
    if (embeddings.size() != labels.length) {
      throw new IllegalArgumentException(
          embeddings.size() + " embeddings have " + labels.length + " labels");
    }
    return new Objective() {
      @Override
      public int size() {
        return labels.length;
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] examples) {
        List<float[]> rows = Arrays.stream(examples).mapToObj(embeddings::get).toList();
        float[] own = new float[examples.length];
        for (int i = 0; i < own.length; i++) {
          own[i] = labels[examples[i]];
        }
        Value batch = tape.constant(rows, rows.size(), rows.get(0).length);
        return () -> of(network, batch, own);
      }
    };
  }
}
