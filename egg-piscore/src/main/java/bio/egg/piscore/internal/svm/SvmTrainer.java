package bio.egg.piscore.internal.svm;

import bio.egg.core.Engine;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Trains a two-class, soft-margin SVM by sequential minimal optimisation, choosing each pair by
 * second-order information (Fan, Chen and Lin 2005).
 *
 * @param cost C, the price of a unit of margin violation
 * @param tolerance the largest violation of the optimality conditions that is left
 */
public record SvmTrainer(Kernel kernel, double cost, double tolerance) {
  /** Checks the ranges. */
  public SvmTrainer {
    if (!(cost > 0 && Double.isFinite(cost) && tolerance > 0)) {
      throw new IllegalArgumentException("the cost and the tolerance must be above 0");
    }
  }

  /** With a tolerance of 1e-4, at which decision values are settled to 1e-3. */
  public SvmTrainer(Kernel kernel, double cost) {
    this(kernel, cost, 1e-4);
  }

  /**
   * Trains on points of both classes.
   *
   * @param weights for each point, its factor on the cost: above 0 for the positive class, and
   *     below for the negative
   */
  public Svm train(Engine engine, List<float[]> points, double[] weights) {
    if (points.size() != weights.length
        || Arrays.stream(weights).noneMatch(weight -> weight > 0)
        || Arrays.stream(weights).noneMatch(weight -> weight < 0)) {
      throw new IllegalArgumentException("training needs a label for each point, and both classes");
    }
    try (KernelRows rows = new KernelRows(engine, kernel, points)) {
      Dual dual =
          new Dual(rows, points.stream().mapToDouble(kernel::diagonal).toArray(), weights, cost);
      dual.solve(tolerance);
      int[] support =
          IntStream.range(0, weights.length).filter(i -> dual.coefficients[i] != 0).toArray();
      float[] coefficients = new float[support.length];
      for (int i = 0; i < support.length; i++) {
        coefficients[i] = (float) dual.coefficients[support[i]];
      }
      return new Svm(
          kernel,
          IntStream.of(support).mapToObj(i -> points.get(i).clone()).toList(),
          coefficients,
          (float) dual.intercept());
    }
  }

  /**
   * Maximises {@code y . c - c K c / 2} over coefficients {@code c = y alpha} that sum to 0, each
   * between 0 and its signed cost.
   */
  private static final class Dual {
    private static final double LEAST_CURVATURE = 1e-12;

    private final KernelRows rows;
    private final double[] diagonal;
    private final double[] low;
    private final double[] high;
    final double[] coefficients;

    /** The objective's gradient, {@code y - K c}. */
    private final double[] gradient;

    /**
     * 0 where a coefficient can rise (or fall), and else an infinity that hides it from the search.
     */
    private final double[] cannotRise;

    private final double[] cannotFall;

    Dual(KernelRows rows, double[] diagonal, double[] weights, double cost) {
      this.rows = rows;
      this.diagonal = diagonal;
      low = Arrays.stream(weights).map(weight -> Math.min(0, weight * cost)).toArray();
      high = Arrays.stream(weights).map(weight -> Math.max(0, weight * cost)).toArray();
      gradient = Arrays.stream(weights).map(Math::signum).toArray();
      coefficients = new double[weights.length];
      cannotRise = new double[weights.length];
      cannotFall = new double[weights.length];
      for (int i = 0; i < weights.length; i++) {
        set(i, 0);
      }
    }

    void solve(double tolerance) {
      long limit = Math.max(10_000_000, 100L * gradient.length);
      for (long iteration = 0; iteration < limit; iteration++) {
        int rising = steepestRise();
        float[] row = rows.get(rising);
        int falling = bestPartner(rising, row, tolerance);
        if (falling < 0) {
          return;
        }
        step(rising, falling, row);
      }
      throw new IllegalArgumentException(
          "the SVM did not converge; scale the features or lower the cost");
    }

    private int steepestRise() {
      int best = 0;
      double steepest = Double.NEGATIVE_INFINITY;
      for (int i = 0; i < gradient.length; i++) {
        if (gradient[i] - cannotRise[i] > steepest) {
          steepest = gradient[i];
          best = i;
        }
      }
      return best;
    }

    /** The coefficient whose fall gains most, or -1 if no pair violates the conditions enough. */
    private int bestPartner(int rising, float[] row, double tolerance) {
      int best = -1;
      double bestGain = 0;
      double widest = 0;
      for (int i = 0; i < gradient.length; i++) {
        double gap = gradient[rising] - gradient[i] - cannotFall[i];
        widest = gap > widest ? gap : widest;
        if (gap * Math.abs(gap) > bestGain * curvature(rising, i, row)) {
          bestGain = gap * gap / curvature(rising, i, row);
          best = i;
        }
      }
      return widest < tolerance ? -1 : best;
    }

    private double curvature(int first, int second, float[] rowOfFirst) {
      return Math.abs(diagonal[first] + diagonal[second] - 2 * rowOfFirst[second])
          + LEAST_CURVATURE;
    }

    private void step(int rising, int falling, float[] row) {
      double roomUp = high[rising] - coefficients[rising];
      double roomDown = coefficients[falling] - low[falling];
      double step =
          Math.min(
              (gradient[rising] - gradient[falling]) / curvature(rising, falling, row),
              Math.min(roomUp, roomDown));
      set(rising, step == roomUp ? high[rising] : coefficients[rising] + step);
      set(falling, step == roomDown ? low[falling] : coefficients[falling] - step);
      float[] other = rows.get(falling);
      for (int i = 0; i < gradient.length; i++) {
        gradient[i] -= step * ((double) row[i] - other[i]);
      }
    }

    private void set(int i, double coefficient) {
      coefficients[i] = coefficient;
      cannotRise[i] = coefficient < high[i] ? 0 : Double.POSITIVE_INFINITY;
      cannotFall[i] = coefficient > low[i] ? 0 : Double.POSITIVE_INFINITY;
    }

    /**
     * The mean gradient of the free coefficients, or with none the middle of the range left open.
     */
    double intercept() {
      double lowest =
          IntStream.range(0, gradient.length)
              .mapToDouble(i -> gradient[i] + cannotFall[i])
              .min()
              .orElseThrow();
      return IntStream.range(0, gradient.length)
          .filter(i -> cannotRise[i] == 0 && cannotFall[i] == 0)
          .mapToDouble(i -> gradient[i])
          .average()
          .orElse((gradient[steepestRise()] + lowest) / 2);
    }
  }
}
