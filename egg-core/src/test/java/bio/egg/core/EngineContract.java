package bio.egg.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every engine must do. Each operation is compared with a plain computation in doubles, on
 * strided views of awkward sizes, with outputs that start as NaN and margins that must stay so.
 */
public abstract class EngineContract {
  private static final int[][] SHAPES = {
    {1, 1}, {5, 1}, {1, 9}, {7, 13}, {37, 64}, {300, 35}, {0, 4}, {2500, 33}
  };

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Index> indices = new ArrayList<>();
  private Engine engine;
  private long bytesAtStart;

  /** Opens the engine under test. */
  protected abstract Engine open();

  @BeforeEach
  void start() {
    engine = open();
    bytesAtStart = engine.bytesInUse();
  }

  @AfterEach
  void everythingIsGivenBack() {
    if (engine != null) {
      tensors.forEach(engine::release);
      indices.forEach(engine::releaseIndex);
      assertThat(engine.bytesInUse()).isEqualTo(bytesAtStart);
      engine.close();
    }
  }

  private interface Formula {
    double at(int row, int column);
  }

  /** A view into a larger tensor of NaN, and its numbers. */
  private final class Matrix {
    final Tensor whole;
    final Tensor tensor;
    final double[][] values;
    final int margin;

    Matrix(int rows, int columns, Formula content) {
      margin = random.nextInt(3) == 0 ? 0 : 1;
      int stride = columns + 3 * margin;
      float[] all = new float[(rows + 2) * stride];
      Arrays.fill(all, Float.NaN);
      values = new double[rows][columns];
      for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++) {
          all[(r + 1) * stride + margin + c] = (float) content.at(r, c);
          values[r][c] = all[(r + 1) * stride + margin + c];
        }
      }
      whole = engine.upload(all, rows + 2, stride);
      tensors.add(whole);
      tensor = whole.rows(1, rows).columns(margin, columns);
    }

    double at(int row, int column) {
      return values[tensor.rows() == 1 ? 0 : row][tensor.columns() == 1 ? 0 : column];
    }

    void holds(Formula expected, double tolerance) {
      float[] all = engine.download(whole);
      for (int i = 0; i < all.length; i++) {
        int r = i / whole.columns() - 1;
        int c = i % whole.columns() - margin;
        boolean inside = r >= 0 && r < tensor.rows() && c >= 0 && c < tensor.columns();
        double want = inside ? expected.at(r, c) : Double.NaN;
        if (inside
            ? !(Math.abs(all[i] - want) <= tolerance * (1 + Math.abs(want)))
            : !Float.isNaN(all[i])) {
          throw new AssertionError(
              tensor + " at " + r + ", " + c + ": expected " + want + " but found " + all[i]);
        }
      }
    }
  }

  private Matrix matrix(int rows, int columns) {
    return new Matrix(rows, columns, (r, c) -> random.nextDouble(-1, 1));
  }

  private Matrix blank(int rows, int columns) {
    return new Matrix(rows, columns, (r, c) -> Double.NaN);
  }

  /** Has repeats, and leaves the last segment empty when there are several. */
  private Index index(int size, int segments, boolean sorted) {
    int[] entries = random.ints(size, 0, Math.max(1, segments - 1)).toArray();
    if (sorted) {
      Arrays.sort(entries);
    }
    indices.add(engine.index(entries, segments));
    return indices.get(indices.size() - 1);
  }

  private void check(
      int rows,
      int columns,
      double tolerance,
      BiConsumer<Tensor, Write> operation,
      Formula expected) {
    Matrix fresh = blank(rows, columns);
    operation.accept(fresh.tensor, Write.SET);
    fresh.holds(expected, tolerance);
    Matrix used = matrix(rows, columns);
    operation.accept(used.tensor, Write.ADD);
    used.holds((r, c) -> used.at(r, c) + expected.at(r, c), tolerance);
  }

  private static double sum(int count, IntToDoubleFunction term) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += term.applyAsDouble(i);
    }
    return sum;
  }

  /** The tolerance for a float sum of so many terms. */
  private static double rounding(int terms) {
    return 1e-6 + 1e-7 * terms;
  }

  @Test
  void downloadsViewsAndFills() {
    Matrix x = new Matrix(3, 3, (r, c) -> 3 * r + c);
    assertThat(engine.download(x.tensor.rows(1, 2).columns(1, 2))).containsExactly(4, 5, 7, 8);
    engine.fill(2.5f, x.tensor);
    x.holds((r, c) -> 2.5, 0);
  }

  @Test
  void multipliesMatrices() {
    int[][] sizes = {
      {1, 1, 1},
      {6, 16, 8},
      {7, 17, 5},
      {33, 1, 70},
      {1, 40, 9},
      {40, 9, 1},
      {13, 210, 400},
      {103, 201, 20},
      {6, 1555, 7},
      {250, 19, 33},
      {9, 11, 3000},
      {0, 3, 4},
      {3, 4, 0}
    };
    for (int[] size : sizes) {
      for (int variant = 0; variant < 4; variant++) {
        boolean transposeA = variant / 2 == 1;
        boolean transposeB = variant % 2 == 1;
        Matrix a = transposeA ? matrix(size[2], size[0]) : matrix(size[0], size[2]);
        Matrix b = transposeB ? matrix(size[1], size[2]) : matrix(size[2], size[1]);
        check(
            size[0],
            size[1],
            rounding(size[2]),
            (out, write) -> engine.product(a.tensor, transposeA, b.tensor, transposeB, out, write),
            (r, c) ->
                sum(
                    size[2],
                    k ->
                        (transposeA ? a.values[k][r] : a.values[r][k])
                            * (transposeB ? b.values[c][k] : b.values[k][c])));
      }
    }
  }

  @Test
  void scalesMultipliesAndReducesWithBroadcasting() {
    for (int[] shape : SHAPES) {
      int rows = shape[0];
      int columns = shape[1];
      Matrix a = matrix(rows, columns);
      for (int[] small : new int[][] {shape, {1, columns}, {rows, 1}, {1, 1}}) {
        Matrix b = matrix(small[0], small[1]);
        check(
            rows,
            columns,
            1e-6,
            (out, write) -> engine.scale(b.tensor, -1.5f, 0.25f, out, write),
            (r, c) -> b.at(r, c) * -1.5 + 0.25);
        check(
            rows,
            columns,
            1e-6,
            (out, write) -> engine.multiply(a.tensor, b.tensor, out, write),
            (r, c) -> a.at(r, c) * b.at(r, c));
        int high = small[0] == 1 ? rows : 1;
        int wide = small[1] == 1 ? columns : 1;
        check(
            small[0],
            small[1],
            rounding(high + wide),
            (out, write) -> engine.reduce(a.tensor, out, write),
            (r, c) -> sum(high * wide, i -> a.at(r + i / wide, c + i % wide)));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void appliesFunctionsAndTheirSlopes(Activation function) {
    double least = function == Activation.LOG || function == Activation.RSQRT ? 0.01 : -30;
    Matrix x = new Matrix(41, 19, (r, c) -> random.nextDouble(least, 30) / (r + 1));
    Matrix gradient = matrix(41, 19);
    check(
        41,
        19,
        2e-6,
        (out, write) -> engine.applyGradient(function, x.tensor, gradient.tensor, out, write),
        (r, c) -> function.slope(x.at(r, c)) * gradient.at(r, c));
    engine.applyGradient(function, x.tensor, gradient.tensor, gradient.tensor, Write.SET);
    gradient.holds((r, c) -> function.slope(x.at(r, c)) * gradient.at(r, c), 2e-6);
    engine.apply(function, x.tensor, x.tensor);
    x.holds((r, c) -> function.value(x.at(r, c)), 2e-6);
  }

  @Test
  void dividesAndTakesRootsAndMinimaAtAnyScale() {
    try (Tape tape = Tape.inference(engine)) {
      Value x = tape.column(3, 1e20f, 0, 1e-20f);
      Value y = tape.column(-4, 2, 5, 1e-25f);
      float[] quotients = x.dividedBy(y).toArray();
      float[] roots = x.sqrt().toArray();
      for (int i = 0; i < x.rows(); i++) {
        assertThat(quotients[i]).isCloseTo(x.toArray()[i] / y.toArray()[i], withinPercentage(1e-4));
        assertThat(roots[i]).isCloseTo((float) Math.sqrt(x.toArray()[i]), withinPercentage(1e-4));
      }
      assertThat(x.minimum(y).toArray()).containsExactly(-4, 2, 0, 1e-25f);
      assertThat(x.atLeast(1).atMost(10).toArray()).containsExactly(3, 10, 1, 1);
    }
  }

  @Test
  void rectifyingKeepsNaNSoThatDivergenceShows() {
    Matrix x = blank(2, 19);
    Matrix out = matrix(2, 19);
    engine.apply(Activation.RELU, x.tensor, out.tensor);
    assertThat(engine.download(out.tensor)).containsOnly(Float.NaN);
    engine.fill(0, out.tensor);
    engine.gather(List.of(new Engine.Term(x.tensor, null)), true, out.tensor, Write.ADD);
    assertThat(engine.download(out.tensor)).containsOnly(Float.NaN);
  }

  @Test
  void gathersAndAdds() {
    for (int[] shape : SHAPES) {
      Matrix nodes = matrix(6, shape[1]);
      Matrix own = matrix(shape[0], shape[1]);
      Matrix bias = matrix(1, shape[1]);
      Index index = index(shape[0], 6, false);
      Engine.Term picked = new Engine.Term(nodes.tensor, index);
      List<Engine.Term> terms =
          List.of(
              picked,
              picked,
              picked,
              new Engine.Term(own.tensor, null),
              new Engine.Term(bias.tensor, null));
      Formula total = (r, c) -> 3 * nodes.at(index.entries()[r], c) + own.at(r, c) + bias.at(r, c);
      check(
          shape[0], shape[1], 1e-6, (out, write) -> engine.gather(terms, false, out, write), total);
      Matrix out = matrix(shape[0], shape[1]);
      engine.gather(terms, true, out.tensor, Write.ADD);
      out.holds((r, c) -> Math.max(0, out.at(r, c) + total.at(r, c)), 1e-6);
      engine.gather(List.of(picked), true, out.tensor, Write.SET);
      out.holds((r, c) -> Math.max(0, nodes.at(index.entries()[r], c)), 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, true", "3, true", "3, false", "90, true", "90, false"})
  void sumsAndSoftensSegments(int segments, boolean sorted) {
    for (int[] shape : SHAPES) {
      Matrix x = matrix(shape[0], shape[1]);
      Index index = index(shape[0], segments, sorted);
      int[] of = index.entries();
      Matrix scores = new Matrix(shape[0], shape[1], (r, c) -> 500 + 5 * x.at(r, c));
      double[][] sums = new double[segments][shape[1]];
      double[][] totals = new double[segments][shape[1]];
      for (int r = 0; r < shape[0]; r++) {
        for (int c = 0; c < shape[1]; c++) {
          sums[of[r]][c] += x.at(r, c);
          totals[of[r]][c] += Math.exp(scores.at(r, c) - 500);
        }
      }
      check(
          segments,
          shape[1],
          rounding(shape[0]),
          (out, write) -> engine.segmentSum(x.tensor, index, out, write),
          (s, c) -> sums[s][c]);
      engine.segmentSoftmax(scores.tensor, index, scores.tensor);
      scores.holds((r, c) -> Math.exp(scores.at(r, c) - 500) / totals[of[r]][c], 1e-6);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 5", "1, 19, 40", "3, 10, 40", "2, 335, 70", "4, 8, 0", "2, 16, 900"})
  void pairsAndWeightsEdges(int heads, int width, int edges) {
    int nodes = 7;
    Matrix a = matrix(nodes, heads * width);
    Matrix weights = matrix(edges, heads);
    Index target = index(edges, nodes, heads % 2 == 1);
    for (Index source : new Index[] {index(edges, nodes, false), null}) {
      Matrix b = matrix(source == null ? edges : nodes, heads * width);
      IntUnaryOperator from = e -> source == null ? e : source.entries()[e];
      int[] to = target.entries();
      check(
          edges,
          heads,
          rounding(width),
          (out, write) -> engine.edgeDot(a.tensor, target, b.tensor, source, out, write),
          (e, h) ->
              sum(
                  width,
                  i -> a.at(to[e], h * width + i) * b.at(from.applyAsInt(e), h * width + i)));
      check(
          nodes,
          heads * width,
          rounding(edges),
          (out, write) -> engine.edgeSum(weights.tensor, b.tensor, source, target, out, write),
          (n, c) ->
              sum(
                  edges,
                  e -> to[e] == n ? weights.at(e, c / width) * b.at(from.applyAsInt(e), c) : 0));
      check(
          b.tensor.rows(),
          heads * width,
          rounding(edges),
          (out, write) -> engine.edgeSum(weights.tensor, a.tensor, target, source, out, write),
          (n, c) ->
              sum(
                  edges,
                  e -> from.applyAsInt(e) == n ? weights.at(e, c / width) * a.at(to[e], c) : 0));
    }
  }

  @Test
  void normalisesRows() {
    for (int[] shape : SHAPES) {
      int width = shape[1];
      Matrix x = matrix(shape[0], width);
      Matrix gain = matrix(1, width);
      Matrix bias = matrix(1, width);
      Matrix gradient = matrix(shape[0], width);
      double[] mean = new double[shape[0]];
      double[] deviation = new double[shape[0]];
      Arrays.setAll(mean, r -> sum(width, c -> x.at(r, c)) / width);
      Arrays.setAll(
          deviation,
          r -> Math.sqrt(sum(width, c -> Math.pow(x.at(r, c) - mean[r], 2)) / width + 0.01));
      Formula z = (r, c) -> (x.at(r, c) - mean[r]) / deviation[r];
      Formula g = (r, c) -> gradient.at(r, c) * gain.at(0, c);
      Matrix out = blank(shape[0], width);
      engine.layerNorm(x.tensor, gain.tensor, bias.tensor, 0.01f, out.tensor);
      out.holds((r, c) -> z.at(r, c) * gain.at(0, c) + bias.at(0, c), 3e-6);
      check(
          shape[0],
          width,
          3e-6,
          (into, write) ->
              engine.layerNormGradient(
                  x.tensor, gain.tensor, 0.01f, gradient.tensor, out.tensor, into, write),
          (r, c) ->
              (g.at(r, c) - sum(width, i -> g.at(r, i) * (1 + z.at(r, i) * z.at(r, c))) / width)
                  / deviation[r]);
      out.holds((r, c) -> gradient.at(r, c) * z.at(r, c), 3e-6);
    }
  }

  @Test
  void dropsTheMaskedElements() {
    DropoutMask mask = new DropoutMask(0.3f, 77);
    for (int[] shape : SHAPES) {
      Matrix x = matrix(shape[0], shape[1]);
      check(
          shape[0],
          shape[1],
          1e-6,
          (out, write) -> engine.dropout(x.tensor, mask, out, write),
          (r, c) -> x.at(r, c) * mask.at(r * shape[1] + c));
    }
    assertThat(sum(100_000, i -> mask.at(i) == 0 ? 1e-5 : 0)).isCloseTo(0.3, within(0.005));
  }

  @Test
  void stepsAsAdamW() {
    float[] start = new float[37];
    float[] gradient = new float[37];
    for (int i = 0; i < 37; i++) {
      start[i] = (float) random.nextDouble(-1, 1);
      gradient[i] = (float) random.nextDouble(-1, 1);
    }
    for (float[] values : List.of(gradient, new float[37], new float[37], start)) {
      tensors.add(engine.upload(values, 1, 37));
    }
    engine.adamW(
        AdamWStep.of(1, 0.01, 0.1, 1),
        tensors.get(0),
        tensors.get(1),
        tensors.get(2),
        tensors.get(3));
    engine.adamW(
        AdamWStep.of(2, 0.01, 0.1, -0.5),
        tensors.get(0),
        tensors.get(1),
        tensors.get(2),
        tensors.get(3));
    float[] found = engine.download(tensors.get(3));
    double second = ((0.09 - 0.05) / 0.19) / Math.sqrt((0.000999 + 0.00025) / 0.001999);
    for (int i = 0; i < 37; i++) {
      double sign = Math.signum(gradient[i]);
      assertThat((double) found[i])
          .isCloseTo((start[i] * 0.999 - 0.01 * sign) * 0.999 - 0.01 * sign * second, within(1e-6));
    }
  }

  @ParameterizedTest
  @MethodSource("bio.egg.core.GradientCases#names")
  void gradientsMatchFiniteDifferences(String name) {
    GradientCases.check(engine, name);
  }
}
