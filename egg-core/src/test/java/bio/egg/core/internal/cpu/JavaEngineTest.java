package bio.egg.core.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.EngineContract;
import bio.egg.core.EngineException;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class JavaEngineTest extends EngineContract {
  @Override
  protected Engine open() {
    return Engine.java(3);
  }

  @Test
  void theThreadCountChangesNoBit() {
    assertThat(gradientOn(1)).isEqualTo(gradientOn(2)).isEqualTo(gradientOn(7));
  }

  private static float[] gradientOn(int threads) {
    Parameters parameters = new Parameters();
    Parameter x = parameters.uniform("x", 5003, 45, 1);
    Parameter w = parameters.uniform("w", 301, 45, 45);
    Engine engine = Engine.java(threads);
    try (Weights weights = Weights.random(engine, parameters, 1);
        Tape tape = Tape.training(weights, 2)) {
      Index index = tape.index(new SplittableRandom(3).ints(5003, 0, 90).toArray(), 90);
      Value hidden =
          tape.parameter(x).matmulTransposed(tape.parameter(w)).apply(Activation.GELU).dropout(0.1);
      tape.backward(
          Ops.segmentSoftmax(hidden, index).times(hidden).matmul(tape.parameter(w)).mean());
      return engine.download(weights.gradient());
    }
  }

  @Test
  void anUnknownOrAbsentEngineIsNamed() {
    assertThatThrownBy(() -> Engine.open("tpu", 1))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("no engine named 'tpu'");
    assertThatThrownBy(() -> Engine.open("CUDA", 1))
        .hasMessageContaining("egg-cuda is not on the class path");
  }
}
