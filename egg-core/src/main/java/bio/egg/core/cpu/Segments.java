package bio.egg.core.cpu;

import static bio.egg.core.cpu.Heap.array;

import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.Tensor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that follow an index, each on a range of output rows or segments. */
final class Segments {
  private static final Kernels KERNELS = Kernels.BEST;
  private static final float NO_FLOOR = Float.NEGATIVE_INFINITY;

  private Segments() {}

  /** Goes term by term over a few rows at a time, which stay in the first-level cache. */
  static void gather(
      List<Engine.Term> terms, boolean rectify, Tensor out, boolean add, int from, int to) {
    int step = Math.max(1, 4096 / out.columns());
    for (int block = from; block < to; block += step) {
      for (int t = 0; t < terms.size(); t++) {
        float floor = rectify && t == terms.size() - 1 ? 0 : NO_FLOOR;
        gather(terms.get(t), floor, out, add || t > 0, block, Math.min(to, block + step));
      }
    }
  }

  private static void gather(
      Engine.Term term, float floor, Tensor out, boolean add, int from, int to) {
    Tensor x = term.tensor();
    Index index = term.index();
    int[] rows = index == null ? null : index.entries();
    float[] values = array(x);
    float[] sums = array(out);
    int stride = x.rows() == 1 ? 0 : x.stride();
    int width = out.columns();
    for (int row = from; row < to; row++) {
      int at = x.offset() + (rows == null ? row : rows[row]) * stride;
      int outAt = out.start(row);
      if (add) {
        KERNELS.plus(sums, outAt, values, at, floor, sums, outAt, width);
      } else if (floor == 0) {
        KERNELS.relu(values, at, sums, outAt, width);
      } else {
        System.arraycopy(values, at, sums, outAt, width);
      }
    }
  }

  static void sum(Tensor x, Index index, Tensor out, boolean add, int from, int to) {
    int[] starts = index.starts();
    int[] members = index.isSorted() ? null : index.members();
    float[] values = array(x);
    float[] sums = array(out);
    int width = out.columns();
    for (int segment = from; segment < to; segment++) {
      int at = out.start(segment);
      if (!add) {
        Arrays.fill(sums, at, at + width, 0);
      }
      for (int m = starts[segment]; m < starts[segment + 1]; m++) {
        KERNELS.scale(
            values, x.start(members == null ? m : members[m]), 1, 0, sums, at, width, true);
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

  static void edgeSum(
      Tensor weights,
      Tensor x,
      @Nullable Index rowOfX,
      @Nullable Index rowOfOut,
      Tensor out,
      boolean add,
      int from,
      int to) {
    int width = x.columns() / weights.columns();
    int[] starts = rowOfOut == null ? null : rowOfOut.starts();
    int[] members = rowOfOut == null || rowOfOut.isSorted() ? null : rowOfOut.members();
    float[] factors = array(weights);
    float[] values = array(x);
    float[] sums = array(out);
    for (int row = from; row < to; row++) {
      int at = out.start(row);
      if (!add) {
        Arrays.fill(sums, at, at + out.columns(), 0);
      }
      int end = starts == null ? row + 1 : starts[row + 1];
      for (int m = starts == null ? row : starts[row]; m < end; m++) {
        int edge = members == null ? m : members[m];
        int xAt = x.start(rowOfX == null ? edge : rowOfX.entries()[edge]);
        for (int head = 0; head < weights.columns(); head++) {
          KERNELS.scale(
              values,
              xAt + head * width,
              factors[weights.start(edge) + head],
              0,
              sums,
              at + head * width,
              width,
              true);
        }
      }
    }
  }
}
