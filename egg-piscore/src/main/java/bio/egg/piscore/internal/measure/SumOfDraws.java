package bio.egg.piscore.internal.measure;

import java.util.Arrays;
import org.apache.commons.math3.special.Erf;

/**
 * The distribution of a sum of draws, with replacement, from a list of values.
 *
 * <p>PISA convolves a histogram of the values, and so does this for a few draws. For more, the
 * saddlepoint formula of Barndorff-Nielsen (1986) gives the same in a few passes over the values.
 */
final class SumOfDraws {
  private static final int FEW_DRAWS = 12;

  /** Bins on each side of 0. */
  private static final int BINS = 256;

  private final double[] values;
  private final double least;
  private final double most;

  SumOfDraws(double[] values) {
    this.values = values;
    least = Arrays.stream(values).min().orElse(0);
    most = Arrays.stream(values).max().orElse(0);
  }

  /** The cumulant-generating function at a tilt, and its first two derivatives. */
  private record Cumulants(double tilt, double value, double mean, double variance) {}

  /** The probability that the sum of so many draws is at most {@code sum}; NaN for no draws. */
  double probabilityOfAtMost(double sum, int draws) {
    if (draws == 0) {
      return Double.NaN;
    }
    double mean = sum / draws;
    if (mean >= most - 1e-9) {
      return 1;
    }
    if (mean <= least) {
      return 0;
    }
    if (draws <= FEW_DRAWS) {
      return convolve(sum, draws);
    }
    Cumulants saddle = tiltTo(mean);
    if (Math.abs(saddle.tilt()) < 1e-3) {
      // The formula is 0/0 at the centre, so it is taken just beside it.
      saddle = cumulants(1e-3);
    }
    double root =
        Math.copySign(
            Math.sqrt(2 * draws * (saddle.tilt() * saddle.mean() - saddle.value())), saddle.tilt());
    double standardised = saddle.tilt() * Math.sqrt(draws * saddle.variance());
    return 0.5 * Erf.erfc(-(root + Math.log(standardised / root) / root) / Math.sqrt(2));
  }

  private double convolve(double sum, int draws) {
    double width = Math.max(most, -least) / BINS;
    long first = Math.round(least / width);
    double[] one = new double[(int) (Math.round(most / width) - first) + 1];
    for (double value : values) {
      one[(int) (Math.round(value / width) - first)] += 1.0 / values.length;
    }
    double[] total = {1};
    for (int draw = 0; draw < draws; draw++) {
      double[] next = new double[total.length + one.length - 1];
      for (int bin = 0; bin < one.length; bin++) {
        for (int i = 0; one[bin] > 0 && i < total.length; i++) {
          next[bin + i] += one[bin] * total[i];
        }
      }
      total = next;
    }
    return Arrays.stream(total)
        .limit(Math.max(0, Math.round(sum / width) - draws * first + 1))
        .sum();
  }

  /** Newton's method, kept inside a shrinking bracket. */
  private Cumulants tiltTo(double mean) {
    double low = -1e4;
    double high = 1e4;
    Cumulants at = cumulants(0);
    for (int step = 0; step < 100 && Math.abs(at.mean() - mean) > 1e-8; step++) {
      if (at.mean() < mean) {
        low = at.tilt();
      } else {
        high = at.tilt();
      }
      double next = at.tilt() + (mean - at.mean()) / at.variance();
      at = cumulants(next > low && next < high ? next : (low + high) / 2);
    }
    return at;
  }

  private Cumulants cumulants(double tilt) {
    double shift = tilt > 0 ? most : least;
    double total = 0;
    double first = 0;
    double second = 0;
    for (double value : values) {
      double weight = Math.exp(tilt * (value - shift));
      total += weight;
      first += weight * (value - shift);
      second += weight * (value - shift) * (value - shift);
    }
    double offset = first / total;
    return new Cumulants(
        tilt,
        tilt * shift + Math.log(total / values.length),
        shift + offset,
        second / total - offset * offset);
  }
}
