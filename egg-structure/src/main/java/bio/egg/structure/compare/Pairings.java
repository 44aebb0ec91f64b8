package bio.egg.structure.compare;

import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Which model chains may stand for which reference chains, and how their residues then pair up.
 *
 * <p>Throughout this package a <em>mapping</em> gives each reference chain its model chain, or -1.
 */
final class Pairings {
  private static final double LEAST_IDENTITY = 0.7;

  /** Reference chains this close to a model chain's best match count as copies of that match. */
  private static final double SAME_PROTEIN = 0.05;

  private static final int ENOUGH_PAIRS = 30;

  final Structure model;
  final Structure reference;
  private final SequenceAlignment[][] alignments;
  private final boolean[][] allowed;

  Pairings(
      Structure model,
      Structure reference,
      String[] referenceSequences,
      BiFunction<String, String, SequenceAlignment> aligner) {
    this.model = model;
    this.reference = reference;
    alignments = new SequenceAlignment[model.chainCount()][];
    allowed = new boolean[model.chainCount()][];
    Map<String, Integer> firstCopy = new HashMap<>();
    for (int m = 0; m < model.chainCount(); m++) {
      String sequence = SequenceAlignment.withBreaks(model, m);
      Integer copy = firstCopy.putIfAbsent(sequence, m);
      alignments[m] =
          copy != null
              ? alignments[copy]
              : Arrays.stream(referenceSequences)
                  .map(other -> aligner.apply(sequence, other))
                  .toArray(SequenceAlignment[]::new);
      allowed[m] = copy != null ? allowed[copy] : bestMatches(alignments[m]);
    }
  }

  private static boolean[] bestMatches(SequenceAlignment[] candidates) {
    double[] identity = Arrays.stream(candidates).mapToDouble(Pairings::identity).toArray();
    double best = Arrays.stream(identity).max().orElse(0);
    boolean[] matches = new boolean[identity.length];
    for (int r = 0; r < identity.length; r++) {
      matches[r] = identity[r] >= Math.max(LEAST_IDENTITY, best - SAME_PROTEIN);
    }
    return matches;
  }

  /** Any two sequences share a few residues somewhere, so a short overlap counts for nothing. */
  private static double identity(SequenceAlignment alignment) {
    int shorter = Math.min(alignment.forward.length, alignment.backward.length);
    boolean overlaps = alignment.paired() >= Math.min(ENOUGH_PAIRS, (shorter + 1) / 2);
    return overlaps ? (double) alignment.identical() / alignment.paired() : 0;
  }

  boolean allowed(int m, int r) {
    return allowed[m][r];
  }

  /** The model chains that may stand for a reference chain. */
  int[] candidates(int r) {
    return IntStream.range(0, allowed.length).filter(m -> allowed[m][r]).toArray();
  }

  /** The model residue paired with a residue of reference chain {@code r}, or -1. */
  int modelResidue(int m, int r, int residue) {
    int partner = alignments[m][r].backward[residue - reference.residueStart(r)];
    return partner < 0 ? -1 : partner + model.residueStart(m);
  }

  /** The reference residue paired with a residue of model chain {@code m}, or -1. */
  int referenceResidue(int m, int r, int residue) {
    int partner = alignments[m][r].forward[residue - model.residueStart(m)];
    return partner < 0 ? -1 : partner + reference.residueStart(r);
  }

  /** For each reference residue, its model residue under a mapping, or -1. */
  int[] modelResidues(int[] mapping) {
    int[] partners = new int[reference.residueCount()];
    for (int residue = 0; residue < partners.length; residue++) {
      int r = reference.chainOf(residue);
      partners[residue] = mapping[r] < 0 ? -1 : modelResidue(mapping[r], r, residue);
    }
    return partners;
  }

  /** Adds the paired residues of two chains. */
  void addChain(PairedAtoms atoms, int m, int r) {
    for (int residue = reference.residueStart(r); residue < reference.residueEnd(r); residue++) {
      atoms.add(modelResidue(m, r, residue), residue);
    }
  }

  /** Turns a mapping or a pairing round. */
  static int[] invert(int[] partners, int size) {
    int[] inverse = unmapped(size);
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        inverse[partners[i]] = i;
      }
    }
    return inverse;
  }

  static int[] unmapped(int size) {
    int[] none = new int[size];
    Arrays.fill(none, -1);
    return none;
  }
}
