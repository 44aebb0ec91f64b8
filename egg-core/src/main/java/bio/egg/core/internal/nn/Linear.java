package bio.egg.core.internal.nn;

import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dense layer y = x W' + b. Its input may come in parts, as in {@link Ops#linear}. */
public final class Linear {
  private final Parameter weight;
  private final @Nullable Parameter bias;

  /** Declares {@code weight} and {@code bias}. */
  public Linear(Parameters parameters, int inputs, int outputs) {
    this(parameters, inputs, outputs, true);
  }

  /** Declares {@code weight} and, if {@code biased}, {@code bias}. */
  public Linear(Parameters parameters, int inputs, int outputs, boolean biased) {
    weight = parameters.uniform("weight", outputs, inputs, inputs);
    bias = biased ? parameters.uniform("bias", 1, outputs, inputs) : null;
  }

  /** Maps each row. */
  public Value apply(Value x) {
    return apply(List.of(Rows.of(x)), false);
  }

  /** Maps the parts, taken side by side, and then applies ReLU if {@code rectify}. */
  public Value apply(List<Rows> parts, boolean rectify) {
    Tape tape = parts.get(0).value().tape();
    return Ops.linear(
        parts, tape.parameter(weight), bias == null ? null : tape.parameter(bias), rectify);
  }
}
