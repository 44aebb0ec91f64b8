package bio.egg.core.internal.tensor;

/**
 * The constants of one AdamW step (Loshchilov and Hutter 2019). With g the gradient times {@code
 * gradientScale}:
 *
 * <pre>
 * mean   = beta1 mean + (1 - beta1) g
 * square = beta2 square + (1 - beta2) g g
 * weight = shrink weight - rate mean / (sqrt(square) + epsilon)
 * </pre>
 *
 * <p>{@code rate} and {@code epsilon} already hold the bias corrections.
 */
public record AdamWStep(
    float gradientScale, float beta1, float beta2, float shrink, float rate, float epsilon) {
  /** Returns step {@code number}, from 1, with betas 0.9 and 0.999 and epsilon 1e-8. */
  public static AdamWStep of(
      long number, double learningRate, double weightDecay, double gradientScale) {
    double root = Math.sqrt(1 - Math.pow(0.999, (double) number));
    double rate = learningRate * root / (1 - Math.pow(0.9, (double) number));
    return new AdamWStep(
        (float) gradientScale,
        0.9f,
        0.999f,
        (float) (1 - learningRate * weightDecay),
        (float) rate,
        (float) (1e-8 * root));
  }
}
