package bio.egg.structure.internal.sequence;

import bio.egg.structure.AminoAcid;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A multiple sequence alignment, cut to the columns in which its first sequence, the query, has a
 * residue. Immutable.
 */
public final class Alignment implements Sequenced {
  /** What {@link #symbol} gives for a gap. */
  public static final int GAP = 21;

  private static final int ACIDS = 20;
  private static final byte[] SYMBOLS = new byte[128];

  static {
    for (char c = 0; c < SYMBOLS.length; c++) {
      SYMBOLS[c] = (byte) (Character.isLetter(c) ? AminoAcid.ofLetter(c).index() : GAP);
    }
  }

  private final String sequence;
  private final byte[][] rows;

  private Alignment(String sequence, byte[][] rows) {
    this.sequence = sequence;
    this.rows = rows;
  }

  /** Reads A3M, aligned FASTA or Stockholm, packed or not. A file of MMseqs2's may hold several. */
  public static List<Alignment> readAll(Path file) throws SequenceException {
    List<Alignment> alignments = new ArrayList<>();
    for (TextFile part : TextFile.readParts(file)) {
      alignments.add(AlignmentReader.read(part));
    }
    return alignments;
  }

  /** Reads a file's first alignment. */
  public static Alignment read(Path file) throws SequenceException {
    return readAll(file).get(0);
  }

  /** Makes one from rows of one length, in either case. Whatever is not a letter is a gap. */
  public static Alignment of(List<String> rows) {
    if (rows.isEmpty() || rows.stream().anyMatch(row -> row.length() != rows.get(0).length())) {
      throw new IllegalArgumentException("an alignment needs rows, all of one length");
    }
    String query = rows.get(0);
    int[] columns =
        IntStream.range(0, query.length()).filter(c -> symbolOf(query.charAt(c)) != GAP).toArray();
    StringBuilder sequence = new StringBuilder();
    for (int column : columns) {
      sequence.append(AminoAcid.ofLetter(query.charAt(column)).letter());
    }
    byte[][] symbols = new byte[rows.size()][columns.length];
    for (int row = 0; row < symbols.length; row++) {
      String text = rows.get(row);
      for (int c = 0; c < columns.length; c++) {
        symbols[row][c] = symbolOf(text.charAt(columns[c]));
      }
    }
    return new Alignment(sequence.toString(), symbols);
  }

  private static byte symbolOf(char letter) {
    return letter < SYMBOLS.length ? SYMBOLS[letter] : GAP;
  }

  /** The query. */
  @Override
  public String sequence() {
    return sequence;
  }

  /** The number of sequences. */
  public int depth() {
    return rows.length;
  }

  /** The {@link AminoAcid#index()} of a sequence's residue in a column, or {@link #GAP}. */
  public int symbol(int row, int column) {
    return rows[row][column];
  }

  /**
   * The position-based weight of each sequence (Henikoff and Henikoff 1994), summing to 1. A
   * fragment gets the mean over the columns that it has, so that it is not punished for its length.
   */
  public double[] weights() {
    int[][] counts = new int[sequence.length()][GAP + 1];
    for (byte[] row : rows) {
      for (int c = 0; c < row.length; c++) {
        counts[c][row[c]]++;
      }
    }
    long[] kinds =
        Arrays.stream(counts)
            .mapToLong(column -> Arrays.stream(column, 0, GAP).filter(n -> n > 0).count())
            .toArray();
    double[] weights = new double[rows.length];
    for (int r = 0; r < rows.length; r++) {
      int present = 0;
      for (int c = 0; c < counts.length; c++) {
        if (rows[r][c] != GAP) {
          weights[r] += 1.0 / (kinds[c] * counts[c][rows[r][c]]);
          present++;
        }
      }
      weights[r] /= Math.max(1, present);
    }
    return normalised(weights);
  }

  /**
   * For each column, the weighted shares of the twenty amino acids by {@link AminoAcid#index()}.
   * They sum to 1, or to 0 where the column has only gaps and unknown residues.
   */
  public double[][] frequencies() {
    double[] weights = weights();
    double[][] shares = new double[sequence.length()][ACIDS];
    for (int r = 0; r < rows.length; r++) {
      for (int c = 0; c < shares.length; c++) {
        if (rows[r][c] < ACIDS) {
          shares[c][rows[r][c]] += weights[r];
        }
      }
    }
    Arrays.setAll(shares, c -> normalised(shares[c]));
    return shares;
  }

  static double[] normalised(double[] values) {
    double sum = Arrays.stream(values).sum();
    return sum == 0 ? values : Arrays.stream(values).map(value -> value / sum).toArray();
  }
}
