package bio.egg.train.internal.decoys;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.compare.SequenceAlignment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the sequences worth aligning with a query, as BLAST does (Altschul et al. 1990): those with
 * a word of three letters in common that extends, without gaps, to a good score.
 */
final class WordIndex {
  private static final int WORD = 3;
  private static final int LEAST_SCORE = 40;

  /** An extension ends when it has fallen this far below its best. */
  private static final int DROP = 14;

  private static final int KINDS = AminoAcid.values().length;
  private static final int[] SCORES = new int[KINDS * KINDS];

  static {
    AminoAcid[] acids = AminoAcid.values();
    Arrays.setAll(SCORES, i -> SequenceAlignment.substitution(acids[i / KINDS], acids[i % KINDS]));
  }

  /** For each word, where it occurs: the sequence in the high half, the position in the low. */
  private final long[][] places = new long[KINDS * KINDS * KINDS][];

  private final int[] counts = new int[places.length];
  private final List<String> sequences = new ArrayList<>();
  private final List<int[]> encoded = new ArrayList<>();

  void add(String sequence) {
    int[] letters = encode(sequence);
    for (int i = 0; i + WORD <= letters.length; i++) {
      int word = word(letters, i);
      if (counts[word] == 0) {
        places[word] = new long[4];
      } else if (counts[word] == places[word].length) {
        places[word] = Arrays.copyOf(places[word], 2 * counts[word]);
      }
      places[word][counts[word]++] = (long) sequences.size() << 32 | i;
    }
    sequences.add(sequence);
    encoded.add(letters);
  }

  List<String> similarTo(String query) {
    int[] letters = encode(query);
    BitSet found = new BitSet();
    for (int i = 0; i + WORD <= letters.length; i++) {
      int word = word(letters, i);
      // A run of one letter, such as a tag or unknown residues, says nothing of kinship.
      boolean run = letters[i] == letters[i + 1] && letters[i] == letters[i + 2];
      for (int k = 0; k < counts[word] && !run; k++) {
        int sequence = (int) (places[word][k] >>> 32);
        int j = (int) places[word][k];
        int[] other = encoded.get(sequence);
        if (!found.get(sequence)
            && extend(letters, i, other, j, 1) + extend(letters, i - 1, other, j - 1, -1)
                >= LEAST_SCORE) {
          found.set(sequence);
        }
      }
    }
    return found.stream().mapToObj(sequences::get).toList();
  }

  private static int extend(int[] a, int i, int[] b, int j, int step) {
    int best = 0;
    for (int score = 0; i >= 0 && j >= 0 && i < a.length && j < b.length && score > best - DROP; ) {
      score += SCORES[a[i] * KINDS + b[j]];
      best = Math.max(best, score);
      i += step;
      j += step;
    }
    return best;
  }

  private static int[] encode(String sequence) {
    return sequence.chars().map(letter -> AminoAcid.ofLetter((char) letter).index()).toArray();
  }

  private static int word(int[] letters, int start) {
    return (letters[start] * KINDS + letters[start + 1]) * KINDS + letters[start + 2];
  }
}
