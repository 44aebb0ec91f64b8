package bio.egg.structure.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the chains that may stand for each other. It keeps its alignments, and threads may share
 * it.
 */
final class Aligner {
  private static final double LEAST_IDENTITY = 0.7;

  /** Reference chains this close to a model chain's best match count as copies of that match. */
  private static final double SAME_PROTEIN = 0.05;

  private static final int ENOUGH_PAIRS = 30;
  private static final int MOST_ALIGNMENTS_KEPT = 10_000;

  private final Map<List<String>, SequenceAlignment> alignments = new ConcurrentHashMap<>();

  SequenceAlignment align(String first, String second) {
    if (alignments.size() > MOST_ALIGNMENTS_KEPT) {
      alignments.clear();
    }
    return alignments.computeIfAbsent(
        List.of(first, second), unused -> SequenceAlignment.of(first, second));
  }

  Pairings pair(Complex model, Complex reference) {
    boolean[][] allowed = new boolean[model.chainCount()][];
    Map<String, boolean[]> known = new HashMap<>();
    for (int m = 0; m < allowed.length; m++) {
      int chain = m;
      allowed[m] =
          known
              .computeIfAbsent(
                  model.isNucleic(m) + model.sequence(m),
                  unused -> bestMatches(model, chain, reference))
              .clone();
    }
    Pairings.Pairer pairer =
        (m, r) ->
            ResiduePairs.choose(
                model.chains.get(m),
                reference.chains.get(r),
                align(model.sequence(m), reference.sequence(r)),
                areAlike(model, m, reference, r));
    Pairings pairings = new Pairings(model, reference, allowed, pairer);
    allowDesigns(pairings, allowed);
    return pairings;
  }

  boolean areAlike(Complex first, int chain, Complex second, int other) {
    return identity(first, chain, second, other) >= LEAST_IDENTITY;
  }

  private boolean[] bestMatches(Complex model, int m, Complex reference) {
    double[] identity = new double[reference.chainCount()];
    double best = 0;
    for (int r = 0; r < identity.length; r++) {
      identity[r] = identity(model, m, reference, r);
      best = Math.max(best, identity[r]);
    }
    boolean[] matches = new boolean[identity.length];
    for (int r = 0; r < identity.length; r++) {
      matches[r] = identity[r] >= Math.max(LEAST_IDENTITY, best - SAME_PROTEIN);
    }
    return matches;
  }

  /**
   * Any two sequences share a few residues somewhere, so a short overlap counts for nothing. With
   * only four letters that is not enough, so all of the shorter strand counts.
   */
  private double identity(Complex first, int chain, Complex second, int other) {
    if (first.isNucleic(chain) != second.isNucleic(other)) {
      return 0;
    }
    SequenceAlignment alignment = align(first.sequence(chain), second.sequence(other));
    int shorter = Math.min(first.chainLength(chain), second.chainLength(other));
    if (first.isNucleic(chain)) {
      return (double) alignment.identical() / shorter;
    }
    boolean overlaps = alignment.paired() >= Math.min(ENOUGH_PAIRS, (shorter + 1) / 2);
    return overlaps ? (double) alignment.identical() / alignment.paired() : 0;
  }

  /**
   * Lets protein chains that are left over on both sides stand for each other, if they look like
   * one design.
   */
  private static void allowDesigns(Pairings bySequence, boolean[][] allowed) {
    int[] mapping = bySequence.anyMapping();
    int[] inverse = Pairings.invert(mapping, allowed.length);
    for (int spare = 0; spare < inverse.length; spare++) {
      for (int r = 0; r < mapping.length && inverse[spare] < 0; r++) {
        Complex.Chain modelChain = bySequence.model.chains.get(spare);
        Complex.Chain referenceChain = bySequence.reference.chains.get(r);
        if (mapping[r] < 0
            && !modelChain.nucleic()
            && !referenceChain.nucleic()
            && ResiduePairs.mayBeOneDesign(modelChain, referenceChain)) {
          allowWithCopies(bySequence, spare, r, allowed);
        }
      }
    }
  }

  /** Any copy of either chain could as well have been the one left over. */
  private static void allowWithCopies(Pairings pairings, int m, int r, boolean[][] allowed) {
    if (allowed[m][r]) {
      return;
    }
    String modelSequence = pairings.model.sequence(m);
    String referenceSequence = pairings.reference.sequence(r);
    for (int i = 0; i < allowed.length; i++) {
      for (int j = 0; j < allowed[i].length; j++) {
        allowed[i][j] |=
            pairings.model.sequence(i).equalsIgnoreCase(modelSequence)
                && pairings.reference.sequence(j).equalsIgnoreCase(referenceSequence);
      }
    }
  }
}
