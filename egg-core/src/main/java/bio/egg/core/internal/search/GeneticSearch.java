package bio.egg.core.internal.search;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * SHERPA's genetic algorithm (Hertel et al. 2020). The first ten trials are random. After them, two
 * parents come from the best third so far, and each gene comes from either parent or, at the
 * mutation rate, is drawn anew. A suggestion depends only on the seed and the trials before it, so
 * a stopped search resumes from its table.
 *
 * @param genes the search space
 * @param mutationRate the paper's is 0.1
 * @param seed decides all draws
 */
public record GeneticSearch(List<Gene> genes, double mutationRate, long seed) {
  private static final int RANDOM_TRIALS = 10;

  /** Copies the genes. */
  public GeneticSearch {
    genes = List.copyOf(genes);
  }

  /**
   * One tried point.
   *
   * @param values each gene's value
   * @param loss lower is better; NaN for a trial that failed, which ranks last
   */
  public record Trial(Map<String, Double> values, double loss) {
    /** Orders trials from the best. */
    public static final Comparator<Trial> BEST_FIRST = Comparator.comparingDouble(Trial::loss);

    /** Copies the values. */
    public Trial {
      values = Map.copyOf(values);
    }

    /** Returns one gene's value. */
    public double value(String gene) {
      return Objects.requireNonNull(values.get(gene), gene);
    }

    /** Returns this point with its loss. */
    public Trial withLoss(double measured) {
      return new Trial(values, measured);
    }
  }

  /** Returns the next point to try; its loss is NaN. */
  public Trial suggest(List<Trial> earlier) {
    SplittableRandom random =
        new SplittableRandom(new SplittableRandom(seed).nextLong() + earlier.size()).split();
    List<Trial> fittest =
        earlier.stream().sorted(Trial.BEST_FIRST).limit(earlier.size() / 3).toList();
    List<Trial> parents =
        earlier.size() < RANDOM_TRIALS
            ? List.of()
            : random.ints(2, 0, fittest.size()).mapToObj(fittest::get).toList();
    Map<String, Double> values = new HashMap<>();
    for (Gene gene : genes) {
      boolean drawn = parents.isEmpty() || random.nextDouble() < mutationRate;
      values.put(
          gene.name(),
          drawn
              ? gene.draw().applyAsDouble(random)
              : parents.get(random.nextInt(2)).value(gene.name()));
    }
    return new Trial(values, Double.NaN);
  }
}
