package bio.egg.ebm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.GradientCases;
import bio.egg.core.Index;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Pattern;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EnergyNetworkTest {
  private final Engine engine = Engine.java(1);

  @Test
  void sigmaFollowsEquation9() {
    assertThat(NoiseContrast.sigma(0.5, 0.25)).isCloseTo(Math.log(3) / 0.675, within(1e-12));
    assertThat(NoiseContrast.sigma(0.1, 0.1)).isCloseTo(Math.log(9.0 / 4) / 0.675, within(1e-12));
    assertThat(NoiseContrast.sigma(0.9, 0.15)).isCloseTo(Math.log(3) / 0.675, within(1e-12));
    for (int label = 0; label <= 1000; label++) {
      for (double gamma : new double[] {0.01, 0.1, 0.6, 0.99}) {
        assertThat(NoiseContrast.sigma(label / 1000.0, gamma)).isBetween(0.05, 16.0);
      }
    }
  }

  @Test
  void theLossFollowsEquation4() {
    // Label 0.5, so sigma is log 3 / 0.675 for gamma 0.25 and log 9 / 0.675 for 0.4. The expected
    // values come from the equation as printed, with SciPy's normal density.
    try (Tape tape = Tape.inference(engine)) {
      float[] logits = {0.1f, -1.5f, 2};
      Value f = tape.column(1, 0.5f, -2);
      Index owners = tape.index(new int[3], 1);
      assertThat(
              new NoiseContrast(List.of(0.25), 0.1, 2)
                  .of(f, owners, logits, new float[] {0.5f})
                  .toArray()[0])
          .isCloseTo(0.708742f, within(1e-6f));
      assertThat(
              new NoiseContrast(List.of(0.25, 0.4), 0.1, 2)
                  .of(f, owners, logits, new float[] {0.5f})
                  .toArray()[0])
          .isCloseTo(0.645834f, within(1e-6f));
    }
  }

  static Stream<EnergyLoss> losses() {
    return Stream.of(new NoiseContrast(List.of(0.1, 0.45), 0.001, 47), new GridLikelihood(48));
  }

  @ParameterizedTest
  @MethodSource("losses")
  void lossesHaveTheRightGradientEvenAtLabels0And1(EnergyLoss loss) {
    Parameters parameters = new Parameters();
    Parameter x = parameters.uniform("x", 3, 2, 1);
    EnergyNetwork network =
        new EnergyNetwork(
            parameters,
            2,
            Pattern.of(new Step.Activate(Activation.TANH))
                .withSide(1)
                .stepsThen(List.of(Step.dense(1)), 4, 3));
    GradientCases.check(
        engine, parameters, tape -> loss.of(network, tape.parameter(x), new float[] {0, 0.4f, 1}));
  }

  /** The logit is normal, with deviation 0.3, about -1.5 + x or 1.5 + x with equal chance. */
  private static float twoPeaks(float x, SplittableRandom random) {
    return (float)
        Logits.score((random.nextBoolean() ? 1.5 : -1.5) + x + 0.3 * random.nextGaussian());
  }

  @ParameterizedTest
  @MethodSource("losses")
  void recoversTwoPeaksWithHonestIntervals(EnergyLoss loss) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<float[]> inputs =
        random.doubles(3000, -0.5, 0.5).mapToObj(x -> new float[] {(float) x}).toList();
    float[] labels = new float[inputs.size()];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = twoPeaks(inputs.get(i)[0], random);
    }
    Parameters parameters = new Parameters();
    EnergyNetwork network =
        new EnergyNetwork(
            parameters,
            1,
            Pattern.of(Step.RELU).withSide(1).stepsThen(List.of(Step.dense(1)), 32, 32));
    try (Weights weights = Weights.random(engine, parameters, 1)) {
      new Trainer(TrainingSettings.DEFAULT.withEpochs(8).withLearningRate(0.01))
          .train(weights, loss.on(network, inputs, labels), null);
      int covered = 0;
      Set<Double> modes = new HashSet<>();
      for (int trial = 0; trial < 2000; trial++) {
        float x = (float) random.nextDouble(-0.5, 0.5);
        float truth = twoPeaks(x, random);
        try (Tape tape = Tape.inference(weights)) {
          Density density = network.density(tape.column(x));
          covered += density.quantile(0.05) <= truth && truth <= density.quantile(0.95) ? 1 : 0;
          if (trial < 20) {
            DoubleUnaryOperator around =
                peak ->
                    density.cumulative(Logits.score(peak + x + 0.6))
                        - density.cumulative(Logits.score(peak + x - 0.6));
            assertThat(around.applyAsDouble(-1.5)).isBetween(0.38, 0.58);
            assertThat(around.applyAsDouble(1.5)).isBetween(0.38, 0.58);
            assertThat(around.applyAsDouble(0)).isLessThan(0.02);
            double mode = network.mode(tape.column(x));
            assertThat(Math.abs(Logits.of(mode) - x)).isCloseTo(1.5, within(0.3));
            assertThat(network.gridEstimate(tape.column(x))).isCloseTo(mode, within(0.001));
            modes.add(mode);
          }
        }
      }
      assertThat(covered / 2000.0).isBetween(0.87, 0.93);
      assertThat(modes).hasSize(20);
    }
  }

  @Test
  void aDensityReachesTheEndsAndInvertsItself() {
    Density flat = Density.of(new float[Density.POINTS]);
    assertThat(flat.mean()).isCloseTo(0.5, within(1e-9));
    assertThat(flat.quantile(0.02)).isZero();
    assertThat(flat.quantile(0.98)).isOne();
    assertThat(flat.quantile(0.75)).isCloseTo(Logits.score(3), within(1e-9));
    assertThat(flat.cumulative(flat.quantile(0.3))).isCloseTo(0.3, within(1e-9));
  }
}
