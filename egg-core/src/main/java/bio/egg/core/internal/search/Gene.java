package bio.egg.core.internal.search;

import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * One hyper-parameter that a {@link GeneticSearch} varies.
 *
 * @param name its column in the table of trials
 * @param draw gives a random value
 */
public record Gene(String name, ToDoubleFunction<SplittableRandom> draw) {
  /** Returns a gene that is uniform between two values. */
  public static Gene uniform(String name, double low, double high) {
    return new Gene(name, random -> random.nextDouble(low, high));
  }

  /** Returns a gene whose logarithm is uniform, for rates. */
  public static Gene logUniform(String name, double low, double high) {
    return new Gene(name, random -> Math.exp(random.nextDouble(Math.log(low), Math.log(high))));
  }

  /** Returns a whole number from {@code low} to {@code high}, both included. */
  public static Gene integer(String name, int low, int high) {
    return new Gene(name, random -> random.nextInt(low, high + 1));
  }

  /** Returns one of the given values. */
  public static Gene choice(String name, double... values) {
    double[] copy = values.clone();
    return new Gene(name, random -> copy[random.nextInt(copy.length)]);
  }
}
