package bio.egg.core.internal.nn;

import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Value;

/** Normalises each row, then scales and shifts each column (Ba, Kiros and Hinton 2016). */
public final class LayerNorm {
  static final float EPSILON = 1e-5f;

  private final Parameter gain;
  private final Parameter bias;

  /** Declares {@code weight} and {@code bias}. */
  public LayerNorm(Parameters parameters, int width) {
    gain = parameters.filled("weight", width, 1);
    bias = parameters.filled("bias", width, 0);
  }

  /** Returns the normalised rows. */
  public Value apply(Value x) {
    return Ops.layerNorm(x, x.tape().parameter(gain), x.tape().parameter(bias), EPSILON);
  }
}
