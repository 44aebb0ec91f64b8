package bio.egg.assess.internal.evidence;

import bio.egg.assess.internal.network.Distribution;
import java.util.List;

/**
 * How true scores spread around an estimate: for each of {@link #PROBABILITIES}, a line from the
 * estimate's logit to the quantile's.
 */
public record Spread(List<Line> lines) {
  /** Those of the stored quantiles. Others are interpolated. */
  public static final List<Double> PROBABILITIES =
      List.of(0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99);

  /** Gives one quantile. */
  public record Line(double intercept, double slope) {
    /** Returns the quantile for an estimate. */
    public double at(double estimate) {
      return Clue.share(intercept + slope * Clue.logit(estimate));
    }
  }

  /** Checks that there is a line for each probability. */
  public Spread {
    lines = List.copyOf(lines);
    if (lines.size() != PROBABILITIES.size()) {
      throw new IllegalArgumentException("a spread needs " + PROBABILITIES.size() + " quantiles");
    }
  }

  /** Returns what to believe, given an estimate. */
  public Distribution around(double estimate) {
    return through(
        estimate, lines.stream().mapToDouble(line -> line.at(estimate)).sorted().toArray());
  }

  /** Returns the distribution that has these quantiles at {@link #PROBABILITIES}. */
  public static Distribution through(double value, double[] quantiles) {
    return new Distribution(
        value,
        probability -> {
          int above = 0;
          while (above < quantiles.length && PROBABILITIES.get(above) < probability) {
            above++;
          }
          double from = above == 0 ? 0 : PROBABILITIES.get(above - 1);
          double to = above == quantiles.length ? 1 : PROBABILITIES.get(above);
          double low = above == 0 ? 0 : quantiles[above - 1];
          double high = above == quantiles.length ? 1 : quantiles[above];
          return probability == to ? high : low + (high - low) * (probability - from) / (to - from);
        });
  }
}
