package bio.egg.piscore.internal.svm;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.Arrays;
import java.util.List;

/**
 * A kernel function: {@code exp(-gamma |x - y|^2)}, or the dot product where gamma is 0.
 *
 * <p>Both are one matrix product. Since {@code -gamma |x - y|^2 = [x, |x|^2, 1] . [2 gamma y,
 * -gamma, -gamma |y|^2]}, each point gets two more columns, in one way on the left and in another
 * on the right.
 */
public record Kernel(double gamma) {
  /** The dot product. */
  public static final Kernel LINEAR = new Kernel(0);

  /** Requires a gamma that is finite and not negative. */
  public Kernel {
    if (!(gamma >= 0 && Double.isFinite(gamma))) {
      throw new IllegalArgumentException("gamma must be 0 or more, not " + gamma);
    }
  }

  /** The kernel of a point with itself. */
  double diagonal(float[] point) {
    return gamma == 0 ? squaredLength(point) : 1;
  }

  /** Uploads points as the rows of a left factor. */
  Tensor left(Engine engine, List<float[]> points, int features) {
    int width = features + 2;
    float[] values = new float[Tensor.size(points.size(), width)];
    for (int i = 0; i < points.size(); i++) {
      System.arraycopy(checked(points.get(i), features), 0, values, i * width, features);
      values[i * width + features] = (float) squaredLength(points.get(i));
      values[i * width + features + 1] = 1;
    }
    return engine.upload(values, points.size(), width);
  }

  /** Uploads points as the columns of a right factor. */
  Tensor right(Engine engine, List<float[]> points, int features) {
    int count = points.size();
    float[] values = new float[Tensor.size(features + 2, count)];
    for (int i = 0; i < count; i++) {
      float[] point = checked(points.get(i), features);
      for (int feature = 0; feature < features; feature++) {
        values[feature * count + i] = (float) (point[feature] * (gamma == 0 ? 1 : 2 * gamma));
      }
      values[features * count + i] = (float) -gamma;
      values[(features + 1) * count + i] = (float) (-gamma * squaredLength(point));
    }
    return engine.upload(values, features + 2, count);
  }

  /** The kernel of each point on the left with each on the right. */
  void evaluate(Engine engine, Tensor left, Tensor right, Tensor out) {
    engine.product(left, false, right, false, out, Write.SET);
    if (gamma > 0) {
      engine.apply(Activation.EXP, out, out);
    }
  }

  private static float[] checked(float[] point, int features) {
    if (point.length != features || !Double.isFinite(squaredLength(point))) {
      throw new IllegalArgumentException(
          "expected " + features + " finite values, not " + Arrays.toString(point));
    }
    return point;
  }

  private static double squaredLength(float[] point) {
    double sum = 0;
    for (float value : point) {
      sum += (double) value * value;
    }
    return sum;
  }
}
