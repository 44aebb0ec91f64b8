package bio.egg.structure.compare;

import bio.egg.structure.AminoAcid;
import java.util.Arrays;

/**
 * A global alignment of two protein sequences (Gotoh 1982), by BLOSUM62 with gaps that cost 11 and
 * 1 for each residue, and nothing at the ends.
 *
 * <p>A lower-case letter marks the first residue after a break in the chain. A gap there is all but
 * free, which puts the residues on either side of a missing loop where they belong.
 */
public final class SequenceAlignment {
  /** Henikoff and Henikoff 1992, in the order of {@link AminoAcid#index()}; X matches X. */
  private static final String BLOSUM62 =
      """
       4 -1 -2 -2  0 -1 -1  0 -2 -1 -1 -1 -1 -2 -1  1  0 -3 -2  0 -1
      -1  5  0 -2 -3  1  0 -2  0 -3 -2  2 -1 -3 -2 -1 -1 -3 -2 -3 -1
      -2  0  6  1 -3  0  0  0  1 -3 -3  0 -2 -3 -2  1  0 -4 -2 -3 -1
      -2 -2  1  6 -3  0  2 -1 -1 -3 -4 -1 -3 -3 -1  0 -1 -4 -3 -3 -1
       0 -3 -3 -3  9 -3 -4 -3 -3 -1 -1 -3 -1 -2 -3 -1 -1 -2 -2 -1 -1
      -1  1  0  0 -3  5  2 -2  0 -3 -2  1  0 -3 -1  0 -1 -2 -1 -2 -1
      -1  0  0  2 -4  2  5 -2  0 -3 -3  1 -2 -3 -1  0 -1 -3 -2 -2 -1
       0 -2  0 -1 -3 -2 -2  6 -2 -4 -4 -2 -3 -3 -2  0 -2 -2 -3 -3 -1
      -2  0  1 -1 -3  0  0 -2  8 -3 -3 -1 -2 -1 -2 -1 -2 -2  2 -3 -1
      -1 -3 -3 -3 -1 -3 -3 -4 -3  4  2 -3  1  0 -3 -2 -1 -3 -1  3 -1
      -1 -2 -3 -4 -1 -2 -3 -4 -3  2  4 -2  2  0 -3 -2 -1 -2 -1  1 -1
      -1  2  0 -1 -3  1  1 -2 -1 -3 -2  5 -1 -3 -1  0 -1 -3 -2 -2 -1
      -1 -1 -2 -3 -1  0 -2 -3 -2  1  2 -1  5  0 -2 -1 -1 -1 -1  1 -1
      -2 -3 -3 -3 -2 -3 -3 -3 -1  0  0 -3  0  6 -4 -2 -2  1  3 -1 -1
      -1 -2 -2 -1 -3 -1 -1 -2 -2 -3 -3 -1 -2 -4  7 -1 -1 -4 -3 -2 -1
       1 -1  1  0 -1  0  0  0 -1 -2 -2  0 -1 -2 -1  4  1 -3 -2 -2 -1
       0 -1  0 -1 -1 -1 -1 -2 -2 -1 -1 -1 -1 -2 -1  1  5 -2 -2  0 -1
      -3 -3 -4 -4 -2 -2 -3 -2 -2 -3 -2 -3 -1  1 -4 -3 -2 11  2 -3 -1
      -2 -2 -2 -3 -2 -1 -2 -3  2 -1 -1 -2 -1  3 -3 -2 -2  2  7 -1 -1
       0 -3 -3 -3 -1 -2 -2 -3 -3  3  1 -2  1 -1 -2 -2  0 -3 -1  4 -1
      -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1  1
      """;

  /** Scores are in tenths, so that a gap at a break can cost a little. */
  private static final int[] SCORES =
      Arrays.stream(BLOSUM62.strip().split("\\s+", -1))
          .mapToInt(score -> 10 * Integer.parseInt(score))
          .toArray();

  private static final int KINDS = 21;
  private static final int OPEN = 120;
  private static final int EXTEND = 10;
  private static final int OPEN_AT_BREAK = 5;
  private static final int NEVER = Integer.MIN_VALUE / 2;

  /** Bits of the trace: which state is best at a cell, and whether each gap goes on from before. */
  private static final int SKIP_SECOND = 1;

  private static final int SKIP_FIRST = 2;
  private static final int SKIP_SECOND_GOES_ON = 4;
  private static final int SKIP_FIRST_GOES_ON = 8;

  /** For each residue of one sequence, its partner in the other, or -1. */
  final int[] forward;

  final int[] backward;
  private int paired;
  private int identical;
  private int score;

  private SequenceAlignment(String first, String second) {
    forward = new int[first.length()];
    backward = new int[second.length()];
    Arrays.fill(forward, -1);
    Arrays.fill(backward, -1);
    int[] a = first.chars().map(c -> AminoAcid.ofLetter((char) c).index()).toArray();
    int[] b = second.chars().map(c -> AminoAcid.ofLetter((char) c).index()).toArray();
    if (Arrays.equals(a, b)) {
      for (int i = 0; i < a.length; i++) {
        pair(a, i, b, i);
        score += SCORES[a[i] * KINDS + a[i]];
      }
    } else {
      traceBack(a, b, fill(a, breaks(first), b, breaks(second)));
    }
  }

  /** Aligns two sequences of one-letter codes. Time and memory grow as the product of lengths. */
  public static SequenceAlignment of(String first, String second) {
    return new SequenceAlignment(first, second);
  }

  /** The BLOSUM62 score of a pair of amino acids. */
  public static int substitution(AminoAcid first, AminoAcid second) {
    return SCORES[first.index() * KINDS + second.index()] / 10;
  }

  /** The position in the second sequence that a position of the first is paired with, or -1. */
  public int partner(int position) {
    return forward[position];
  }

  /** The number of pairs. */
  public int paired() {
    return paired;
  }

  /** The number of pairs of equal letters. */
  public int identical() {
    return identical;
  }

  /** The sum of the pairs' BLOSUM62 scores, less the gaps' costs. */
  public double score() {
    return score / 10.0;
  }

  /** For each place between two residues, and both ends, the cost of opening a gap there. */
  private static int[] breaks(String sequence) {
    int[] open = new int[sequence.length() + 1];
    for (int i = 1; i < sequence.length(); i++) {
      open[i] = Character.isLowerCase(sequence.charAt(i)) ? OPEN_AT_BREAK : OPEN;
    }
    return open;
  }

  private byte[][] fill(int[] a, int[] openA, int[] b, int[] openB) {
    byte[][] trace = new byte[a.length + 1][b.length + 1];
    int[] best = new int[b.length + 1];
    int[] skipFirst = new int[b.length + 1];
    Arrays.fill(skipFirst, NEVER);
    int[] extendB = Arrays.stream(openB).map(open -> open == OPEN ? EXTEND : 0).toArray();
    for (int i = 1; i <= a.length; i++) {
      byte[] row = trace[i];
      int scores = a[i - 1] * KINDS;
      int open = openA[i];
      int extend = open == OPEN ? EXTEND : 0;
      int diagonal = 0;
      int left = 0;
      int skipSecond = NEVER;
      for (int j = 1; j <= b.length; j++) {
        int bits = skipSecond - extend > left - open ? SKIP_SECOND_GOES_ON : 0;
        skipSecond = Math.max(skipSecond - extend, left - open);
        int above = best[j];
        bits |= skipFirst[j] - extendB[j] > above - openB[j] ? SKIP_FIRST_GOES_ON : 0;
        int down = Math.max(skipFirst[j] - extendB[j], above - openB[j]);
        int match = diagonal + SCORES[scores + b[j - 1]];
        left = Math.max(match, Math.max(skipSecond, down));
        row[j] = (byte) (bits | (left == match ? 0 : left == down ? SKIP_FIRST : SKIP_SECOND));
        skipFirst[j] = down;
        diagonal = above;
        best[j] = left;
      }
    }
    score = best[b.length];
    return trace;
  }

  private void traceBack(int[] a, int[] b, byte[][] trace) {
    int i = a.length;
    int j = b.length;
    int gap = 0;
    while (i > 0 && j > 0) {
      int bits = trace[i][j];
      int state = gap != 0 ? gap : bits & (SKIP_FIRST | SKIP_SECOND);
      if (state == SKIP_FIRST) {
        gap = (bits & SKIP_FIRST_GOES_ON) != 0 ? state : 0;
        i--;
      } else if (state == SKIP_SECOND) {
        gap = (bits & SKIP_SECOND_GOES_ON) != 0 ? state : 0;
        j--;
      } else {
        pair(a, --i, b, --j);
      }
    }
  }

  private void pair(int[] a, int i, int[] b, int j) {
    forward[i] = j;
    backward[j] = i;
    paired++;
    identical += a[i] == b[j] ? 1 : 0;
  }
}
