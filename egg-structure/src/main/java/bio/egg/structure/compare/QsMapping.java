package bio.egg.structure.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Finds the mapping with the highest QS-best. */
final class QsMapping {
  /** Eight copies of one chain. */
  static final int MOST_ENUMERATED = 40_320;

  private static final int MOST_SEEDS = 16;
  private static final int FINALISTS = 3;

  private record Scored(List<Integer> mapping, double value) {}

  private record Step(int m, int r, double gain) {}

  private static final Comparator<Step> BEST_FIRST =
      Comparator.comparingDouble(Step::gain)
          .reversed()
          .thenComparingInt(Step::r)
          .thenComparingInt(Step::m);

  private final QsScore score;
  private final Pairings pairings;
  private final List<Contacts.Interface> largestFirst;

  private QsMapping(QsScore score) {
    this.score = score;
    pairings = score.pairings;
    largestFirst =
        score.reference.contacts.interfaces().stream()
            .sorted(Comparator.comparingInt(pairs -> -pairs.size))
            .toList();
  }

  static int[] best(QsScore score, Mappings mappings) {
    return mappings.count() <= MOST_ENUMERATED
        ? mappings.best(score::best)
        : new QsMapping(score).search(mappings);
  }

  /**
   * Superposition suits assemblies of the right shape, and growth along interfaces those whose
   * parts are right but wrongly arranged. The best proposals are then improved by exchanges, unless
   * there are too many to try.
   */
  private int[] search(Mappings mappings) {
    List<int[]> proposals = new ArrayList<>();
    Overlay overlay = new Overlay(pairings);
    overlay.starts().forEach(start -> proposals.add(overlay.mapping(start.motion())));
    if (overlay.isCrowded()) {
      overlay.starts().forEach(start -> proposals.add(new Growth().from(start.m(), start.r())));
    } else if (!largestFirst.isEmpty()) {
      int r = largestFirst.get(0).first;
      int[] candidates = pairings.candidates(r);
      for (int i = 0; i < Math.min(MOST_SEEDS, candidates.length); i++) {
        proposals.add(new Growth().from(candidates[i], r));
      }
    }
    return proposals.stream()
        .map(this::scored)
        .distinct()
        .sorted(Comparator.comparingDouble(Scored::value).reversed())
        .limit(FINALISTS)
        .map(
            start ->
                overlay.isCrowded() ? start : scored(mappings.improve(toArray(start), score::best)))
        .max(Comparator.comparingDouble(Scored::value))
        .map(QsMapping::toArray)
        .orElseThrow();
  }

  private Scored scored(int[] mapping) {
    return new Scored(Arrays.stream(mapping).boxed().toList(), score.best(mapping));
  }

  private static int[] toArray(Scored scored) {
    return scored.mapping().stream().mapToInt(Integer::intValue).toArray();
  }

  /** Maps, one after another, the two chains that agree best with those mapped so far. */
  private final class Growth {
    private final int[] mapping = Pairings.unmapped(pairings.reference.chainCount());
    private final boolean[] taken = new boolean[pairings.model.chainCount()];
    private final double[][] gain = new double[mapping.length][taken.length];

    /** Every gain so far. Gains only grow, so a pair's latest comes out first. */
    private final PriorityQueue<Step> steps = new PriorityQueue<>(BEST_FIRST);

    int[] from(int m, int r) {
      map(m, r);
      spread();
      for (Contacts.Interface pairs : largestFirst) {
        if (mapping[pairs.first] < 0 && mapping[pairs.second] < 0) {
          startAgain(pairs.first, pairs.second);
        }
      }
      for (int left = 0; left < mapping.length; left++) {
        for (int candidate : pairings.candidates(left)) {
          if (free(candidate, left)) {
            map(candidate, left);
          }
        }
      }
      return mapping;
    }

    private void spread() {
      for (Step step = steps.poll(); step != null && step.gain > 0; step = steps.poll()) {
        if (free(step.m, step.r)) {
          map(step.m, step.r);
        }
      }
    }

    /** Starts a new part at the free model interface that is most like this one. */
    private void startAgain(int r1, int r2) {
      int best = -1;
      double highest = 0;
      for (int m1 : pairings.candidates(r1)) {
        for (int m2 : score.model.contacts.neighbours(m1)) {
          if (free(m1, r1) && free(m2, r2) && score.between(m1, m2, r1, r2).agreement > highest) {
            highest = score.between(m1, m2, r1, r2).agreement;
            best = m1;
          }
        }
      }
      if (best >= 0) {
        map(best, r1);
        spread();
      }
    }

    private boolean free(int m, int r) {
      return !taken[m] && mapping[r] < 0 && pairings.allowed(m, r);
    }

    private void map(int m, int r) {
      mapping[r] = m;
      taken[m] = true;
      int[] modelNeighbours = score.model.contacts.neighbours(m);
      for (int r2 : score.reference.contacts.neighbours(r)) {
        for (int m2 : modelNeighbours) {
          if (free(m2, r2)) {
            gain[r2][m2] += score.between(m, m2, r, r2).agreement;
            steps.add(new Step(m2, r2, gain[r2][m2]));
          }
        }
      }
    }
  }
}
