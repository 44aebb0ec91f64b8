package bio.egg.core.internal.cpu;

import bio.egg.core.Activation;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;

/** Kernels as plain loops: the fallback, the tails of the vector kernels, and their reference. */
final class PlainKernels implements Kernels {
  @Override
  public String description() {
    return "plain loops";
  }

  @Override
  public int tileColumns() {
    return 4;
  }

  @Override
  public void tile(
      float[] a,
      int aAt,
      int aStride,
      float[] panel,
      int panelAt,
      int depth,
      float[] c,
      int cAt,
      int cStride,
      boolean add) {
    for (int row = 0; row < TILE_ROWS; row += 2) {
      twoRows(
          a,
          aAt + row * aStride,
          aStride,
          1,
          panel,
          panelAt,
          depth,
          c,
          cAt + row * cStride,
          cStride,
          add);
    }
  }

  @Override
  public void tileOfTransposed(
      float[] a,
      int aAt,
      int aStride,
      float[] panel,
      int panelAt,
      int depth,
      float[] c,
      int cAt,
      int cStride,
      boolean add) {
    for (int row = 0; row < TILE_ROWS; row += 2) {
      twoRows(
          a, aAt + row, 1, aStride, panel, panelAt, depth, c, cAt + row * cStride, cStride, add);
    }
  }

  private static void twoRows(
      float[] a,
      int aAt,
      int rowStep,
      int depthStep,
      float[] panel,
      int panelAt,
      int depth,
      float[] c,
      int cAt,
      int cStride,
      boolean add) {
    float upper0 = 0, upper1 = 0, upper2 = 0, upper3 = 0;
    float lower0 = 0, lower1 = 0, lower2 = 0, lower3 = 0;
    for (int k = 0; k < depth; k++) {
      float upper = a[aAt + k * depthStep];
      float lower = a[aAt + k * depthStep + rowStep];
      int at = panelAt + 4 * k;
      upper0 += upper * panel[at];
      upper1 += upper * panel[at + 1];
      upper2 += upper * panel[at + 2];
      upper3 += upper * panel[at + 3];
      lower0 += lower * panel[at];
      lower1 += lower * panel[at + 1];
      lower2 += lower * panel[at + 2];
      lower3 += lower * panel[at + 3];
    }
    store(upper0, upper1, upper2, upper3, c, cAt, add);
    store(lower0, lower1, lower2, lower3, c, cAt + cStride, add);
  }

  private static void store(
      float first, float second, float third, float fourth, float[] c, int at, boolean add) {
    store(first, c, at, add);
    store(second, c, at + 1, add);
    store(third, c, at + 2, add);
    store(fourth, c, at + 3, add);
  }

  static void store(float value, float[] out, int at, boolean add) {
    out[at] = add ? out[at] + value : value;
  }

  @Override
  public float dot(float[] a, int aAt, float[] b, int bAt, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) {
      sum += a[aAt + i] * b[bAt + i];
    }
    return sum;
  }

  @Override
  public float sum(float[] x, int at, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[at + i];
    }
    return sum;
  }

  @Override
  public void scale(
      float[] x, int at, float factor, float shift, float[] out, int outAt, int n, boolean add) {
    for (int i = 0; i < n; i++) {
      store(x[at + i] * factor + shift, out, outAt + i, add);
    }
  }

  @Override
  public void plus(
      float[] a, int aAt, float[] b, int bAt, float floor, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i++) {
      out[outAt + i] = Math.max(a[aAt + i] + b[bAt + i], floor);
    }
  }

  @Override
  public void pick(
      float[] x,
      int[] starts,
      int shift,
      int count,
      float floor,
      float[] out,
      int outAt,
      int outStride,
      int n,
      boolean add) {
    for (int row = 0; row < count && n > 0; row++) {
      int from = starts[row] + shift;
      int to = outAt + row * outStride;
      for (int i = 0; i < n; i++) {
        out[to + i] = Math.max(add ? out[to + i] + x[from + i] : x[from + i], floor);
      }
    }
  }

  @Override
  public void combine(
      float[] x,
      int[] starts,
      int shift,
      float[] factors,
      int count,
      float[] out,
      int outAt,
      int n,
      boolean add) {
    for (int i = 0; i < n; i++) {
      float sum = 0;
      for (int run = 0; run < count; run++) {
        sum += factors[run] * x[starts[run] + shift + i];
      }
      store(sum, out, outAt + i, add);
    }
  }

  @Override
  public void multiply(
      float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n, boolean add) {
    for (int i = 0; i < n; i++) {
      store(a[aAt + i] * b[bAt + i], out, outAt + i, add);
    }
  }

  @Override
  public void max(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i++) {
      out[outAt + i] = Math.max(a[aAt + i], b[bAt + i]);
    }
  }

  @Override
  public void relu(float[] x, int at, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i++) {
      out[outAt + i] = Math.max(x[at + i], 0);
    }
  }

  @Override
  public void reluGradient(
      float[] x,
      int at,
      float[] gradient,
      int gradientAt,
      float[] out,
      int outAt,
      int n,
      boolean add) {
    for (int i = 0; i < n; i++) {
      store(x[at + i] > 0 ? gradient[gradientAt + i] : 0, out, outAt + i, add);
    }
  }

  @Override
  public void exp(float[] x, int at, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i++) {
      out[outAt + i] = (float) Math.exp(x[at + i]);
    }
  }

  @Override
  public void gelu(float[] x, int at, float[] out, int outAt, int n) {
    for (int i = 0; i < n; i++) {
      out[outAt + i] = (float) Activation.GELU.value(x[at + i]);
    }
  }

  @Override
  public void dropout(
      float[] x, int at, DropoutMask mask, int first, float[] out, int outAt, int n, boolean add) {
    for (int i = 0; i < n; i++) {
      store(x[at + i] * mask.at(first + i), out, outAt + i, add);
    }
  }

  @Override
  public void adamW(
      AdamWStep step,
      float[] gradient,
      float[] mean,
      float[] square,
      float[] weights,
      int from,
      int to) {
    for (int i = from; i < to; i++) {
      float g = gradient[i] * step.gradientScale();
      mean[i] = step.beta1() * mean[i] + (1 - step.beta1()) * g;
      square[i] = step.beta2() * square[i] + (1 - step.beta2()) * g * g;
      weights[i] =
          step.shrink() * weights[i]
              - step.rate() * mean[i] / ((float) Math.sqrt(square[i]) + step.epsilon());
    }
  }
}
