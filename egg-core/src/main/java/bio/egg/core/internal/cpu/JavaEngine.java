package bio.egg.core.internal.cpu;

import static bio.egg.core.internal.cpu.Heap.array;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The default engine: arrays on the heap, vector instructions and threads. */
final class JavaEngine implements Engine {
  private static final Kernels KERNELS = Kernels.BEST;

  /** Dense tensors are walked in runs of this length, wherever their rows end. */
  private static final int RUN = 2048;

  private final ArrayPool pool = new ArrayPool();
  private final Workers workers;

  /** Makes an engine that works on the calling thread and up to {@code threads - 1} others. */
  JavaEngine(int threads, Executor executor) {
    workers = new Workers(threads, executor);
  }

  @Override
  public String description() {
    return "java: "
        + KERNELS.description()
        + ", "
        + workers.threads()
        + (workers.threads() == 1 ? " thread" : " threads");
  }

  @Override
  public void runAll(int count, IntConsumer task) {
    workers.run(
        count, Integer.MAX_VALUE, count, (from, to) -> IntStream.range(from, to).forEach(task));
  }

  @Override
  public Tensor allocate(int rows, int columns) {
    return Tensor.dense(new Heap(pool.take(Tensor.size(rows, columns))), rows, columns);
  }

  @Override
  public Tensor upload(List<float[]> pieces, int rows, int columns) {
    Tensor tensor = allocate(rows, columns);
    int at = 0;
    for (float[] piece : pieces) {
      System.arraycopy(piece, 0, array(tensor), at, piece.length);
      at += piece.length;
    }
    return tensor;
  }

  @Override
  public float[] download(Tensor tensor) {
    float[] values = new float[tensor.size()];
    Tensor out = Tensor.dense(new Heap(values), tensor.rows(), tensor.columns());
    runs(
        tensor,
        tensor,
        out,
        (at, unused, outAt, n) -> System.arraycopy(array(tensor), at, values, outAt, n));
    return values;
  }

  @Override
  public void release(Tensor tensor) {
    pool.give(array(tensor));
  }

  @Override
  public long bytesInUse() {
    return pool.bytesLent();
  }

  /** An element-wise loop over {@code n} floats, from these places in two inputs and an output. */
  @FunctionalInterface
  private interface Run {
    void run(int aAt, int bAt, int outAt, int n);
  }

  private void runs(Tensor a, Tensor b, Tensor out, Run body) {
    int size = out.size();
    if (size == 0) {
      return;
    }
    if (a.isDense() && b.isDense() && out.isDense() && a.hasShapeOf(out) && b.hasShapeOf(out)) {
      workers.run(
          (size - 1) / RUN + 1,
          RUN,
          (from, to) -> {
            for (int run = from; run < to; run++) {
              int at = run * RUN;
              body.run(
                  a.offset() + at, b.offset() + at, out.offset() + at, Math.min(RUN, size - at));
            }
          });
    } else {
      workers.run(
          out.rows(),
          out.columns(),
          (from, to) -> {
            for (int row = from; row < to; row++) {
              body.run(
                  a.start(a.rows() == 1 ? 0 : row),
                  b.start(b.rows() == 1 ? 0 : row),
                  out.start(row),
                  out.columns());
            }
          });
    }
  }

  @Override
  public void fill(float value, Tensor out) {
    runs(out, out, out, (a, b, at, n) -> Arrays.fill(array(out), at, at + n, value));
  }

  @Override
  public void product(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    if (a.size() > 0 && out.size() > 0) {
      new MatrixProduct(pool, a, transposeA, b, transposeB).into(out, write == Write.ADD, workers);
    } else if (write == Write.SET) {
      fill(0, out);
    }
  }

  @Override
  public void scale(Tensor x, float factor, float shift, Tensor out, Write write) {
    float[] values = array(x);
    float[] result = array(out);
    boolean add = write == Write.ADD;
    if (x.columns() == out.columns()) {
      runs(
          x,
          x,
          out,
          (at, unused, outAt, n) ->
              KERNELS.scale(values, at, factor, shift, result, outAt, n, add));
    } else {
      runs(
          x,
          x,
          out,
          (at, unused, outAt, n) -> {
            float value = values[at] * factor + shift;
            if (add) {
              KERNELS.scale(result, outAt, 1, value, result, outAt, n, false);
            } else {
              Arrays.fill(result, outAt, outAt + n, value);
            }
          });
    }
  }

  @Override
  public void multiply(Tensor a, Tensor b, Tensor out, Write write) {
    float[] left = array(a);
    float[] right = array(b);
    float[] result = array(out);
    boolean add = write == Write.ADD;
    if (b.columns() == out.columns()) {
      runs(
          a,
          b,
          out,
          (aAt, bAt, outAt, n) -> KERNELS.multiply(left, aAt, right, bAt, result, outAt, n, add));
    } else {
      runs(
          a,
          b,
          out,
          (aAt, bAt, outAt, n) -> KERNELS.scale(left, aAt, right[bAt], 0, result, outAt, n, add));
    }
  }

  @Override
  public void apply(Activation function, Tensor x, Tensor out) {
    float[] values = array(x);
    float[] result = array(out);
    runs(
        x,
        x,
        out,
        (at, unused, outAt, n) -> {
          switch (function) {
            case RELU -> KERNELS.relu(values, at, result, outAt, n);
            case EXP -> KERNELS.exp(values, at, result, outAt, n);
            case GELU -> KERNELS.gelu(values, at, result, outAt, n);
            default -> {
              for (int i = 0; i < n; i++) {
                result[outAt + i] = (float) function.value(values[at + i]);
              }
            }
          }
        });
  }

  @Override
  public void applyGradient(
      Activation function, Tensor x, Tensor gradient, Tensor out, Write write) {
    float[] values = array(x);
    float[] upstream = array(gradient);
    float[] result = array(out);
    boolean add = write == Write.ADD;
    runs(
        x,
        gradient,
        out,
        (at, gradientAt, outAt, n) -> {
          if (function == Activation.RELU) {
            KERNELS.reluGradient(values, at, upstream, gradientAt, result, outAt, n, add);
          } else {
            for (int i = 0; i < n; i++) {
              PlainKernels.store(
                  (float) function.slope(values[at + i]) * upstream[gradientAt + i],
                  result,
                  outAt + i,
                  add);
            }
          }
        });
  }

  @Override
  public void reduce(Tensor x, Tensor out, Write write) {
    if (x.rows() == out.rows() && x.columns() != out.columns()) {
      workers.run(
          x.rows(),
          x.columns(),
          (from, to) -> {
            for (int row = from; row < to; row++) {
              PlainKernels.store(
                  KERNELS.sum(array(x), x.start(row), x.columns()),
                  array(out),
                  out.start(row),
                  write == Write.ADD);
            }
          });
    } else if (x.hasShapeOf(out)) {
      scale(x, 1, 0, out, write);
    } else {
      Tensor sums = sumsOfBlocks(x);
      reduce(sums, out, write);
      release(sums);
    }
  }

  /** Sums rows 256 at a time: that keeps rounding small, and is the same on any thread count. */
  private Tensor sumsOfBlocks(Tensor x) {
    int block = 256;
    Tensor sums = allocate(Math.max(1, (x.rows() + block - 1) / block), x.columns());
    float[] ones = new float[block];
    Arrays.fill(ones, 1);
    int[] starts = new int[Math.min(block, x.rows())];
    Arrays.setAll(starts, x::start);
    workers.run(
        sums.rows(),
        (long) block * x.columns(),
        (from, to) -> {
          for (int row = from; row < to; row++) {
            KERNELS.combine(
                array(x),
                starts,
                row * block * x.stride(),
                ones,
                Math.min(block, x.rows() - row * block),
                array(sums),
                sums.start(row),
                x.columns(),
                false);
          }
        });
    return sums;
  }

  @Override
  public void gather(List<Term> terms, boolean rectify, Tensor out, Write write) {
    if (terms.size() == 2
        && write == Write.SET
        && terms.stream().allMatch(term -> term.index() == null && term.tensor().hasShapeOf(out))) {
      Tensor a = terms.get(0).tensor();
      Tensor b = terms.get(1).tensor();
      float floor = rectify ? 0 : Float.NEGATIVE_INFINITY;
      runs(
          a,
          b,
          out,
          (aAt, bAt, outAt, n) ->
              KERNELS.plus(array(a), aAt, array(b), bAt, floor, array(out), outAt, n));
    } else if (out.size() > 0) {
      workers.run(
          out.rows(),
          (long) out.columns() * terms.size(),
          (from, to) -> Segments.gather(terms, rectify, out, write == Write.ADD, from, to));
    }
  }

  private static long workPerRow(int edges, Tensor out) {
    return (edges / Math.max(1L, out.rows()) + 1) * out.columns();
  }

  @Override
  public void segmentSum(Tensor x, Index index, Tensor out, Write write) {
    workers.run(
        out.rows(),
        workPerRow(index.size(), out),
        (from, to) -> Segments.edgeSum(null, x, null, index, out, write == Write.ADD, from, to));
  }

  @Override
  public void segmentSoftmax(Tensor x, Index index, Tensor out) {
    workers.run(
        index.segments(),
        16L * x.size() / Math.max(1, index.segments()),
        (from, to) -> Segments.softmax(x, index, out, from, to));
  }

  @Override
  public void edgeDot(
      Tensor a, Index rowOfA, Tensor b, @Nullable Index rowOfB, Tensor out, Write write) {
    workers.run(
        out.rows(),
        a.columns(),
        (from, to) -> Segments.edgeDot(a, rowOfA, b, rowOfB, out, write == Write.ADD, from, to));
  }

  @Override
  public void edgeSum(
      Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      Write write) {
    workers.run(
        out.rows(),
        workPerRow(weights.rows(), out),
        (from, to) ->
            Segments.edgeSum(weights, x, rowOfX, rowOfOut, out, write == Write.ADD, from, to));
  }

  @Override
  public void layerNorm(Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out) {
    workers.run(
        x.rows(),
        4L * x.columns(),
        (from, to) -> LayerNorms.forward(x, gain, bias, epsilon, out, from, to));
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
    workers.run(
        x.rows(),
        8L * x.columns(),
        (from, to) ->
            LayerNorms.backward(
                x, gain, epsilon, gradient, gainTerms, out, write == Write.ADD, from, to));
  }

  @Override
  public void dropout(Tensor x, DropoutMask mask, Tensor out, Write write) {
    // A dense view at offset 0 makes the second position the element's number.
    Tensor numbers = Tensor.dense(out.storage(), out.rows(), out.columns());
    runs(
        x,
        numbers,
        out,
        (at, first, outAt, n) ->
            KERNELS.dropout(array(x), at, mask, first, array(out), outAt, n, write == Write.ADD));
  }

  @Override
  public void adamW(AdamWStep step, Tensor gradient, Tensor mean, Tensor square, Tensor weights) {
    workers.run(
        weights.size(),
        4,
        (from, to) ->
            KERNELS.adamW(
                step, array(gradient), array(mean), array(square), array(weights), from, to));
  }

  @Override
  public void close() {}
}
