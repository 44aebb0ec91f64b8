package bio.egg.core.internal.cpu;

import static bio.egg.core.internal.cpu.Heap.array;

import bio.egg.core.internal.tensor.Tensor;

/** Layer normalisation (Ba, Kiros and Hinton 2016) and its gradient, on a range of rows. */
final class LayerNorms {
  private static final Kernels KERNELS = Kernels.BEST;

  private LayerNorms() {}

  static void forward(
      Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out, int from, int to) {
    float[] result = array(out);
    int width = x.columns();
    for (int row = from; row < to; row++) {
      int at = out.start(row);
      normalise(x, row, epsilon, result, at);
      KERNELS.multiply(result, at, array(gain), gain.offset(), result, at, width, false);
      KERNELS.scale(array(bias), bias.offset(), 1, 0, result, at, width, true);
    }
  }

  /** With z the normalised row and g = gradient * gain: (g - mean(g) - z mean(g z)) / deviation. */
  static void backward(
      Tensor x,
      Tensor gain,
      float epsilon,
      Tensor gradient,
      Tensor gainTerms,
      Tensor out,
      boolean add,
      int from,
      int to) {
    int width = x.columns();
    float[] z = new float[width];
    float[] g = new float[width];
    for (int row = from; row < to; row++) {
      float inverse = normalise(x, row, epsilon, z, 0);
      KERNELS.multiply(
          array(gradient),
          gradient.start(row),
          z,
          0,
          array(gainTerms),
          gainTerms.start(row),
          width,
          false);
      KERNELS.multiply(
          array(gradient), gradient.start(row), array(gain), gain.offset(), g, 0, width, false);
      float mean = KERNELS.sum(g, 0, width) / width;
      KERNELS.scale(z, 0, -KERNELS.dot(g, 0, z, 0, width) / width, -mean, g, 0, width, true);
      KERNELS.scale(g, 0, inverse, 0, array(out), out.start(row), width, add);
    }
  }

  /** Writes the normalised row, and returns the inverse of its deviation. */
  private static float normalise(Tensor x, int row, float epsilon, float[] z, int at) {
    int width = x.columns();
    float mean = KERNELS.sum(array(x), x.start(row), width) / width;
    KERNELS.scale(array(x), x.start(row), 1, -mean, z, at, width, false);
    float inverse = 1 / (float) Math.sqrt(KERNELS.dot(z, at, z, at, width) / width + epsilon);
    KERNELS.scale(z, at, inverse, 0, z, at, width, false);
    return inverse;
  }
}
