package bio.egg.core;

import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds tensors and computes on them: the one seam between networks and hardware.
 *
 * <p>Every tensor may be a strided view, and may be empty. An output comes last, has its final
 * shape, and overlaps no input unless the method allows it. Callers check shapes; {@link Value}
 * does. Where an input <em>broadcasts</em>, a single row or column stands for all. The same inputs
 * give the same bits every time. Several threads may call an engine, on different outputs.
 */
public interface Engine extends AutoCloseable {
  /** Returns the pure-Java engine on all processors. It holds nothing that needs closing. */
  static Engine java() {
    return java(Runtime.getRuntime().availableProcessors());
  }

  /** Returns the pure-Java engine. Its results do not depend on {@code threads}. */
  static Engine java(int threads) {
    return open("java", threads);
  }

  /**
   * Starts the engine named {@code java}, {@code nd4j} or {@code cuda}.
   *
   * @throws EngineException with the reason, if it cannot start; no other engine stands in
   */
  static Engine open(String name, int threads) {
    return Engines.open(name, threads);
  }

  /** Returns one line on what does the work, such as the vector width or the card. */
  String description();

  /**
   * Runs tasks 0 to {@code count - 1} on the host, side by side if this engine has threads to
   * spare, and returns when all have ended.
   */
  default void runAll(int count, IntConsumer task) {
    IntStream.range(0, count).forEach(task);
  }

  /** Returns a dense tensor with undefined content, to be given back with {@link #release}. */
  Tensor allocate(int rows, int columns);

  /** Returns a new dense tensor of the pieces one after another, which fill it exactly. */
  Tensor upload(List<float[]> pieces, int rows, int columns);

  /** Returns a new dense tensor with a copy of {@code rows * columns} values. */
  default Tensor upload(float[] values, int rows, int columns) {
    return upload(List.of(values), rows, columns);
  }

  /** Copies values into a tensor, row by row. */
  default void assign(float[] values, Tensor out) {
    Tensor source = upload(values, out.rows(), out.columns());
    scale(source, 1, 0, out, Write.SET);
    release(source);
  }

  /** Returns a copy of the elements, row by row. */
  float[] download(Tensor tensor);

  /** Gives back the storage of a tensor, once. Every view of it is invalid afterwards. */
  void release(Tensor tensor);

  /** Returns an index for this engine, to be given back with {@link #releaseIndex}. */
  default Index index(int[] entries, int segments) {
    return new Index(entries, segments);
  }

  /** Gives back what the engine holds for an index. */
  default void releaseIndex(Index index) {}

  /** Returns the bytes of the tensors that are not yet released. */
  long bytesInUse();

  /** Sets every element. */
  void fill(float value, Tensor out);

  /** The matrix product of {@code a} and {@code b}, each transposed on request. */
  void product(Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write);

  /** {@code x * factor + shift}, where {@code x} broadcasts or may be {@code out}. */
  void scale(Tensor x, float factor, float shift, Tensor out, Write write);

  /** The element-wise product. {@code b} broadcasts, and {@code a} may be {@code out}. */
  void multiply(Tensor a, Tensor b, Tensor out, Write write);

  /** Applies a function to each element; {@code x} may be {@code out}. */
  void apply(Activation function, Tensor x, Tensor out);

  /** The slope at {@code x} times {@code gradient}, which may be {@code out}. */
  void applyGradient(Activation function, Tensor x, Tensor gradient, Tensor out, Write write);

  /** Sums {@code x} over each dimension in which {@code out} has size 1. */
  void reduce(Tensor x, Tensor out, Write write);

  /**
   * One term of {@link #gather}: output row i takes row {@code index[i]} of the tensor. With no
   * index it takes row i, or the only row.
   */
  record Term(Tensor tensor, @Nullable Index index) {}

  /** Sums one or more terms into {@code out}, then applies ReLU to it if {@code rectify}. */
  void gather(List<Term> terms, boolean rectify, Tensor out, Write write);

  /** Row s is the sum of the rows of {@code x} in segment s; 0 for an empty one. */
  void segmentSum(Tensor x, Index index, Tensor out, Write write);

  /** The softmax of each column over the rows of each segment; {@code x} may be {@code out}. */
  void segmentSoftmax(Tensor x, Index index, Tensor out);

  /**
   * {@code out[e][h]} is the dot product of {@code a[rowOfA[e]]} and {@code b[rowOfB[e]]} within
   * head h, the h-th of as many equal column ranges as {@code out} has columns. With no index,
   * {@code b} has a row for each e.
   */
  void edgeDot(Tensor a, Index rowOfA, Tensor b, @Nullable Index rowOfB, Tensor out, Write write);

  /**
   * Within each head h, {@code out[rowOfOut[e]]} sums {@code weights[e][h] * x[rowOfX[e]]} over e.
   * A missing index stands for e itself. This and {@link #edgeDot} are each other's gradients, and
   * together make attention with no temporary of edges times width.
   */
  void edgeSum(
      Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      Write write);

  /**
   * Each row less its mean, over sqrt(variance + epsilon), times {@code gain} plus {@code bias}.
   */
  void layerNorm(Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out);

  /**
   * The gradient of {@link #layerNorm} for {@code x}. {@code gainTerms} is set to {@code gradient}
   * times the normalised rows, whose column sums are the gradient for the gain.
   */
  void layerNormGradient(
      Tensor x,
      Tensor gain,
      float epsilon,
      Tensor gradient,
      Tensor gainTerms,
      Tensor out,
      Write write);

  /** {@code x} times the mask, whose elements are numbered row by row. */
  void dropout(Tensor x, DropoutMask mask, Tensor out, Write write);

  /**
   * Takes one step on whole tensors (not views) of one shape: updates the weights and both moments.
   */
  void adamW(AdamWStep step, Tensor gradient, Tensor mean, Tensor square, Tensor weights);

  @Override
  void close();
}
