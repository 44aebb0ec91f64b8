package bio.egg.core.internal.cpu;

import static bio.egg.core.internal.cpu.Heap.array;

import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that follow an index, each on a range of output rows or segments. */
final class Segments {
  private static final Kernels KERNELS = Kernels.BEST;
  private static final float NO_FLOOR = Float.NEGATIVE_INFINITY;

  /** The most rows that one call of a kernel takes. */
  private static final int RUNS = 64;

  private Segments() {}

  /** Goes term by term over a few rows at a time, which stay in the first-level cache. */
  static void gather(
      List<Engine.Term> terms, boolean rectify, Tensor out, boolean add, int from, int to) {
    int step = Math.max(1, Math.min(RUNS, 2048 / out.columns()));
    int[] starts = new int[step];
    for (int block = from; block < to; block += step) {
      int count = Math.min(step, to - block);
      for (int t = 0; t < terms.size(); t++) {
        Tensor x = terms.get(t).tensor();
        Index index = terms.get(t).index();
        int[] rows = index == null ? null : index.entries();
        int stride = x.rows() == 1 ? 0 : x.stride();
        for (int i = 0; i < count; i++) {
          starts[i] = stride * (rows == null ? block + i : rows[block + i]);
        }
        float floor = rectify && t == terms.size() - 1 ? 0 : NO_FLOOR;
        KERNELS.pick(
            array(x),
            starts,
            x.offset(),
            count,
            floor,
            array(out),
            out.start(block),
            out.stride(),
            out.columns(),
            add || t > 0);
      }
    }
  }

  static void softmax(Tensor x, Index index, Tensor out, int from, int to) {
    int[] starts = index.starts();
    int[] members = index.members();
    float[] values = array(x);
    float[] result = array(out);
    int width = x.columns();
    float[] peak = new float[width];
    float[] total = new float[width];
    for (int segment = from; segment < to; segment++) {
      int first = starts[segment];
      int end = starts[segment + 1];
      Arrays.fill(peak, Float.NEGATIVE_INFINITY);
      for (int m = first; m < end; m++) {
        KERNELS.max(peak, 0, values, x.start(members[m]), peak, 0, width);
      }
      KERNELS.scale(peak, 0, -1, 0, peak, 0, width, false);
      Arrays.fill(total, 0);
      for (int m = first; m < end; m++) {
        int at = out.start(members[m]);
        // The floor keeps subnormal numbers, which are slow, out of all that follows.
        KERNELS.plus(values, x.start(members[m]), peak, 0, -70, result, at, width);
        KERNELS.exp(result, at, result, at, width);
        KERNELS.scale(result, at, 1, 0, total, 0, width, true);
      }
      for (int column = 0; column < width; column++) {
        total[column] = 1 / total[column];
      }
      for (int m = first; m < end; m++) {
        int at = out.start(members[m]);
        KERNELS.multiply(result, at, total, 0, result, at, width, false);
      }
    }
  }

  static void edgeDot(
      Tensor a,
      Index rowOfA,
      Tensor b,
      @Nullable Index rowOfB,
      Tensor out,
      boolean add,
      int from,
      int to) {
    int width = a.columns() / out.columns();
    float[] left = array(a);
    float[] right = array(b);
    float[] dots = array(out);
    for (int edge = from; edge < to; edge++) {
      int aAt = a.start(rowOfA.entries()[edge]);
      int bAt = b.start(rowOfB == null ? edge : rowOfB.entries()[edge]);
      for (int head = 0; head < out.columns(); head++) {
        PlainKernels.store(
            KERNELS.dot(left, aAt + head * width, right, bAt + head * width, width),
            dots,
            out.start(edge) + head,
            add);
      }
    }
  }

  /** With no weights, each is 1. */
  static void edgeSum(
      @Nullable Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      boolean add,
      int from,
      int to) {
    int heads = weights == null ? 1 : weights.columns();
    int width = x.columns() / heads;
    int[] bounds = rowOfOut == null ? null : rowOfOut.starts();
    int[] members = rowOfOut == null || rowOfOut.isSorted() ? null : rowOfOut.members();
    int[] rows = rowOfX == null ? null : rowOfX.entries();
    int[] starts = new int[RUNS];
    float[] factors = new float[RUNS];
    Arrays.fill(factors, 1);
    for (int row = from; row < to; row++) {
      int first = bounds == null ? row : bounds[row];
      int end = bounds == null ? row + 1 : bounds[row + 1];
      // An empty segment goes round once too, and so is set to 0.
      for (int next = first; next < end || next == first; next += RUNS) {
        int count = Math.min(RUNS, end - next);
        for (int head = 0; head < heads; head++) {
          for (int i = 0; i < count; i++) {
            int edge = members == null ? next + i : members[next + i];
            starts[i] = x.start(rows == null ? edge : rows[edge]);
            if (weights != null) {
              factors[i] = array(weights)[weights.start(edge) + head];
            }
          }
          KERNELS.combine(
              array(x),
              starts,
              head * width,
              factors,
              count,
              array(out),
              out.start(row) + head * width,
              width,
              add || next > first);
        }
      }
    }
  }
}
