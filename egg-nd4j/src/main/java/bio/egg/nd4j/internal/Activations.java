package bio.egg.nd4j.internal;

import bio.egg.core.Activation;
import java.util.function.BiFunction;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.Op;
import org.nd4j.linalg.api.ops.impl.scalar.Step;
import org.nd4j.linalg.api.ops.impl.transforms.floating.RSqrt;
import org.nd4j.linalg.api.ops.impl.transforms.same.Abs;
import org.nd4j.linalg.api.ops.impl.transforms.same.Sign;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Erf;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Exp;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Log;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Log1p;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Sigmoid;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Tanh;
import org.nd4j.linalg.factory.Nd4j;

/** Each {@link Activation} and its slope in ND4J's operations. Results are new arrays. */
final class Activations {
  private Activations() {}

  static INDArray value(Scratch s, Activation function, INDArray x) {
    return switch (function) {
      // ND4J's own ReLU turns NaN into 0, which would hide a network that has diverged.
      case RELU -> map(s, Abs::new, x).addi(x).muli(0.5f);
      case SIGMOID -> map(s, Sigmoid::new, x);
      case GELU -> normalDistribution(s, x).muli(x);
      case TANH -> map(s, Tanh::new, x);
      case SOFTPLUS ->
          map(s, Log1p::new, map(s, Exp::new, map(s, Abs::new, x).muli(-1)))
              .addi(value(s, Activation.RELU, x));
      case EXP -> map(s, Exp::new, x);
      case LOG -> map(s, Log::new, x);
      case ABS -> map(s, Abs::new, x);
      case RSQRT -> map(s, RSqrt::new, x);
    };
  }

  static INDArray slope(Scratch s, Activation function, INDArray x) {
    return switch (function) {
      case RELU -> map(s, (in, out) -> new Step(in, out, 0), x);
      case SIGMOID -> map(s, Sigmoid::new, x).muli(map(s, Sigmoid::new, s.scale(x, -1, 0)));
      case GELU ->
          map(s, Exp::new, s.times(x, x).muli(-0.5f))
              .muli(x)
              .muli(1 / Math.sqrt(2 * Math.PI))
              .addi(normalDistribution(s, x));
      case TANH -> {
        INDArray tanh = map(s, Tanh::new, x);
        yield s.scale(s.times(tanh, tanh), -1, 1);
      }
      case SOFTPLUS -> map(s, Sigmoid::new, x);
      case EXP -> map(s, Exp::new, x);
      case LOG -> s.like(x).assign(1).divi(x);
      case ABS -> map(s, Sign::new, x);
      case RSQRT -> map(s, RSqrt::new, x).divi(x).muli(-0.5f);
    };
  }

  private static INDArray normalDistribution(Scratch s, INDArray x) {
    return map(s, Erf::new, s.scale(x, (float) Math.sqrt(0.5), 0)).addi(1).muli(0.5f);
  }

  /** Runs an element-wise operation, given by its constructor from input and output. */
  static INDArray map(Scratch s, BiFunction<INDArray, INDArray, Op> operation, INDArray x) {
    INDArray out = s.like(x);
    Nd4j.exec(operation.apply(x, out));
    return out;
  }
}
