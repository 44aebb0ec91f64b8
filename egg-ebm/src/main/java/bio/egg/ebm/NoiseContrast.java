package bio.egg.ebm;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Losses;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The paper's loss, equations 4 to 9: NCE+ of Gustafsson et al. 2020 in logit space. The network
 * learns to tell a label, slightly perturbed, from noise around it.
 *
 * @param spreads gamma for each of the K components of the noise: the distance from the label to
 *     their quartiles, as a score. The paper has one
 * @param beta the variance of the label's perturbation, relative to the noise's
 * @param samples noise samples for each label
 */
record NoiseContrast(List<Double> spreads, double beta, int samples) implements EnergyLoss {
  /** The quartiles of a normal distribution, in deviations. */
  private static final double QUARTILE = 0.675;

  /** Checks the ranges. */
  NoiseContrast {
    spreads = List.copyOf(spreads);
    if (spreads.isEmpty()
        || !spreads.stream().allMatch(gamma -> gamma >= 2 * Logits.MARGIN && gamma < 1)) {
      throw new IllegalArgumentException(
          "there must be spreads, each at least 0.01 and under 1, not " + spreads);
    }
    if (!(beta >= 0) || samples < 1) {
      throw new IllegalArgumentException("beta must be at least 0, and samples at least 1");
    }
  }

  /** Equation 9: the deviation in logits that puts a quartile {@code gamma} from the label. */
  static double sigma(double label, double gamma) {
    double mu = Math.min(Math.max(label, Logits.MARGIN), 1 - Logits.MARGIN);
    double other = mu + gamma < 1 ? mu + gamma : mu - gamma;
    return Math.abs(Logits.of(other) - Logits.of(mu)) / QUARTILE;
  }

  @Override
  public Value of(EnergyNetwork network, Value embeddings, float[] labels) {
    SplittableRandom random = embeddings.tape().random();
    float[] logits = new float[labels.length * (samples + 1)];
    for (int i = 0; i < labels.length; i++) {
      double centre = Logits.of(Losses.checkLabel(labels[i]));
      double[] sigmas = sigmas(labels[i]);
      for (int m = 0; m <= samples; m++) {
        double sigma = sigmas[random.nextInt(sigmas.length)] * (m == 0 ? Math.sqrt(beta) : 1);
        logits[i * (samples + 1) + m] = (float) (centre + sigma * random.nextGaussian());
      }
    }
    return of(
        network.apply(embeddings, logits),
        EnergyNetwork.owners(embeddings, logits.length),
        logits,
        labels);
  }

  /** Equation 4, from f at each label's perturbed logit and then at its noise samples. */
  Value of(Value f, Index owners, float[] logits, float[] labels) {
    float[] logNoise = new float[logits.length];
    for (int i = 0; i < labels.length; i++) {
      double centre = Logits.of(labels[i]);
      double[] sigmas = sigmas(labels[i]);
      for (int at = i * (samples + 1); at < (i + 1) * (samples + 1); at++) {
        // Equation 5, less a constant factor that cancels.
        double density = Double.MIN_NORMAL;
        for (double sigma : sigmas) {
          double z = (logits[at] - centre) / sigma;
          density += Math.exp(-z * z / 2) / sigma;
        }
        logNoise[at] = (float) Math.log(density);
      }
    }
    return Ops.segmentLogSoftmax(f.minus(f.tape().column(logNoise)), owners)
        .reshape(labels.length, samples + 1)
        .columns(0, 1)
        .mean()
        .times(-1);
  }

  private double[] sigmas(double label) {
    return spreads.stream().mapToDouble(gamma -> sigma(label, gamma)).toArray();
  }
}
