package bio.egg.core;

/** A function applied to each element. The definitions here are the reference for every engine. */
public enum Activation {
  /** max(x, 0). */
  RELU,
  /** 1 / (1 + exp(-x)). */
  SIGMOID,
  /** x times the normal distribution function of x: the erf form, not the tanh one. */
  GELU,
  /** The hyperbolic tangent. */
  TANH,
  /** log(1 + exp(x)). */
  SOFTPLUS,
  /** The exponential. */
  EXP,
  /** The natural logarithm. */
  LOG,
  /** The absolute value. */
  ABS,
  /** 1 / sqrt(x). */
  RSQRT;

  /** Returns the function at {@code x}. NaN stays NaN. */
  public double value(double x) {
    return switch (this) {
      case RELU -> Math.max(x, 0);
      case SIGMOID -> 1 / (1 + Math.exp(-x));
      case GELU -> x * normalDistribution(x);
      case TANH -> Math.tanh(x);
      case SOFTPLUS -> Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
      case EXP -> Math.exp(x);
      case LOG -> Math.log(x);
      case ABS -> Math.abs(x);
      case RSQRT -> 1 / Math.sqrt(x);
    };
  }

  /** Returns the derivative at {@code x}; 0 at a kink. */
  public double slope(double x) {
    return switch (this) {
      case RELU -> x > 0 ? 1 : 0;
      case SIGMOID -> value(x) * value(-x);
      case GELU -> normalDistribution(x) + x * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
      case TANH -> 1 - value(x) * value(x);
      case SOFTPLUS -> SIGMOID.value(x);
      case EXP -> Math.exp(x);
      case LOG -> 1 / x;
      case ABS -> Math.signum(x);
      case RSQRT -> -0.5 * value(x) / x;
    };
  }

  /** Abramowitz and Stegun 7.1.26, whose error is under 1e-7 here. */
  private static double normalDistribution(double x) {
    double t = 1 / (1 + 0.3275911 * Math.abs(x) / Math.sqrt(2));
    double series =
        t
            * (0.254829592
                + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    double tail = 0.5 * series * Math.exp(-x * x / 2);
    return x < 0 ? tail : 1 - tail;
  }
}
