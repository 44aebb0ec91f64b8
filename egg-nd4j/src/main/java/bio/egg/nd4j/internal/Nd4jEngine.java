package bio.egg.nd4j.internal;

import static bio.egg.nd4j.internal.Block.padded;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.transforms.floating.Sqrt;
import org.nd4j.linalg.factory.Nd4j;

/**
 * The engine in ND4J's operations, whichever the backend. Only uploads, downloads, indices and
 * dropout masks cross between host and device. It runs one operation at a time, on ND4J's threads.
 */
final class Nd4jEngine implements Engine {
  private final Pool pool = new Pool();
  private final String description;

  Nd4jEngine(String description) {
    this.description = description;
  }

  @Override
  public String description() {
    return description;
  }

  /** ND4J would give each new thread the next card. */
  private static void useFirstDevice() {
    if (Nd4j.getAffinityManager().getDeviceForCurrentThread() != 0) {
      Nd4j.getAffinityManager().unsafeSetDevice(0);
    }
  }

  /** Leaves any workspace that the caller has open, whose arrays would not outlive it. */
  @SuppressWarnings("try")
  private synchronized <T> T compute(Function<Scratch, T> body) {
    useFirstDevice();
    try (MemoryWorkspace outside = Nd4j.getMemoryManager().scopeOutOfWorkspaces();
        Scratch scratch = new Scratch(pool)) {
      return body.apply(scratch);
    }
  }

  private void change(Tensor out, Consumer<Scratch> body) {
    if (out.size() > 0) {
      compute(
          s -> {
            body.accept(s);
            return out;
          });
    }
  }

  private void store(Tensor out, Write write, Function<Scratch, INDArray> result) {
    change(out, s -> s.store(result.apply(s), out, write));
  }

  /** Stores a sum over the elements of {@code terms}, which is 0 when there are none. */
  private void storeSum(Tensor terms, Tensor out, Write write, Function<Scratch, INDArray> sum) {
    if (terms.size() > 0) {
      store(out, write, sum);
    } else if (write == Write.SET) {
      fill(0, out);
    }
  }

  @Override
  public synchronized Tensor allocate(int rows, int columns) {
    useFirstDevice();
    return pool.take(rows, columns);
  }

  @Override
  public Tensor upload(List<float[]> pieces, int rows, int columns) {
    float[] values = new float[Tensor.size(padded(rows), columns)];
    int at = 0;
    for (float[] piece : pieces) {
      System.arraycopy(piece, 0, values, at, piece.length);
      at += piece.length;
    }
    Tensor tensor = allocate(rows, columns);
    store(tensor, Write.SET, s -> s.upload(values, padded(rows), columns));
    return tensor;
  }

  @Override
  public float[] download(Tensor tensor) {
    return tensor.size() == 0 ? new float[0] : compute(s -> s.download(tensor));
  }

  @Override
  public synchronized void release(Tensor tensor) {
    pool.give(tensor);
  }

  @Override
  public Index index(int[] entries, int segments) {
    return new DeviceIndex(entries, segments);
  }

  @Override
  public synchronized void releaseIndex(Index index) {
    DeviceIndex.of(index).free();
  }

  @Override
  public synchronized long bytesInUse() {
    return pool.bytesLent();
  }

  @Override
  public void fill(float value, Tensor out) {
    store(out, Write.SET, s -> s.array(padded(out.rows()), out.columns()).assign(value));
  }

  @Override
  public void product(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    storeSum(
        a,
        out,
        write,
        s -> {
          // Padding must add nothing where rows are summed over, and be cut where they turn into
          // columns.
          INDArray left = transposeA ? s.readOverZeros(a) : s.read(a);
          INDArray right = transposeA ? s.readOverZeros(b) : s.read(b);
          if (transposeA && transposeB) {
            left = s.reshape(left, a.rows(), a.columns());
          }
          if (transposeB || !transposeA) {
            right = s.reshape(right, b.rows(), b.columns());
          }
          return s.reshape(
              s.product(left, transposeA, right, transposeB), padded(out.rows()), out.columns());
        });
  }

  @Override
  public void scale(Tensor x, float factor, float shift, Tensor out, Write write) {
    store(
        out, write, s -> factor == 1 && shift == 0 ? s.read(x) : s.scale(s.read(x), factor, shift));
  }

  @Override
  public void multiply(Tensor a, Tensor b, Tensor out, Write write) {
    store(out, write, s -> s.times(s.read(a), s.read(b)));
  }

  @Override
  public void apply(Activation function, Tensor x, Tensor out) {
    store(out, Write.SET, s -> Activations.value(s, function, s.read(x)));
  }

  @Override
  public void applyGradient(
      Activation function, Tensor x, Tensor gradient, Tensor out, Write write) {
    store(out, write, s -> Activations.slope(s, function, s.read(x)).muli(s.read(gradient)));
  }

  @Override
  public void reduce(Tensor x, Tensor out, Write write) {
    storeSum(
        x,
        out,
        write,
        s -> {
          INDArray sums = x.rows() == out.rows() ? s.read(x) : s.columnSums(s.readOverZeros(x));
          return x.columns() == out.columns() ? sums : s.rowSums(sums, 1);
        });
  }

  private static INDArray rows(Scratch s, Tensor x, @Nullable Index index) {
    return index == null ? s.read(x) : DeviceIndex.of(index).spread(s, s.read(x));
  }

  @Override
  public void gather(List<Term> terms, boolean rectify, Tensor out, Write write) {
    for (int t = 0; t < terms.size(); t++) {
      Term term = terms.get(t);
      store(out, t == 0 ? write : Write.ADD, s -> rows(s, term.tensor(), term.index()));
    }
    if (rectify) {
      apply(Activation.RELU, out, out);
    }
  }

  @Override
  public void segmentSum(Tensor x, Index index, Tensor out, Write write) {
    storeSum(x, out, write, s -> DeviceIndex.of(index).sum(s, s.read(x)));
  }

  @Override
  public void segmentSoftmax(Tensor x, Index index, Tensor out) {
    DeviceIndex segments = DeviceIndex.of(index);
    store(
        out,
        Write.SET,
        s -> {
          INDArray scores = s.read(x);
          INDArray shifted = s.minus(scores, segments.spread(s, segments.max(s, scores)));
          INDArray powers = Activations.value(s, Activation.EXP, shifted);
          return s.over(powers, segments.spread(s, segments.sum(s, powers)));
        });
  }

  /** Views a matrix with a row for each head of each of its rows. */
  private static INDArray byHead(Scratch s, INDArray x, int heads) {
    return s.reshape(x, x.rows() * heads, x.columns() / heads);
  }

  @Override
  public void edgeDot(
      Tensor a, Index rowOfA, Tensor b, @Nullable Index rowOfB, Tensor out, Write write) {
    storeSum(
        a,
        out,
        write,
        s -> {
          INDArray terms = rows(s, a, rowOfA).muli(rows(s, b, rowOfB));
          return s.reshape(
              s.rowSums(byHead(s, terms, out.columns()), 1), terms.rows(), out.columns());
        });
  }

  @Override
  public void edgeSum(
      Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      Write write) {
    int heads = weights.columns();
    storeSum(
        weights,
        out,
        write,
        s -> {
          INDArray weighted =
              s.times(byHead(s, rows(s, x, rowOfX), heads), byHead(s, s.read(weights), heads));
          INDArray terms = s.reshape(weighted, padded(weights.rows()), x.columns());
          return rowOfOut == null ? terms : DeviceIndex.of(rowOfOut).sum(s, terms);
        });
  }

  /** Rows less their mean and over their deviation, and the inverse of each deviation. */
  private record Normalised(INDArray rows, INDArray inverse) {
    static Normalised of(Scratch s, Tensor x, float epsilon) {
      INDArray values = s.read(x);
      INDArray centred = s.minus(values, rowMeans(s, values));
      INDArray variance = rowMeans(s, s.times(centred, centred));
      INDArray inverse = Activations.value(s, Activation.RSQRT, variance.addi(epsilon));
      return new Normalised(s.times(centred, inverse), inverse);
    }
  }

  private static INDArray rowMeans(Scratch s, INDArray x) {
    return s.rowSums(x, 1f / x.columns());
  }

  @Override
  public void layerNorm(Tensor x, Tensor gain, Tensor bias, float epsilon, Tensor out) {
    store(
        out,
        Write.SET,
        s -> s.plus(s.times(Normalised.of(s, x, epsilon).rows(), s.read(gain)), s.read(bias)));
  }

  /** With z the normalised row and g = gradient * gain: (g - mean(g) - z mean(g z)) / deviation. */
  @Override
  public void layerNormGradient(
      Tensor x,
      Tensor gain,
      float epsilon,
      Tensor gradient,
      Tensor gainTerms,
      Tensor out,
      Write write) {
    store(
        out,
        write,
        s -> {
          Normalised normalised = Normalised.of(s, x, epsilon);
          INDArray z = normalised.rows();
          INDArray upstream = s.read(gradient);
          s.store(s.times(upstream, z), gainTerms, Write.SET);
          INDArray g = s.times(upstream, s.read(gain));
          INDArray along = s.times(z, rowMeans(s, s.times(g, z)));
          return s.times(s.minus(g, rowMeans(s, g)).subi(along), normalised.inverse());
        });
  }

  @Override
  public void dropout(Tensor x, DropoutMask mask, Tensor out, Write write) {
    float[] factors = new float[padded(x.rows()) * x.columns()];
    for (int i = 0; i < x.size(); i++) {
      factors[i] = mask.at(i);
    }
    store(out, write, s -> s.upload(factors, padded(x.rows()), x.columns()).muli(s.read(x)));
  }

  @Override
  public void adamW(AdamWStep step, Tensor gradient, Tensor mean, Tensor square, Tensor weights) {
    change(
        weights,
        s -> {
          INDArray g = s.scale(s.read(gradient), step.gradientScale(), 0);
          INDArray first = s.read(mean).muli(step.beta1()).addi(s.scale(g, 1 - step.beta1(), 0));
          INDArray second =
              s.read(square).muli(step.beta2()).addi(s.scale(g, 1 - step.beta2(), 0).muli(g));
          INDArray root = Activations.map(s, Sqrt::new, second).addi(step.epsilon());
          s.read(weights).muli(step.shrink()).subi(s.scale(first, step.rate(), 0).divi(root));
        });
  }

  @Override
  public synchronized void close() {
    pool.clear();
  }
}
