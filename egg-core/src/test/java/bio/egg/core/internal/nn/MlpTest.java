package bio.egg.core.internal.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.GradientCases;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.internal.optimiser.AdamW;
import bio.egg.core.internal.optimiser.AutoClip;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MlpTest {
  private final Engine engine = Engine.java(1);

  @Test
  void everyKindOfStepHasTheRightGradient() {
    Parameters parameters = new Parameters();
    Parameter x = parameters.uniform("x", 6, 3, 1);
    Mlp mlp =
        new Mlp(
            parameters,
            3,
            1,
            List.of(
                Step.dense(5),
                new Step.Dropout(0.2),
                Step.RELU,
                Step.LAYER_NORM,
                new Step.Dense(4, List.of(0, 3), true),
                Step.GRAPH_NORM,
                new Step.Activate(Activation.TANH),
                Step.BATCH_NORM));
    GradientCases.check(
        engine,
        parameters,
        tape ->
            mlp.apply(
                List.of(Rows.of(tape.parameter(x))),
                tape.column(1, 0, -1, 2, 0.5f, 0),
                tape.index(new int[] {0, 0, 0, 2, 2, 2}, 3)));
  }

  @Test
  void aSkipSeesTheValueBeforeTheRelu() {
    Parameters parameters = new Parameters();
    Mlp mlp =
        new Mlp(
            parameters, 1, List.of(Step.dense(1), Step.RELU, new Step.Dense(1, List.of(1), false)));
    Array zero = Array.of(new float[1]);
    Map<String, Array> arrays =
        Map.of(
            "0.weight",
            Array.of(new float[] {1}),
            "0.bias",
            zero,
            "2.weight",
            Array.of(new float[] {10, 1}),
            "2.bias",
            zero);
    try (Weights weights = Weights.of(engine, parameters, arrays);
        Tape tape = Tape.inference(weights)) {
      assertThat(mlp.apply(tape.column(-2, 3)).toArray()).containsExactly(-2, 33);
    }
  }

  @Test
  void batchNormKeepsRunningStatisticsForInference() {
    Parameters parameters = new Parameters();
    BatchNorm norm = new BatchNorm(parameters, 1);
    try (Weights weights = Weights.random(engine, parameters, 0)) {
      try (Tape tape = Tape.training(weights, 0)) {
        assertThat(norm.apply(tape.column(8, 12)).toArray())
            .containsExactly(new float[] {-1, 1}, within(1e-5f));
      }
      try (Tape tape = Tape.inference(weights)) {
        assertThat(norm.apply(tape.column(3)).toArray()[0])
            .isCloseTo((float) (2 / Math.sqrt(0.9 + 0.8)), within(1e-5f));
      }
    }
  }

  @Test
  void lossesMatchWorkedCases() {
    try (Tape tape = Tape.inference(engine)) {
      assertThat(
              Losses.weightedL1(tape.column(0.2f, 0.5f, 0.4f), new float[] {0.1f, 0.2f, 1}, 4)
                  .toArray()[0])
          .isCloseTo((0.2f + 0.6f) / 2, within(1e-6f));
      assertThat(
              Losses.crossEntropy(tape.column(0, 50, -200), new float[] {1, Float.NaN, 0.5f})
                  .toArray()[0])
          .isCloseTo((0.693147f + 100) / 2, within(1e-4f));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Losses.weightedL1(tape.column(0), new float[] {1.2f}, 2))
          .withMessageContaining("between 0 and 1, not 1.2");
    }
  }

  @Test
  void trainingLeavesFrozenLayersAndTheirStatisticsAlone() {
    Parameters parameters = Parameters.freezing(name -> !name.startsWith("net.2."));
    Mlp mlp =
        new Mlp(
            parameters.within("net"), 1, List.of(Step.dense(3), Step.BATCH_NORM, Step.dense(1)));
    try (Weights weights = Weights.random(Engine.java(1), parameters, 1);
        AdamW optimiser = new AdamW(weights, 0.01, new AutoClip(1, 1));
        Tape tape = Tape.training(weights, 1)) {
      Map<String, Array> before = weights.toArrays();
      tape.backward(mlp.apply(tape.column(1, 2, 4)).sum());
      optimiser.step(0.1, 1);
      Map<String, Array> after = weights.toArrays();
      assertThat(before.keySet())
          .filteredOn(name -> !before.get(name).equals(after.get(name)))
          .containsExactly("net.2.weight", "net.2.bias");
    }
  }
}
