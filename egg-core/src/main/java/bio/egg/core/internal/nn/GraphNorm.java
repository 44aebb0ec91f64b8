package bio.egg.core.internal.nn;

import bio.egg.core.Activation;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.List;

/**
 * Normalises each column within each graph (Cai et al. 2021). With c = x - a mean(x) for a learned
 * a, the output is gain c / sqrt(mean(c c) + 1e-5) + bias.
 */
public final class GraphNorm {
  private final Parameter gain;
  private final Parameter bias;
  private final Parameter meanShare;

  /** Declares {@code weight}, {@code bias} and {@code mean_scale}. */
  public GraphNorm(Parameters parameters, int width) {
    gain = parameters.filled("weight", width, 1);
    bias = parameters.filled("bias", width, 0);
    meanShare = parameters.filled("mean_scale", width, 1);
  }

  /** Returns the normalised rows, where {@code graphs} says which graph each belongs to. */
  public Value apply(Value x, Index graphs) {
    Tape tape = x.tape();
    Value shift = Ops.segmentMean(x, graphs).times(tape.parameter(meanShare)).times(-1);
    Value centred = Ops.add(List.of(Rows.of(x), new Rows(shift, graphs)));
    Value variance = Ops.segmentMean(centred.times(centred), graphs);
    Value factor =
        variance.scale(1, LayerNorm.EPSILON).apply(Activation.RSQRT).times(tape.parameter(gain));
    return centred.times(Ops.gather(factor, graphs)).plus(tape.parameter(bias));
  }
}
