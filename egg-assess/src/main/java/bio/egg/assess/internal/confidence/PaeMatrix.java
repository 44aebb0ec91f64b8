package bio.egg.assess.internal.confidence;

import bio.egg.structure.Confidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A square matrix of errors that is filled row by row, in two bytes for each. */
final class PaeMatrix {
  /** The most tokens. Their matrix takes 800 MB. */
  static final int MAX_TOKENS = 20_000;

  private static final float PER_ANGSTROM = 1000;

  private final List<char[]> filled = new ArrayList<>();
  private char[] row = new char[256];
  private int count;

  /** Rounds down, so that an error stays on its side of a cutoff such as 10 A. */
  void add(float angstroms) throws IOException {
    if (!(angstroms >= 0)) {
      throw new IOException("its PAE holds " + angstroms);
    }
    addThousandths((int) (angstroms * PER_ANGSTROM + 0.002f));
  }

  void addThousandths(int thousandths) throws IOException {
    if (count == row.length) {
      if (count > MAX_TOKENS) {
        throw new IOException("its PAE is for more than " + MAX_TOKENS + " tokens");
      }
      row = Arrays.copyOf(row, Math.min(2 * count, MAX_TOKENS + 1));
    }
    row[count++] = (char) Math.min(thousandths, Character.MAX_VALUE);
  }

  void endRow() throws IOException {
    if (filled.size() >= count || (!filled.isEmpty() && count != filled.get(0).length)) {
      throw notSquare();
    }
    filled.add(Arrays.copyOf(row, count));
    count = 0;
  }

  /** Returns the number of rows, once all have been added. */
  int size() throws IOException {
    if (count > 0 || filled.isEmpty() || filled.size() != filled.get(0).length) {
      throw notSquare();
    }
    return filled.size();
  }

  private static IOException notSquare() {
    return new IOException("its PAE is not a square matrix");
  }

  /** Returns the errors between residues, given each one's token or -1. */
  Confidence.Pairwise byResidue(int[] tokens) {
    char[][] rows = filled.toArray(char[][]::new);
    return (first, second) ->
        (tokens[first] | tokens[second]) < 0
            ? Float.NaN
            : rows[tokens[first]][tokens[second]] / PER_ANGSTROM;
  }

  void transpose() throws IOException {
    for (int i = size() - 1; i > 0; i--) {
      for (int j = 0; j < i; j++) {
        char value = filled.get(i)[j];
        filled.get(i)[j] = filled.get(j)[i];
        filled.get(j)[i] = value;
      }
    }
  }
}
