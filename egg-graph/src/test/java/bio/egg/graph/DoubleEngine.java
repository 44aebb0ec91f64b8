package bio.egg.graph;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import bio.egg.structure.internal.energy.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The engine's operations as their definitions, in double precision, where finite differences are
 * exact enough to judge gradients.
 */
final class DoubleEngine implements Engine {
  private static final class Doubles implements Tensor.Storage {
    private final double[] values;

    Doubles(double[] values) {
      this.values = values;
    }
  }

  private interface Formula {
    double at(int row, int column);
  }

  /** Returns the storage of a tensor, through which a test reads and changes it unrounded. */
  static double[] storage(Tensor tensor) {
    return ((Doubles) tensor.storage()).values;
  }

  /** A single row or column stands for all. */
  private static double at(Tensor x, int row, int column) {
    return storage(x)[x.start(x.rows() == 1 ? 0 : row) + (x.columns() == 1 ? 0 : column)];
  }

  private static int row(Index index, int item) {
    return index == null ? item : index.entries()[item];
  }

  private static double sum(int count, IntToDoubleFunction term) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += term.applyAsDouble(i);
    }
    return sum;
  }

  /** Computes all elements before it stores any, since the output may be an input. */
  private static void store(Tensor out, Write write, Formula formula) {
    int width = out.columns();
    double[] result = new double[out.size()];
    Arrays.setAll(
        result,
        i ->
            formula.at(i / width, i % width)
                + (write == Write.ADD ? at(out, i / width, i % width) : 0));
    for (int row = 0; row < out.rows(); row++) {
      System.arraycopy(result, row * width, storage(out), out.start(row), width);
    }
  }

  @Override
  public String description() {
    return "double precision";
  }

  @Override
  public Tensor allocate(int rows, int columns) {
    return Tensor.dense(new Doubles(new double[rows * columns]), rows, columns);
  }

  @Override
  public Tensor upload(List<float[]> pieces, int rows, int columns) {
    double[] values =
        pieces.stream()
            .flatMapToDouble(piece -> IntStream.range(0, piece.length).mapToDouble(i -> piece[i]))
            .toArray();
    return Tensor.dense(new Doubles(values), rows, columns);
  }

  @Override
  public float[] download(Tensor x) {
    float[] values = new float[x.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) at(x, i / x.columns(), i % x.columns());
    }
    return values;
  }

  @Override
  public void release(Tensor tensor) {}

  @Override
  public long bytesInUse() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void fill(float value, Tensor out) {
    store(out, Write.SET, (r, c) -> value);
  }

  @Override
  public void product(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    store(
        out,
        write,
        (r, c) -> {
          double sum = 0;
          for (int k = 0; k < (transposeA ? a.rows() : a.columns()); k++) {
            sum +=
                (transposeA ? at(a, k, r) : at(a, r, k)) * (transposeB ? at(b, c, k) : at(b, k, c));
          }
          return sum;
        });
  }

  @Override
  public void scale(Tensor x, float factor, float shift, Tensor out, Write write) {
    store(out, write, (r, c) -> at(x, r, c) * factor + shift);
  }

  @Override
  public void multiply(Tensor a, Tensor b, Tensor out, Write write) {
    store(out, write, (r, c) -> at(a, r, c) * at(b, r, c));
  }

  @Override
  public void apply(Activation function, Tensor x, Tensor out) {
    store(out, Write.SET, (r, c) -> function.value(at(x, r, c)));
  }

  @Override
  public void applyGradient(
      Activation function, Tensor x, Tensor gradient, Tensor out, Write write) {
    store(out, write, (r, c) -> function.slope(at(x, r, c)) * at(gradient, r, c));
  }

  @Override
  public void reduce(Tensor x, Tensor out, Write write) {
    int rows = out.rows() == 1 ? x.rows() : 1;
    int columns = out.columns() == 1 ? x.columns() : 1;
    store(out, write, (r, c) -> sum(rows * columns, i -> at(x, r + i / columns, c + i % columns)));
  }

  @Override
  public void gather(List<Term> terms, boolean rectify, Tensor out, Write write) {
    store(
        out,
        write,
        (r, c) ->
            sum(terms.size(), t -> at(terms.get(t).tensor(), row(terms.get(t).index(), r), c)));
    if (rectify) {
      apply(Activation.RELU, out, out);
    }
  }

  /** Sums over the items of a segment; with no index, each item is a segment. */
  private static double within(Index index, int segment, IntToDoubleFunction term) {
    if (index == null) {
      return term.applyAsDouble(segment);
    }
    int first = index.starts()[segment];
    return sum(
        index.starts()[segment + 1] - first, i -> term.applyAsDouble(index.members()[first + i]));
  }

  @Override
  public void segmentSum(Tensor x, Index index, Tensor out, Write write) {
    store(out, write, (r, c) -> within(index, r, e -> at(x, e, c)));
  }

  @Override
  public void segmentSoftmax(Tensor x, Index index, Tensor out) {
    store(
        out,
        Write.SET,
        (r, c) -> 1 / within(index, row(index, r), e -> Math.exp(at(x, e, c) - at(x, r, c))));
  }

  @Override
  public void edgeDot(Tensor a, Index rowOfA, Tensor b, Index rowOfB, Tensor out, Write write) {
    int width = a.columns() / out.columns();
    store(
        out,
        write,
        (e, h) ->
            sum(
                width,
                k -> at(a, row(rowOfA, e), h * width + k) * at(b, row(rowOfB, e), h * width + k)));
  }

  @Override
  public void edgeSum(
      Tensor weights, Tensor x, Index rowOfX, Index rowOfOut, Tensor out, Write write) {
    int width = x.columns() / weights.columns();
    store(
        out,
        write,
        (r, c) -> within(rowOfOut, r, e -> at(weights, e, c / width) * at(x, row(rowOfX, e), c)));
  }

  private static double[] rowMeans(Tensor shape, Formula formula) {
    return IntStream.range(0, shape.rows())
        .mapToDouble(r -> sum(shape.columns(), c -> formula.at(r, c)) / shape.columns())
        .toArray();
  }

  private record Normalised(Formula value, IntToDoubleFunction deviation) {
    static Normalised of(Tensor x, float epsilon) {
      double[] mean = rowMeans(x, (r, c) -> at(x, r, c));
      double[] variance = rowMeans(x, (r, c) -> Math.pow(at(x, r, c) - mean[r], 2));
      IntToDoubleFunction deviation = r -> Math.sqrt(variance[r] + epsilon);
      return new Normalised(
          (r, c) -> (at(x, r, c) - mean[r]) / deviation.applyAsDouble(r), deviation);
    }
  }

  @Override
  public void layerNorm(Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out) {
    Formula z = Normalised.of(x, epsilon).value();
    store(out, Write.SET, (r, c) -> z.at(r, c) * at(gain, 0, c) + at(bias, 0, c));
  }

  @Override
  public void layerNormGradient(
      Tensor x,
      Tensor gain,
      float epsilon,
      Tensor gradient,
      Tensor gainTerms,
      Tensor out,
      Write write) {
    Normalised rows = Normalised.of(x, epsilon);
    Formula z = rows.value();
    Formula g = (r, c) -> at(gradient, r, c) * at(gain, 0, c);
    double[] mean = rowMeans(x, g);
    double[] along = rowMeans(x, (r, c) -> g.at(r, c) * z.at(r, c));
    store(gainTerms, Write.SET, (r, c) -> at(gradient, r, c) * z.at(r, c));
    store(
        out,
        write,
        (r, c) ->
            (g.at(r, c) - mean[r] - z.at(r, c) * along[r]) / rows.deviation().applyAsDouble(r));
  }

  @Override
  public void dropout(Tensor x, DropoutMask mask, Tensor out, Write write) {
    store(out, write, (r, c) -> at(x, r, c) * mask.at(r * out.columns() + c));
  }

  @Override
  public void adamW(AdamWStep step, Tensor gradient, Tensor mean, Tensor square, Tensor weights) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
