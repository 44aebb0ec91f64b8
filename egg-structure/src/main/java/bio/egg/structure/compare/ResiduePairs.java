package bio.egg.structure.compare;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.compare.Complex.Chain;
import java.util.HashMap;
import java.util.Map;

/** Which residues of a model's chain and a reference's chain stand for each other. */
final class ResiduePairs {
  /**
   * By how much, in BLOSUM62's half bits, a weak alignment must beat the numbers to be believed.
   */
  private static final int BEYOND_CHANCE = 50;

  /** For each residue of the model's chain, its partner's place in the other chain, or -1. */
  final int[] forward;

  final int[] backward;

  /** Whether numbers or places made the pairs, because the sequences are too unlike to align. */
  final boolean unaligned;

  ResiduePairs(int[] forward, int[] backward, boolean unaligned) {
    this.forward = forward;
    this.backward = backward;
    this.unaligned = unaligned;
  }

  /**
   * The pairs of an alignment, unless the residues' numbers pair them as well, as in a repeat, or
   * the alignment is no better than chance, as for a designed backbone.
   */
  static ResiduePairs choose(
      Chain model, Chain reference, SequenceAlignment alignment, boolean alike) {
    ResiduePairs aligned = new ResiduePairs(alignment.forward, alignment.backward, false);
    Numbered numbered = Numbered.of(model, reference);
    if (alike) {
      boolean tied =
          numbered.identical >= alignment.identical()
              && numbered.paired - numbered.identical <= alignment.paired() - alignment.identical();
      return tied ? numbered.pairs(false) : aligned;
    }
    boolean byChance = alignment.score() < Math.max(0, numbered.score) + BEYOND_CHANCE;
    if (byChance && numbered.overlaps()) {
      return numbered.pairs(true);
    }
    int shorter = Math.min(alignment.forward.length, alignment.backward.length);
    return byChance && 2 * alignment.paired() < shorter
        ? Numbered.fromFirst(model, reference).pairs(true)
        : aligned;
  }

  /** Whether two chains that do not align may still be one design, by their lengths and numbers. */
  static boolean mayBeOneDesign(Chain model, Chain reference) {
    Numbered numbered = Numbered.of(model, reference);
    boolean redesigned =
        4 * numbered.identical >= numbered.paired && numbered.score >= BEYOND_CHANCE;
    return numbered.paired >= 0.8 * Math.max(model.residues().size(), reference.residues().size())
        && (redesigned || isPlaceholder(model) || isPlaceholder(reference));
  }

  /** Design programs and map builders write glycine, alanine or UNK where they know no sequence. */
  private static boolean isPlaceholder(Chain chain) {
    return chain.residues().stream().filter(residue -> "GAX".indexOf(residue.letter) >= 0).count()
        >= 0.8 * chain.residues().size();
  }

  /** The pairs of residues with equal numbers. */
  private static final class Numbered {
    final int[] forward;
    final int[] backward;
    int paired;
    int identical;
    int score;

    /** Chains of one length that differ only in where their numbers start are paired in order. */
    static Numbered of(Chain model, Chain reference) {
      return model.residues().size() == reference.residues().size()
          ? fromFirst(model, reference)
          : shifted(model, reference, 0);
    }

    /** As if both chains' numbers started at the same value. */
    static Numbered fromFirst(Chain model, Chain reference) {
      return shifted(
          model, reference, reference.residues().get(0).label() - model.residues().get(0).label());
    }

    private static Numbered shifted(Chain model, Chain reference, long shift) {
      Numbered numbered = new Numbered(model, reference);
      Map<Long, Integer> places = new HashMap<>();
      for (int j = 0; j < numbered.backward.length; j++) {
        places.putIfAbsent(reference.residues().get(j).label(), j);
      }

      for (int i = 0; i < numbered.forward.length; i++) {
        Residue residue = model.residues().get(i);
        Integer j = places.remove(residue.label() + shift);
        if (j != null) {
          numbered.pair(i, j, residue.letter, reference.residues().get(j).letter);
        }
      }
      return numbered;
    }

    private Numbered(Chain model, Chain reference) {
      forward = Pairings.unmapped(model.residues().size());
      backward = Pairings.unmapped(reference.residues().size());
    }

    private void pair(int i, int j, char letter, char other) {
      forward[i] = j;
      backward[j] = i;
      paired++;
      identical += letter == other ? 1 : 0;
      score +=
          SequenceAlignment.substitution(AminoAcid.ofLetter(letter), AminoAcid.ofLetter(other));
    }

    boolean overlaps() {
      return 2 * paired >= Math.min(forward.length, backward.length);
    }

    ResiduePairs pairs(boolean unaligned) {
      return new ResiduePairs(forward, backward, unaligned);
    }
  }
}
