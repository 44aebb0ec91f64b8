package bio.egg.assess.decoys;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the sequences worth aligning with a query: those that share several words of three letters
 * with it on nearby diagonals. This spares nine in ten alignments.
 */
final class WordIndex {
  private static final int WORD = 3;
  private static final int BAND = 12;

  /** For each word, where it occurs: the sequence in the high half, the position in the low. */
  private final long[][] places = new long[1 << (5 * WORD)][];

  private final int[] counts = new int[places.length];
  private final List<String> sequences = new ArrayList<>();

  void add(String sequence) {
    for (int i = 0; i + WORD <= sequence.length(); i++) {
      int word = word(sequence, i);
      if (counts[word] == 0) {
        places[word] = new long[4];
      } else if (counts[word] == places[word].length) {
        places[word] = Arrays.copyOf(places[word], 2 * counts[word]);
      }
      places[word][counts[word]++] = (long) sequences.size() << 32 | i;
    }
    sequences.add(sequence);
  }

  List<String> similarTo(String query) {
    long[] diagonals = new long[1024];
    int count = 0;
    for (int i = 0; i + WORD <= query.length(); i++) {
      int word = word(query, i);
      if (count + counts[word] > diagonals.length) {
        diagonals = Arrays.copyOf(diagonals, 2 * (count + counts[word]));
      }
      // A run of one letter, such as a tag or unknown residues, says nothing of kinship.
      boolean run = word == word(query.substring(i, i + 1).repeat(WORD), 0);
      for (int k = 0; k < counts[word] && !run; k++) {
        diagonals[count++] = places[word][k] + query.length() - i;
      }
    }
    Arrays.sort(diagonals, 0, count);
    List<String> similar = new ArrayList<>();
    int found = -1;
    for (int hit = 0; hit < count; hit++) {
      int sequence = (int) (diagonals[hit] >>> 32);
      int shorter = Math.min(query.length(), sequences.get(sequence).length());
      int last = hit + Math.min(5, 2 + shorter / 70) - 1;
      if (sequence != found && last < count && diagonals[last] - diagonals[hit] <= BAND) {
        similar.add(sequences.get(sequence));
        found = sequence;
      }
    }
    return similar;
  }

  private static int word(String sequence, int start) {
    int word = 0;
    for (int i = start; i < start + WORD; i++) {
      word = word << 5 | (sequence.charAt(i) & 31);
    }
    return word;
  }
}
