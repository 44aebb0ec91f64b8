package bio.egg.core.internal.nn;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;

/**
 * Normalises each column over the batch (Ioffe and Szegedy 2015). Outside training, when it is
 * frozen, and for a batch of one row, which has no spread, it uses the running statistics of
 * earlier batches.
 */
public final class BatchNorm {
  private static final float MOMENTUM = 0.1f;

  private final Parameter gain;
  private final Parameter bias;
  private final Parameter runningMean;
  private final Parameter runningVariance;

  /** Declares {@code weight}, {@code bias}, {@code running_mean} and {@code running_var}. */
  public BatchNorm(Parameters parameters, int width) {
    gain = parameters.filled("weight", width, 1);
    bias = parameters.filled("bias", width, 0);
    runningMean = parameters.statistic("running_mean", width, 0);
    runningVariance = parameters.statistic("running_var", width, 1);
  }

  /** Returns the normalised columns. In training it also updates the running statistics. */
  public Value apply(Value x) {
    Tape tape = x.tape();
    int rows = x.rows();
    boolean fromBatch = tape.isTraining() && rows > 1 && gain.isLearned();
    Value mean = fromBatch ? x.columnSums().times(1.0 / rows) : tape.parameter(runningMean);
    Value centred = x.minus(mean);
    Value variance =
        fromBatch
            ? centred.times(centred).columnSums().times(1.0 / rows)
            : tape.parameter(runningVariance);
    if (fromBatch) {
      follow(runningMean, mean, 1);
      follow(runningVariance, variance, rows / (rows - 1f));
    }
    Value factor =
        variance.scale(1, LayerNorm.EPSILON).apply(Activation.RSQRT).times(tape.parameter(gain));
    return centred.times(factor).plus(tape.parameter(bias));
  }

  private static void follow(Parameter statistic, Value seen, float correction) {
    Tensor running = seen.tape().parameter(statistic).tensor();
    Engine engine = seen.tape().engine();
    engine.scale(running, 1 - MOMENTUM, 0, running, Write.SET);
    engine.scale(seen.tensor(), MOMENTUM * correction, 0, running, Write.ADD);
  }
}
