package bio.egg.piscore.internal.svm;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A trained support vector machine. Immutable, and bound to no engine. */
public final class Svm {
  /** Bounds the kernel matrix that is held at once. */
  private static final int POINTS_PER_BLOCK = 128;

  private final Kernel kernel;
  private final List<float[]> supportVectors;
  private final float[] coefficients;
  private final float intercept;

  Svm(Kernel kernel, List<float[]> supportVectors, float[] coefficients, float intercept) {
    if (supportVectors.isEmpty() || supportVectors.size() != coefficients.length) {
      throw new IllegalArgumentException(
          "an SVM needs support vectors, and a coefficient for each");
    }
    this.kernel = kernel;
    this.supportVectors = supportVectors;
    this.coefficients = coefficients;
    this.intercept = intercept;
  }

  /** Reads the arrays that {@link #arrays} gave, stored under a prefix. */
  public static Svm read(ModelFile file, String prefix) {
    Array vectors = file.array(prefix + "support_vectors");
    float[] values = vectors.floats();
    int width = vectors.columns();
    return new Svm(
        new Kernel(file.array(prefix + "gamma").floats()[0]),
        IntStream.range(0, values.length / width)
            .mapToObj(i -> Arrays.copyOfRange(values, i * width, (i + 1) * width))
            .toList(),
        file.array(prefix + "coefficients").floats(),
        file.array(prefix + "intercept").floats()[0]);
  }

  /** All that defines it, for a model file. */
  public Map<String, Array> arrays() {
    float[] vectors = new float[supportCount() * features()];
    for (int i = 0; i < supportCount(); i++) {
      System.arraycopy(supportVectors.get(i), 0, vectors, i * features(), features());
    }
    return Map.of(
        "support_vectors", Array.of(vectors, supportCount(), features()),
        "coefficients", Array.of(coefficients),
        "intercept", Array.of(new float[] {intercept}),
        "gamma", Array.of(new float[] {(float) kernel.gamma()}));
  }

  /** The number of support vectors. */
  public int supportCount() {
    return coefficients.length;
  }

  /** The length of a point. */
  public int features() {
    return supportVectors.get(0).length;
  }

  /** Each point's decision value: above 0 for the positive class, and 1 in size on the margin. */
  public double[] decide(Engine engine, List<float[]> points) {
    List<Tensor> held = new ArrayList<>();
    UnaryOperator<Tensor> hold =
        tensor -> {
          held.add(tensor);
          return tensor;
        };
    try {
      Tensor left = hold.apply(kernel.left(engine, points, features()));
      Tensor right = hold.apply(kernel.right(engine, supportVectors, features()));
      Tensor weights = hold.apply(engine.upload(coefficients, supportCount(), 1));
      Tensor block =
          hold.apply(engine.allocate(Math.min(POINTS_PER_BLOCK, points.size()), supportCount()));
      Tensor sums = hold.apply(engine.allocate(points.size(), 1));
      for (int from = 0; from < points.size(); from += POINTS_PER_BLOCK) {
        int count = Math.min(POINTS_PER_BLOCK, points.size() - from);
        kernel.evaluate(engine, left.rows(from, count), right, block.rows(0, count));
        engine.product(
            block.rows(0, count), false, weights, false, sums.rows(from, count), Write.SET);
      }
      float[] values = engine.download(sums);
      return IntStream.range(0, values.length)
          .mapToDouble(i -> (double) values[i] + intercept)
          .toArray();
    } finally {
      held.forEach(engine::release);
    }
  }
}
