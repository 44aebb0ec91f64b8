package bio.egg.ebm;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An immutable distribution of a score. It is constant in each of 96 equal cells of the logit, from
 * -6 to 6. The outermost cells are stretched to reach 0 and 1, which true scores often equal.
 */
public final class Density {
  static final int POINTS = 96;
  private static final double REACH = 6;
  private static final double CELL = 2 * REACH / POINTS;
  private static final double[] BORDERS =
      IntStream.rangeClosed(0, POINTS).mapToDouble(Density::border).toArray();

  /** The probability below each border. */
  private final double[] below;

  private Density(double[] masses) {
    below = new double[POINTS + 1];
    double total = Arrays.stream(masses).sum();
    for (int cell = 0; cell < POINTS; cell++) {
      below[cell + 1] = Math.min(1, below[cell] + masses[cell] / total);
    }
    below[POINTS] = 1;
  }

  /** Returns the logit in the middle of a cell. */
  static double logit(int cell) {
    return -REACH + (cell + 0.5) * CELL;
  }

  /**
   * Returns the score at a border between cells. Near 0 and 1 the scale is stretched, so that the
   * logits of labels 0 and 1, which are kept a margin away from them, map back to exactly 0 and 1.
   */
  private static double border(int number) {
    double score = Logits.score(-REACH + number * CELL);
    double gap = Math.min(score, 1 - score);
    double stretched = Math.max(0, Math.min(gap, 2 * (gap - Logits.MARGIN)));
    return score < 0.5 ? stretched : 1 - stretched;
  }

  static Density of(float[] negativeEnergies) {
    double peak =
        IntStream.range(0, POINTS).mapToDouble(cell -> negativeEnergies[cell]).max().orElseThrow();
    return new Density(
        IntStream.range(0, POINTS)
            .mapToDouble(cell -> Math.exp(negativeEnergies[cell] - peak))
            .toArray());
  }

  private double mass(int cell) {
    return below[cell + 1] - below[cell];
  }

  /** Returns the expected score. */
  public double mean() {
    return IntStream.range(0, POINTS)
        .mapToDouble(cell -> mass(cell) * (BORDERS[cell] + BORDERS[cell + 1]) / 2)
        .sum();
  }

  /** Returns the score below which this probability lies. */
  public double quantile(double probability) {
    if (!(probability >= 0 && probability <= 1)) {
      throw new IllegalArgumentException(
          "a probability must lie between 0 and 1, not " + probability);
    }
    return follow(probability, below, BORDERS);
  }

  /** Returns the probability of a score below this one, and half that of this very score. */
  public double cumulative(double score) {
    return follow(score, BORDERS, below);
  }

  /** Interpolates along a rising curve; where it rises straight up, takes the middle. */
  private static double follow(double x, double[] xs, double[] ys) {
    int first = 0;
    while (first < POINTS && xs[first] < x) {
      first++;
    }
    int last = first;
    while (last < POINTS && xs[last + 1] == x) {
      last++;
    }
    if (first == 0 || xs[first] <= x) {
      return (ys[first] + ys[last]) / 2;
    }
    return ys[first - 1]
        + (ys[first] - ys[first - 1]) * (x - xs[first - 1]) / (xs[first] - xs[first - 1]);
  }
}
