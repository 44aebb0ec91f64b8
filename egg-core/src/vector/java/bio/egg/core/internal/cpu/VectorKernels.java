package bio.egg.core.internal.cpu;

import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Kernels on the Vector API, at the processor's own width. Tails go to the plain loops. */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > 16
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  private static final int LANES = FLOATS.length();
  private static final PlainKernels TAIL = new PlainKernels();
  private static final int[] LANE_NUMBERS = IntStream.range(0, LANES).toArray();

  private static final VectorShuffle<Float> SWAP_1 = swap(1);
  private static final VectorShuffle<Float> SWAP_2 = swap(2);
  private static final VectorShuffle<Float> SWAP_4 = swap(4);
  private static final VectorShuffle<Float> SWAP_8 = swap(8);

  private static VectorShuffle<Float> swap(int distance) {
    return VectorShuffle.fromOp(FLOATS, lane -> (lane ^ distance) % LANES);
  }

  /**
   * Sums the lanes in a fixed order. The API's own sum and exponential may round differently once
   * they are compiled, so that a seed would not give the same weights twice.
   */
  private static float total(FloatVector x) {
    if (LANES > 8) {
      x = x.add(x.rearrange(SWAP_8));
    }
    if (LANES > 4) {
      x = x.add(x.rearrange(SWAP_4));
    }
    if (LANES > 2) {
      x = x.add(x.rearrange(SWAP_2));
    }
    return x.add(x.rearrange(SWAP_1)).lane(0);
  }

  @Override
  public String description() {
    return FLOATS.vectorBitSize() + "-bit vectors";
  }

  @Override
  public int tileColumns() {
    return 2 * LANES;
  }

  // The two tiles differ only in how they walk a. They are written out because the JIT keeps
  // vectors in registers only within one method, and lifts bounds checks only at constant steps.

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
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector left0 = zero, left1 = zero, left2 = zero, left3 = zero;
    FloatVector right0 = zero, right1 = zero, right2 = zero, right3 = zero;
    int end = aAt + depth;
    for (int k = aAt, at = panelAt; k < end; k++, at += 2 * LANES) {
      FloatVector left = FloatVector.fromArray(FLOATS, panel, at);
      FloatVector right = FloatVector.fromArray(FLOATS, panel, at + LANES);
      FloatVector x = FloatVector.broadcast(FLOATS, a[k]);
      left0 = x.fma(left, left0);
      right0 = x.fma(right, right0);
      x = FloatVector.broadcast(FLOATS, a[k + aStride]);
      left1 = x.fma(left, left1);
      right1 = x.fma(right, right1);
      x = FloatVector.broadcast(FLOATS, a[k + 2 * aStride]);
      left2 = x.fma(left, left2);
      right2 = x.fma(right, right2);
      x = FloatVector.broadcast(FLOATS, a[k + 3 * aStride]);
      left3 = x.fma(left, left3);
      right3 = x.fma(right, right3);
    }
    if (add) {
      left0 = left0.add(FloatVector.fromArray(FLOATS, c, cAt));
      right0 = right0.add(FloatVector.fromArray(FLOATS, c, cAt + LANES));
      left1 = left1.add(FloatVector.fromArray(FLOATS, c, cAt + cStride));
      right1 = right1.add(FloatVector.fromArray(FLOATS, c, cAt + cStride + LANES));
      left2 = left2.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * cStride));
      right2 = right2.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * cStride + LANES));
      left3 = left3.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * cStride));
      right3 = right3.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * cStride + LANES));
    }
    left0.intoArray(c, cAt);
    right0.intoArray(c, cAt + LANES);
    left1.intoArray(c, cAt + cStride);
    right1.intoArray(c, cAt + cStride + LANES);
    left2.intoArray(c, cAt + 2 * cStride);
    right2.intoArray(c, cAt + 2 * cStride + LANES);
    left3.intoArray(c, cAt + 3 * cStride);
    right3.intoArray(c, cAt + 3 * cStride + LANES);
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
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector left0 = zero, left1 = zero, left2 = zero, left3 = zero;
    FloatVector right0 = zero, right1 = zero, right2 = zero, right3 = zero;
    int end = panelAt + depth * 2 * LANES;
    for (int k = panelAt, at = aAt; k < end; k += 2 * LANES, at += aStride) {
      FloatVector left = FloatVector.fromArray(FLOATS, panel, k);
      FloatVector right = FloatVector.fromArray(FLOATS, panel, k + LANES);
      FloatVector x = FloatVector.broadcast(FLOATS, a[at]);
      left0 = x.fma(left, left0);
      right0 = x.fma(right, right0);
      x = FloatVector.broadcast(FLOATS, a[at + 1]);
      left1 = x.fma(left, left1);
      right1 = x.fma(right, right1);
      x = FloatVector.broadcast(FLOATS, a[at + 2]);
      left2 = x.fma(left, left2);
      right2 = x.fma(right, right2);
      x = FloatVector.broadcast(FLOATS, a[at + 3]);
      left3 = x.fma(left, left3);
      right3 = x.fma(right, right3);
    }
    if (add) {
      left0 = left0.add(FloatVector.fromArray(FLOATS, c, cAt));
      right0 = right0.add(FloatVector.fromArray(FLOATS, c, cAt + LANES));
      left1 = left1.add(FloatVector.fromArray(FLOATS, c, cAt + cStride));
      right1 = right1.add(FloatVector.fromArray(FLOATS, c, cAt + cStride + LANES));
      left2 = left2.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * cStride));
      right2 = right2.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * cStride + LANES));
      left3 = left3.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * cStride));
      right3 = right3.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * cStride + LANES));
    }
    left0.intoArray(c, cAt);
    right0.intoArray(c, cAt + LANES);
    left1.intoArray(c, cAt + cStride);
    right1.intoArray(c, cAt + cStride + LANES);
    left2.intoArray(c, cAt + 2 * cStride);
    right2.intoArray(c, cAt + 2 * cStride + LANES);
    left3.intoArray(c, cAt + 3 * cStride);
    right3.intoArray(c, cAt + 3 * cStride + LANES);
  }

  @Override
  public float dot(float[] a, int aAt, float[] b, int bAt, int n) {
    // Two sums, so that each multiply-add need not wait for the last.
    FloatVector even = FloatVector.zero(FLOATS);
    FloatVector odd = FloatVector.zero(FLOATS);
    int i = 0;
    for (; i <= n - 2 * LANES; i += 2 * LANES) {
      even =
          FloatVector.fromArray(FLOATS, a, aAt + i)
              .fma(FloatVector.fromArray(FLOATS, b, bAt + i), even);
      odd =
          FloatVector.fromArray(FLOATS, a, aAt + i + LANES)
              .fma(FloatVector.fromArray(FLOATS, b, bAt + i + LANES), odd);
    }
    if (i <= n - LANES) {
      even =
          FloatVector.fromArray(FLOATS, a, aAt + i)
              .fma(FloatVector.fromArray(FLOATS, b, bAt + i), even);
      i += LANES;
    }
    return total(even.add(odd)) + TAIL.dot(a, aAt + i, b, bAt + i, n - i);
  }

  @Override
  public float sum(float[] x, int at, int n) {
    FloatVector sum = FloatVector.zero(FLOATS);
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      sum = sum.add(FloatVector.fromArray(FLOATS, x, at + i));
    }
    return total(sum) + TAIL.sum(x, at + end, n - end);
  }

  @Override
  public void scale(
      float[] x, int at, float factor, float shift, float[] out, int outAt, int n, boolean add) {
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector result = FloatVector.fromArray(FLOATS, x, at + i).mul(factor).add(shift);
      (add ? result.add(FloatVector.fromArray(FLOATS, out, outAt + i)) : result)
          .intoArray(out, outAt + i);
    }
    TAIL.scale(x, at + end, factor, shift, out, outAt + end, n - end, add);
  }

  @Override
  public void plus(
      float[] a, int aAt, float[] b, int bAt, float floor, float[] out, int outAt, int n) {
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector sum =
          FloatVector.fromArray(FLOATS, a, aAt + i).add(FloatVector.fromArray(FLOATS, b, bAt + i));
      sum.blend(floor, sum.lt(floor)).intoArray(out, outAt + i);
    }
    TAIL.plus(a, aAt + end, b, bAt + end, floor, out, outAt + end, n - end);
  }

  /** The rows are the inner loop: starting a loop costs more than a short row's few vectors. */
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
    FloatVector least = FloatVector.broadcast(FLOATS, floor);
    int end = FLOATS.loopBound(n);
    int i = 0;
    for (; i + LANES < end; i += 2 * LANES) {
      for (int row = 0, at = outAt + i; row < count; row++, at += outStride) {
        int from = starts[row] + shift + i;
        FloatVector left = FloatVector.fromArray(FLOATS, x, from);
        FloatVector right = FloatVector.fromArray(FLOATS, x, from + LANES);
        if (add) {
          left = left.add(FloatVector.fromArray(FLOATS, out, at));
          right = right.add(FloatVector.fromArray(FLOATS, out, at + LANES));
        }
        left.blend(least, left.lt(least)).intoArray(out, at);
        right.blend(least, right.lt(least)).intoArray(out, at + LANES);
      }
    }
    if (i < end) {
      for (int row = 0, at = outAt + i; row < count; row++, at += outStride) {
        FloatVector value = FloatVector.fromArray(FLOATS, x, starts[row] + shift + i);
        if (add) {
          value = value.add(FloatVector.fromArray(FLOATS, out, at));
        }
        value.blend(least, value.lt(least)).intoArray(out, at);
      }
    }
    TAIL.pick(x, starts, shift + end, count, floor, out, outAt + end, outStride, n - end, add);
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
    FloatVector zero = FloatVector.zero(FLOATS);
    int i = 0;
    for (; i <= n - 4 * LANES; i += 4 * LANES) {
      FloatVector first = zero, second = zero, third = zero, fourth = zero;
      for (int run = 0; run < count; run++) {
        FloatVector factor = FloatVector.broadcast(FLOATS, factors[run]);
        int at = starts[run] + shift + i;
        first = factor.fma(FloatVector.fromArray(FLOATS, x, at), first);
        second = factor.fma(FloatVector.fromArray(FLOATS, x, at + LANES), second);
        third = factor.fma(FloatVector.fromArray(FLOATS, x, at + 2 * LANES), third);
        fourth = factor.fma(FloatVector.fromArray(FLOATS, x, at + 3 * LANES), fourth);
      }
      int at = outAt + i;
      if (add) {
        first = first.add(FloatVector.fromArray(FLOATS, out, at));
        second = second.add(FloatVector.fromArray(FLOATS, out, at + LANES));
        third = third.add(FloatVector.fromArray(FLOATS, out, at + 2 * LANES));
        fourth = fourth.add(FloatVector.fromArray(FLOATS, out, at + 3 * LANES));
      }
      first.intoArray(out, at);
      second.intoArray(out, at + LANES);
      third.intoArray(out, at + 2 * LANES);
      fourth.intoArray(out, at + 3 * LANES);
    }
    for (; i <= n - LANES; i += LANES) {
      FloatVector sum = zero;
      for (int run = 0; run < count; run++) {
        sum =
            FloatVector.broadcast(FLOATS, factors[run])
                .fma(FloatVector.fromArray(FLOATS, x, starts[run] + shift + i), sum);
      }
      (add ? sum.add(FloatVector.fromArray(FLOATS, out, outAt + i)) : sum)
          .intoArray(out, outAt + i);
    }
    TAIL.combine(x, starts, shift + i, factors, count, out, outAt + i, n - i, add);
  }

  @Override
  public void multiply(
      float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n, boolean add) {
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector result =
          FloatVector.fromArray(FLOATS, a, aAt + i).mul(FloatVector.fromArray(FLOATS, b, bAt + i));
      (add ? result.add(FloatVector.fromArray(FLOATS, out, outAt + i)) : result)
          .intoArray(out, outAt + i);
    }
    TAIL.multiply(a, aAt + end, b, bAt + end, out, outAt + end, n - end, add);
  }

  @Override
  public void max(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n) {
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector.fromArray(FLOATS, a, aAt + i)
          .max(FloatVector.fromArray(FLOATS, b, bAt + i))
          .intoArray(out, outAt + i);
    }
    TAIL.max(a, aAt + end, b, bAt + end, out, outAt + end, n - end);
  }

  @Override
  public void relu(float[] x, int at, float[] out, int outAt, int n) {
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector value = FloatVector.fromArray(FLOATS, x, at + i);
      value.blend(0f, value.lt(0f)).intoArray(out, outAt + i);
    }
    TAIL.relu(x, at + end, out, outAt + end, n - end);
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
    FloatVector zero = FloatVector.zero(FLOATS);
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector result =
          zero.blend(
              FloatVector.fromArray(FLOATS, gradient, gradientAt + i),
              zero.lt(FloatVector.fromArray(FLOATS, x, at + i)));
      (add ? result.add(FloatVector.fromArray(FLOATS, out, outAt + i)) : result)
          .intoArray(out, outAt + i);
    }
    TAIL.reluGradient(x, at + end, gradient, gradientAt + end, out, outAt + end, n - end, add);
  }

  /**
   * Keep this method above the 325 bytes up to which the JIT inlines. Inlined into a caller, its
   * casts lie too deep to be compiled to instructions, and it allocates and runs six times slower.
   */
  @Override
  public void exp(float[] x, int at, float[] out, int outAt, int n) {
    FloatVector least = FloatVector.broadcast(FLOATS, -88f);
    FloatVector greatest = FloatVector.broadcast(FLOATS, 88.7f);
    FloatVector log2OfE = FloatVector.broadcast(FLOATS, 1.442695f);
    // At 1.5 times 2^23 a float has no bits left for a fraction; 127 is the exponent's bias.
    FloatVector large = FloatVector.broadcast(FLOATS, 0x1.8p23f + 127);
    FloatVector minusLn2 = FloatVector.broadcast(FLOATS, -0.6933594f);
    FloatVector restOfLn2 = FloatVector.broadcast(FLOATS, 2.1219444e-4f);
    FloatVector one = FloatVector.broadcast(FLOATS, 1f);
    FloatVector second = FloatVector.broadcast(FLOATS, 1f / 2);
    FloatVector third = FloatVector.broadcast(FLOATS, 1f / 6);
    FloatVector fourth = FloatVector.broadcast(FLOATS, 1f / 24);
    FloatVector fifth = FloatVector.broadcast(FLOATS, 1f / 120);
    FloatVector sixth = FloatVector.broadcast(FLOATS, 1f / 720);
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector value = FloatVector.fromArray(FLOATS, x, at + i);
      value = value.blend(least, value.lt(least));
      value = value.blend(greatest, greatest.lt(value));
      // x = k ln 2 + r. Adding the large constant rounds k and leaves k + 127 in the lowest bits.
      FloatVector rounded = value.fma(log2OfE, large);
      FloatVector k = rounded.sub(large);
      FloatVector r = k.fma(restOfLn2, k.fma(minusLn2, value));
      FloatVector series = r.fma(sixth, fifth).fma(r, fourth).fma(r, third);
      series = series.fma(r, second).fma(r, one).fma(r, one);
      // Shifted past the 23 bits of the fraction, k + 127 is the exponent of the float 2^k.
      IntVector exponent = rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23);
      series.mul(exponent.reinterpretAsFloats()).intoArray(out, outAt + i);
    }
    TAIL.exp(x, at + end, out, outAt + end, n - end);
  }

  /** max(x, 0) - |x| erfc(|x| / sqrt 2) / 2, with erfc by Abramowitz and Stegun 7.1.28. */
  @Override
  public void gelu(float[] x, int at, float[] out, int outAt, int n) {

    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector value = FloatVector.fromArray(FLOATS, x, at + i);
      FloatVector size = value.abs();
      FloatVector z = size.min(8f).mul(0.70710677f);
      FloatVector root =
          z.mul(4.30638e-5f)
              .add(2.765672e-4f)
              .mul(z)
              .add(1.520143e-4f)
              .mul(z)
              .add(9.270527e-3f)
              .mul(z)
              .add(4.2282012e-2f)
              .mul(z)
              .add(7.052308e-2f)
              .mul(z)
              .add(1f);
      root = root.mul(root);
      root = root.mul(root);
      root = root.mul(root);
      value.add(size).sub(size.div(root.mul(root))).mul(0.5f).intoArray(out, outAt + i);
    }
    TAIL.gelu(x, at + end, out, outAt + end, n - end);
  }

  @Override
  public void dropout(
      float[] x, int at, DropoutMask mask, int first, float[] out, int outAt, int n, boolean add) {
    IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
    int seed = mask.seed();
    int lastRemoved = mask.threshold() - 1;
    int gainBits = Float.floatToRawIntBits(mask.gain());
    int end = FLOATS.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      // The hash of DropoutMask.at, for a vector of elements.
      IntVector hash = lanes.add(first + i).mul(0x9E3779B9).add(seed);
      hash =
          hash.lanewise(VectorOperators.XOR, hash.lanewise(VectorOperators.LSHR, 16))
              .mul(0x85EBCA6B);
      hash =
          hash.lanewise(VectorOperators.XOR, hash.lanewise(VectorOperators.LSHR, 13))
              .mul(0xC2B2AE35);
      // The difference is negative where an element stays. Its sign bit, spread over the lane,
      // then selects the gain or 0 with no branch.
      IntVector kept =
          IntVector.broadcast(INTS, lastRemoved)
              .sub(hash.lanewise(VectorOperators.LSHR, 8))
              .lanewise(VectorOperators.ASHR, 31);
      FloatVector result =
          FloatVector.fromArray(FLOATS, x, at + i).mul(kept.and(gainBits).reinterpretAsFloats());
      (add ? result.add(FloatVector.fromArray(FLOATS, out, outAt + i)) : result)
          .intoArray(out, outAt + i);
    }
    TAIL.dropout(x, at + end, mask, first + end, out, outAt + end, n - end, add);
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
    int end = from + FLOATS.loopBound(to - from);
    for (int i = from; i < end; i += LANES) {
      FloatVector g = FloatVector.fromArray(FLOATS, gradient, i).mul(step.gradientScale());
      FloatVector m =
          FloatVector.fromArray(FLOATS, mean, i).mul(step.beta1()).add(g.mul(1 - step.beta1()));
      FloatVector v =
          FloatVector.fromArray(FLOATS, square, i)
              .mul(step.beta2())
              .add(g.mul(1 - step.beta2()).mul(g));
      m.intoArray(mean, i);
      v.intoArray(square, i);
      FloatVector.fromArray(FLOATS, weights, i)
          .mul(step.shrink())
          .sub(m.mul(step.rate()).div(v.sqrt().add(step.epsilon())))
          .intoArray(weights, i);
    }
    TAIL.adamW(step, gradient, mean, square, weights, end, to);
  }
}
