package bio.egg.structure.compare;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Searches among the mappings that leave no chain unmapped while it has a free partner. */
final class Mappings {
  /** So few mappings that a costly score can try each in full. */
  static final int FEW = 6;

  /** As many as a costly score can try with a shortcut: seven copies of one chain. */
  static final int MANY = 5040;

  /** Ends the exchanges in time on assemblies of dozens of chains. */
  private static final int MOST_EXCHANGES = 20_000;

  private final Pairings pairings;
  private final int[][] candidates;

  /** For each reference chain, how many later ones have the same candidates. */
  private final int[] laterCopies;

  Mappings(Pairings pairings) {
    this.pairings = pairings;
    int chains = pairings.reference.chainCount();
    candidates = IntStream.range(0, chains).mapToObj(pairings::candidates).toArray(int[][]::new);
    laterCopies = new int[chains];
    for (List<Integer> copies :
        IntStream.range(0, chains)
            .boxed()
            .collect(Collectors.groupingBy(r -> Arrays.toString(candidates[r])))
            .values()) {
      for (int i = 0; i < copies.size(); i++) {
        laterCopies[copies.get(i)] = copies.size() - 1 - i;
      }
    }
  }

  /** How many mappings there are: a falling factorial for each protein. */
  double count() {
    double count = 1;
    for (int r = 0; r < candidates.length; r++) {
      int copies = laterCopies[r] + 1;
      int models = candidates[r].length;
      count *= copies <= models ? models - laterCopies[r] : (double) copies / (copies - models);
    }
    return count;
  }

  /** Visits every mapping. The array is reused. */
  void forEach(Consumer<int[]> visitor) {
    visit(0, new int[candidates.length], new boolean[pairings.model.chainCount()], visitor);
  }

  /** The best of all mappings; the first of equals. */
  int[] best(ToDoubleFunction<int[]> objective) {
    int[] best = new int[candidates.length];
    double[] highest = {Double.NEGATIVE_INFINITY};
    forEach(
        mapping -> {
          double value = objective.applyAsDouble(mapping);
          if (value > highest[0]) {
            highest[0] = value;
            System.arraycopy(mapping, 0, best, 0, best.length);
          }
        });
    return best;
  }

  /** Exchanges two chains at a time for as long as that helps. */
  int[] improve(int[] start, ToDoubleFunction<int[]> objective) {
    int[] mapping = start;
    double highest = objective.applyAsDouble(mapping);
    int tries = 0;
    for (boolean improved = true; improved; ) {
      improved = false;
      for (int r = 0; r < mapping.length && tries < MOST_EXCHANGES; r++) {
        for (int m : candidates[r]) {
          int holder = Pairings.invert(mapping, pairings.model.chainCount())[m];
          if (holder > r || holder < 0 || mapping[r] < 0) {
            if (holder >= 0 && mapping[r] >= 0 && !pairings.allowed(mapping[r], holder)) {
              continue;
            }
            int[] trial = mapping.clone();
            trial[r] = m;
            if (holder >= 0) {
              trial[holder] = mapping[r];
            }
            tries++;
            double value = objective.applyAsDouble(trial);
            if (value > highest + 1e-12) {
              highest = value;
              mapping = trial;
              improved = true;
            }
          }
        }
      }
    }
    return mapping;
  }

  private void visit(int r, int[] mapping, boolean[] taken, Consumer<int[]> visitor) {
    if (r == mapping.length) {
      visitor.accept(mapping);
      return;
    }
    int free = 0;
    for (int m : candidates[r]) {
      if (!taken[m]) {
        free++;
        taken[m] = true;
        mapping[r] = m;
        visit(r + 1, mapping, taken, visitor);
        taken[m] = false;
      }
    }
    if (free <= laterCopies[r]) {
      mapping[r] = -1;
      visit(r + 1, mapping, taken, visitor);
    }
  }
}
