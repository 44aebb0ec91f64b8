package bio.egg.ebm;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.internal.PaperEnergy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The paper's loss, with its adaptive sigma, on each published architecture and a known density. To
 * be quick it takes fewer noise samples and a higher learning rate than the paper.
 */
class TwoHumpsTest {
  private static final int BATCHES = 200;
  private static final int BATCH_SIZE = 8;
  private static final int NOISE_SAMPLES = 20;

  /** The logit is normal with this deviation, about x - 1 or x + 1 with equal chance. */
  private static final double DEVIATION = 0.3;

  /** Three of the four end in a sigmoid, which is taken off; the next test shows why. */
  @ParameterizedTest
  @EnumSource
  void eachArchitectureRecoversTheDensityIfItsEnergyIsUnbounded(PaperEnergy preset)
      throws IOException {
    List<Step> steps = preset.recipe().steps();
    boolean bounded = steps.get(steps.size() - 1).equals(new Step.Activate(Activation.SIGMOID));
    // The one shallow network learns more slowly, but its batches cost a tenth.
    int batches = preset == PaperEnergy.TM_TRANSFORMER ? 5 * BATCHES : BATCHES;
    learn(preset, steps.subList(0, steps.size() - (bounded ? 1 : 0)), batches)
        .forEach(
            (x, density) -> {
              // The true shares are 0.48, 0.48 and 0.01, and those of a flat density 0.1, 0.1 and
              // 0.05.
              // Little noise reaches from one hump to the other, so their balance is only rough.
              assertThat(mass(density, x - 1, 2)).as("the lower hump").isGreaterThan(0.15);
              assertThat(mass(density, x + 1, 2)).as("the upper hump").isGreaterThan(0.15);
              assertThat(mass(density, x - 1, 2) + mass(density, x + 1, 2))
                  .as("both")
                  .isGreaterThan(0.75);
              assertThat(mass(density, x, 1)).as("between them").isLessThan(0.05);
            });
  }

  /** With an energy between 0 and 1, no score can be more than e times as likely as another. */
  @Test
  void aFinalSigmoidFindsBothHumpsButCannotGiveThemTheirMass() throws IOException {
    learn(PaperEnergy.TM_TRANSFORMER, PaperEnergy.TM_TRANSFORMER.recipe().steps(), BATCHES)
        .forEach(
            (x, density) -> {
              for (int side : new int[] {-1, 1}) {
                assertThat(mass(density, x + side, 1) / mass(density, x + 3 * side, 1))
                    .isBetween(2.0, Math.E + 0.05);
              }
              assertThat(mass(density, x - 1, 2) + mass(density, x + 1, 2)).isLessThan(0.41);
            });
  }

  /** The probability within so many deviations of a logit. */
  private static double mass(Density density, double logit, double deviations) {
    return density.cumulative(Logits.score(logit + deviations * DEVIATION))
        - density.cumulative(Logits.score(logit - deviations * DEVIATION));
  }

  /** Returns the learned density at two inputs. */
  private static Map<Float, Density> learn(PaperEnergy preset, List<Step> steps, int batches)
      throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<float[]> inputs = new ArrayList<>();
    float[] labels = new float[batches * BATCH_SIZE];
    for (int i = 0; i < labels.length; i++) {
      float x = (float) random.nextDouble(-0.5, 0.5);
      inputs.add(new float[] {x});
      labels[i] =
          (float)
              Logits.score(
                  x + (random.nextDouble() < 0.5 ? 1 : -1) + DEVIATION * random.nextGaussian());
    }
    NoiseContrast published = (NoiseContrast) preset.recipe().loss();
    EnergyLoss loss =
        EnergyLoss.noiseContrast(published.spreads(), published.beta(), NOISE_SAMPLES);
    // At the higher rate, the deepest network collapses to a constant.
    double rate = preset.name().startsWith("TM") ? 1e-3 : 2e-4;
    Parameters parameters = new Parameters();
    EnergyNetwork network = new EnergyNetwork(parameters, 1, steps);
    try (Weights weights = Weights.random(Engine.java(1), parameters, 1)) {
      new Trainer(
              TrainingSettings.DEFAULT
                  .withEpochs(1)
                  .withBatchSize(BATCH_SIZE)
                  .withLearningRate(rate))
          .train(weights, loss.on(network, inputs, labels), null);
      try (Tape tape = Tape.inference(weights)) {
        return Stream.of(-0.3f, 0.3f)
            .collect(Collectors.toMap(x -> x, x -> network.density(tape.column(x))));
      }
    }
  }
}
