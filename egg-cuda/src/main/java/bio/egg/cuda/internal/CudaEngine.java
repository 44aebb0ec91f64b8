package bio.egg.cuda.internal;

import static bio.egg.cuda.internal.DeviceIndex.Part.ENTRIES;
import static bio.egg.cuda.internal.DeviceIndex.Part.MEMBERS;
import static bio.egg.cuda.internal.DeviceIndex.Part.STARTS;
import static bio.egg.cuda.internal.DeviceIndex.address;
import static bio.egg.cuda.internal.Kernels.ABSENT;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Tensors on the card. An operation is queued and returns at once; only a download waits. */
final class CudaEngine implements Engine {
  /** The most rows that one thread sums; longer segments are summed in slices, and those again. */
  private static final int SLICE = 16;

  private static final long NO_INDEX = 0;

  private final Card card;
  private final Kernels kernels;
  private final Memory memory;
  private final Blas blas;
  private final String description;

  CudaEngine() {
    this(KernelCompiler::image);
  }

  /** {@code code} gives the kernels for a compute capability. */
  CudaEngine(IntFunction<byte[]> code) {
    card = new Card();
    try {
      kernels = new Kernels(card, code.apply(card.capability()));
      memory = new Memory(card);
      blas = new Blas(card);
      description = "cuda: " + card.name() + ", compute capability " + card.capability() / 10.0;
    } catch (EngineException e) {
      card.close();
      throw e;
    }
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Tensor allocate(int rows, int columns) {
    return memory.allocate(rows, columns);
  }

  @Override
  public Tensor upload(List<float[]> pieces, int rows, int columns) {
    return Tensor.dense(memory.upload(pieces, Tensor.size(rows, columns)), rows, columns);
  }

  @Override
  public float[] download(Tensor tensor) {
    if (tensor.isDense()) {
      return memory.download(tensor);
    }
    Tensor dense = allocate(tensor.rows(), tensor.columns());
    scale(tensor, 1, 0, dense, Write.SET);
    float[] values = memory.download(dense);
    release(dense);
    return values;
  }

  @Override
  public void release(Tensor tensor) {
    memory.release(Memory.block(tensor));
  }

  @Override
  public Index index(int[] entries, int segments) {
    return new DeviceIndex(memory, entries, segments);
  }

  @Override
  public void releaseIndex(Index index) {
    ((DeviceIndex) index).release();
  }

  @Override
  public long bytesInUse() {
    return memory.bytesInUse();
  }

  long bytesReserved() {
    return memory.bytesReserved();
  }

  @Override
  public void fill(float value, Tensor out) {
    kernels.elements("fill", out, Write.SET, value);
  }

  @Override
  public void product(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    if (SplitProduct.pays(out, transposeA ? a.rows() : a.columns())) {
      new SplitProduct(memory, kernels, blas).run(a, transposeA, b, transposeB, out, write);
    } else if (a.size() > 0 && out.size() > 0) {
      blas.product(a, transposeA, b, transposeB, out, write);
    } else if (write == Write.SET) {
      fill(0, out);
    }
  }

  @Override
  public void scale(Tensor x, float factor, float shift, Tensor out, Write write) {
    kernels.elements("scale", out, write, x, factor, shift);
  }

  @Override
  public void multiply(Tensor a, Tensor b, Tensor out, Write write) {
    kernels.elements("multiply", out, write, a, b);
  }

  @Override
  public void apply(Activation function, Tensor x, Tensor out) {
    kernels.elements("apply", out, Write.SET, Kernels.code(function), x);
  }

  @Override
  public void applyGradient(
      Activation function, Tensor x, Tensor gradient, Tensor out, Write write) {
    kernels.elements("apply_gradient", out, write, Kernels.code(function), x, gradient);
  }

  @Override
  public void reduce(Tensor x, Tensor out, Write write) {
    if (x.hasShapeOf(out)) {
      scale(x, 1, 0, out, write);
    } else if (x.columns() == out.columns()) {
      sum(x, null, ABSENT, null, x.rows(), out, write);
    } else if (out.size() == 1 && x.isDense()) {
      reduce(x.reshape(x.size(), 1), out, write);
    } else if (x.rows() == out.rows()) {
      kernels.teams(
          "edge_dot",
          out.size(),
          x.columns(),
          out,
          write,
          x,
          NO_INDEX,
          ABSENT,
          NO_INDEX,
          x.columns());
    } else {
      Tensor rows = allocate(x.rows(), 1);
      reduce(x, rows, Write.SET);
      reduce(rows, out, write);
      release(rows);
    }
  }

  /**
   * Sums weighted rows over the segments of an index or, with none, over runs of {@code length}.
   */
  private void sum(
      Tensor x,
      @Nullable Index rowOfX,
      Tensor weights,
      @Nullable Index segments,
      int length,
      Tensor out,
      Write write) {
    int typical = segments == null ? length : segments.size() / Math.max(1, out.rows());
    int slices = typical <= 2 * SLICE ? 1 : typical / SLICE;
    Tensor into = slices == 1 ? out : allocate(out.rows() * slices, out.columns());
    kernels.elements(
        "segment_sum",
        into,
        slices == 1 ? write : Write.SET,
        x,
        address(rowOfX, ENTRIES),
        weights,
        x.columns() / weights.columns(),
        address(segments, STARTS),
        address(segments, MEMBERS),
        length,
        slices);
    if (slices > 1) {
      sum(into, null, ABSENT, null, slices, out, write);
      release(into);
    }
  }

  @Override
  public void gather(List<Term> terms, boolean rectify, Tensor out, Write write) {
    for (int first = 0; first < terms.size(); first += Kernels.TERMS) {
      List<Object> arguments = new ArrayList<>();
      for (int t = first; t < first + Kernels.TERMS; t++) {
        arguments.add(t < terms.size() ? terms.get(t).tensor() : ABSENT);
        arguments.add(t < terms.size() ? address(terms.get(t).index(), ENTRIES) : NO_INDEX);
      }
      arguments.add(rectify && first + Kernels.TERMS >= terms.size() ? 1 : 0);
      kernels.elements("gather", out, first == 0 ? write : Write.ADD, arguments.toArray());
    }
  }

  @Override
  public void segmentSum(Tensor x, Index index, Tensor out, Write write) {
    sum(x, null, ABSENT, index, 0, out, write);
  }

  @Override
  public void segmentSoftmax(Tensor x, Index index, Tensor out) {
    kernels.teams(
        "segment_softmax",
        (long) index.segments() * x.columns(),
        index.size() / Math.max(1, index.segments()),
        out,
        Write.SET,
        x,
        address(index, STARTS),
        address(index, MEMBERS),
        index.segments());
  }

  @Override
  public void edgeDot(
      Tensor a, Index rowOfA, Tensor b, @Nullable Index rowOfB, Tensor out, Write write) {
    int width = a.columns() / out.columns();
    kernels.teams(
        "edge_dot",
        out.size(),
        width,
        out,
        write,
        a,
        address(rowOfA, ENTRIES),
        b,
        address(rowOfB, ENTRIES),
        width);
  }

  @Override
  public void edgeSum(
      Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      Write write) {
    sum(x, rowOfX, weights, rowOfOut, 1, out, write);
  }

  @Override
  public void layerNorm(Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out) {
    kernels.teams("layer_norm", x.rows(), x.columns(), out, Write.SET, x, gain, bias, epsilon);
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
    kernels.teams(
        "layer_norm_gradient",
        x.rows(),
        x.columns(),
        out,
        write,
        x,
        gain,
        epsilon,
        gradient,
        gainTerms);
  }

  @Override
  public void dropout(Tensor x, DropoutMask mask, Tensor out, Write write) {
    kernels.elements("dropout", out, write, x, mask.seed(), mask.threshold(), mask.gain());
  }

  @Override
  public void adamW(AdamWStep step, Tensor gradient, Tensor mean, Tensor square, Tensor weights) {
    kernels.elements(
        "adam_w",
        weights,
        Write.ADD,
        step.gradientScale(),
        step.beta1(),
        step.beta2(),
        step.shrink(),
        step.rate(),
        step.epsilon(),
        gradient,
        mean,
        square);
  }

  @Override
  public synchronized void close() {
    if (!card.isClosed()) {
      card.enter();
      try {
        memory.close();
      } finally {
        blas.close();
        kernels.close();
        card.close();
      }
    }
  }
}
