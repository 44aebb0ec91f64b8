package bio.egg.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitProductTest {
  @ParameterizedTest
  @CsvSource({
    "1501, 1203, 1367, 1, 1",
    "1501, 1203, 1367, 1e-20, 1e12",
    "371, 333, 19203, 1e6, 1e-3",
    "1501, 1203, 1367, 0, 1"
  })
  void largeProductsKeepSinglePrecision(
      int rows, int columns, int depth, double sizeOfA, double sizeOfB) {
    SplittableRandom random = new SplittableRandom(1);
    float[] a = values(rows * depth, sizeOfA, random);
    float[] b = values(depth * columns, sizeOfB, random);
    try (Engine card = Cards.open()) {
      for (int variant = 0; variant < 4; variant++) {
        boolean transposeA = variant / 2 == 1;
        boolean transposeB = variant % 2 == 1;
        Tensor whole = card.allocate(rows, columns + 1);
        Tensor out = whole.columns(1, columns);
        assertThat(SplitProduct.pays(out, depth)).isTrue();
        card.fill(Float.NaN, whole);
        for (Write write : Write.values()) {
          card.product(
              card.upload(a, transposeA ? depth : rows, transposeA ? rows : depth),
              transposeA,
              card.upload(b, transposeB ? columns : depth, transposeB ? depth : columns),
              transposeB,
              out,
              write);
        }
        assertThat(card.download(whole.columns(0, 1))).containsOnly(Float.NaN);
        float[] found = card.download(out);
        double error = 0;
        double size = 0;
        for (int i = found.length - 1; i >= 0; i -= 997) {
          int r = i / columns;
          int c = i % columns;
          double exact =
              2
                  * IntStream.range(0, depth)
                      .mapToDouble(
                          k ->
                              (double) a[transposeA ? k * rows + r : r * depth + k]
                                  * b[transposeB ? c * depth + k : k * columns + c])
                      .sum();
          error += Math.pow(found[i] - exact, 2);
          size += exact * exact;
        }

        // What a plain float sum of so many terms may lose; one half alone would lose 3e-4.
        assertThat(Math.sqrt(error)).isLessThanOrEqualTo(2e-7 * Math.sqrt(depth) * Math.sqrt(size));
      }
    }
  }

  private static float[] values(int count, double size, SplittableRandom random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) (size * random.nextGaussian() * Math.exp(-5 * random.nextDouble()));
    }
    return values;
  }
}
