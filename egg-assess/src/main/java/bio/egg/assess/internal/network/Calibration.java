package bio.egg.assess.internal.network;

import bio.egg.ebm.Density;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Makes one score's intervals hold the truth as often as they claim, on validation families.
 *
 * <p>It keeps the quantiles of where the truth falls: with a density, the probability that it gave
 * to scores below the true one; without, the true score less the estimate.
 */
public record Calibration(List<Double> quantiles) {
  private static final int STEPS = 200;

  public Calibration {
    quantiles = List.copyOf(quantiles);
  }

  public static double place(Reading reading, double truth) {
    Density density = reading.density();
    return density == null ? truth - reading.value() : density.cumulative(truth);
  }

  /**
   * The ends of the possible range count as two more examples, so that few examples give wide
   * intervals. With none, a density is taken at its word, and a bare estimate gets 0 to 1.
   */
  public static Calibration of(double[] places, boolean ofDensity) {
    double[] sorted =
        DoubleStream.concat(Arrays.stream(places), DoubleStream.of(ofDensity ? 0 : -1, 1))
            .sorted()
            .toArray();
    return new Calibration(
        IntStream.rangeClosed(0, STEPS)
            .mapToObj(step -> along(i -> sorted[i], sorted.length, (double) step / STEPS))
            .toList());
  }

  private static double along(IntToDoubleFunction values, int count, double share) {
    double place = share * (count - 1);
    int below = Math.min((int) place, count - 2);
    return values.applyAsDouble(below)
        + (place - below) * (values.applyAsDouble(below + 1) - values.applyAsDouble(below));
  }

  /** {@code novelty}, from 0 to 1, mixes in the quantiles of knowing nothing. */
  public Distribution estimate(Reading reading, double novelty) {
    Density density = reading.density();
    return new Distribution(
        reading.value(),
        probability -> {
          double place = along(quantiles::get, quantiles.size(), probability);
          double score =
              density == null
                  ? within0And1(reading.value() + place)
                  : density.quantile(within0And1(place));
          double widened = (1 - novelty) * score + novelty * probability;
          return probability < 0.5 ? Math.min(score, widened) : Math.max(score, widened);
        });
  }

  private static double within0And1(double value) {
    return Math.min(1, Math.max(0, value));
  }
}
