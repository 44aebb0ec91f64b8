package bio.egg.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Losses;
import bio.egg.graph.internal.PaperBackbone;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every gradient entry of the paper's two backbones that have a batch norm, at their full widths.
 * One difference for each of half a million entries would take an hour. But an error in any entry
 * shows in full in the difference along a direction of random signs. So such differences vouch for
 * the gradient in double precision, and that for each entry of the Java engine's.
 */
class BatchNormGradientTest {
  private static final double STEP = 1e-8;
  private static final float[] LABELS = {0.1f, 0.9f, 0.4f, 1, 0, 0.7f, 0.2f, 0.6f};

  /** Small graphs, since the means of large random ones are all alike. */
  private static final List<Graph> GRAPHS =
      IntStream.range(0, LABELS.length)
          .mapToObj(g -> RandomGraphs.of(3 + g % 3, 6, 10, 0, g))
          .toList();

  private final Parameters parameters = new Parameters();

  @ParameterizedTest
  @EnumSource(names = {"QS_METALAYER", "QS_TRANSFORMER"})
  void everyEntryMatchesFiniteDifferences(PaperBackbone preset) {
    Backbone backbone = new Backbone(parameters, preset.architecture(), 6, 10);
    try (Weights exact = Weights.random(new DoubleEngine(), parameters, 1);
        Weights rounded = Weights.random(Engine.java(1), parameters, 1)) {
      backward(backbone, exact);
      double[] wanted = DoubleEngine.storage(exact.gradient());
      assertThat(Arrays.stream(wanted).filter(entry -> Math.abs(entry) > 1e-4).count())
          .as("entries large enough to be judged")
          .isGreaterThan(parameters.count() / 2);
      for (int seed = 0; seed < 2; seed++) {
        double[] signs =
            new SplittableRandom(seed).doubles(wanted.length, -1, 1).map(Math::signum).toArray();
        double difference =
            (lossAt(backbone, exact, signs, STEP) - lossAt(backbone, exact, signs, -STEP))
                / (2 * STEP);
        assertThat(IntStream.range(0, signs.length).mapToDouble(i -> wanted[i] * signs[i]).sum())
            .isCloseTo(difference, within(1e-6));
      }
      backward(backbone, rounded);
      float[] found = rounded.engine().download(rounded.gradient());
      assertThat(
              IntStream.range(0, found.length)
                  .mapToDouble(i -> Math.abs(found[i] - wanted[i]) / tolerance(wanted[i]))
                  .max()
                  .orElseThrow())
          .as("the worst error, in multiples of the tolerance")
          .isLessThan(1);
    }
  }

  /** The largest entries are above 1, and small ones are what is left of sums of such floats. */
  private static double tolerance(double entry) {
    return Math.max(2e-5, 1e-3 * Math.abs(entry));
  }

  private static Value loss(Backbone backbone, Tape tape) {
    return Losses.crossEntropy(backbone.apply(GraphBatch.of(tape, GRAPHS)).logits(), LABELS);
  }

  private static void backward(Backbone backbone, Weights weights) {
    try (Tape tape = Tape.training(weights, 1)) {
      tape.backward(loss(backbone, tape));
    }
  }

  private static double lossAt(
      Backbone backbone, Weights weights, double[] direction, double step) {
    double[] values = DoubleEngine.storage(weights.learned());
    double[] start = values.clone();
    Arrays.setAll(values, i -> start[i] + step * direction[i]);
    try (Tape tape = Tape.training(weights, 1)) {
      return DoubleEngine.storage(loss(backbone, tape).tensor())[0];
    } finally {
      Arrays.setAll(values, i -> start[i]);
    }
  }
}
