package bio.egg.structure.internal.sequence;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.internal.letters.Blosum62;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A position-specific scoring matrix: log-odds on the scale of BLOSUM62 for each position of a
 * sequence and each of the twenty amino acids. Immutable.
 */
public final class Profile implements Sequenced {
  /** The number of scores for each position. */
  public static final int WIDTH = 20;

  static final String ALIGNMENT_EXTENSIONS = "a3m|a2m|fasta|fas|fa|afa|sto|stk|stockholm";

  /** Amino-acid frequencies of Robinson and Robinson (1991), which BLAST uses. */
  private static final double[] BACKGROUND = {
    .07805, .05129, .04487, .05364, .01925, .04264, .06295, .07377, .02199, .05142, .09019, .05744,
    .02243, .03856, .05203, .07120, .05841, .01330, .03216, .06441
  };

  /** Nats for each unit of BLOSUM62 over that background. */
  private static final double LAMBDA = 0.3176;

  private static final double PSEUDOCOUNTS = 10;

  private final String sequence;
  private final float[][] scores;

  private Profile(String sequence, float[][] scores) {
    this.sequence = sequence;
    this.scores = scores;
  }

  /** Reads PSI-BLAST's text PSSM, or computes the profile of a file's first alignment. */
  public static Profile read(Path file) throws SequenceException {
    return readAll(file).get(0);
  }

  static List<Profile> readAll(Path file) throws SequenceException {
    List<Profile> profiles = new ArrayList<>();
    for (TextFile text : TextFile.readParts(file)) {
      profiles.add(
          AlignmentReader.recognises(text) ? of(AlignmentReader.read(text)) : readPssm(text));
    }
    return profiles;
  }

  /**
   * Computes a profile as Altschul et al. (1997) do. With f the weighted frequencies of a column, g
   * the frequencies that BLOSUM62 expects from f, and a + 1 the mean number of distinct residues in
   * a column, the score is ln((a f + 10 g) / (a + 10) / background) / lambda.
   */
  public static Profile of(Alignment alignment) {
    double[][] frequencies = alignment.frequencies();
    double kinds =
        Arrays.stream(frequencies)
            .mapToLong(column -> Arrays.stream(column).filter(share -> share > 0).count())
            .average()
            .orElse(1);
    double evidence = Math.max(0, kinds - 1);
    float[][] scores = new float[frequencies.length][WIDTH];
    for (int position = 0; position < scores.length; position++) {
      double[] found = frequencies[position];
      for (int acid = 0; acid < WIDTH; acid++) {
        double expected = 0;
        for (int from = 0; from < WIDTH; from++) {
          expected += found[from] * Math.exp(LAMBDA * Blosum62.score(from, acid));
        }
        double odds =
            (evidence * found[acid] / BACKGROUND[acid] + PSEUDOCOUNTS * expected)
                / (evidence + PSEUDOCOUNTS);
        scores[position][acid] = odds == 0 ? -1 : (float) (Math.log(odds) / LAMBDA);
      }
    }
    return new Profile(alignment.sequence(), scores);
  }

  private static Profile readPssm(TextFile file) throws SequenceException {
    int line = 0;
    while (line < file.lines().size() && !isHeader(file.words(line))) {
      line++;
    }
    if (line == file.lines().size()) {
      throw file.error("neither a text PSSM (psiblast -out_ascii_pssm) nor an alignment");
    }
    List<String> order = file.words(line);
    StringBuilder sequence = new StringBuilder();
    List<float[]> rows = new ArrayList<>();
    while (++line < file.lines().size()) {
      List<String> words = file.words(line);
      if (!words.get(0).matches("\\d+")) {
        continue;
      }
      if (!words.get(0).equals(Integer.toString(rows.size() + 1))) {
        throw file.error(line, "expected position " + (rows.size() + 1) + ", not " + words.get(0));
      }
      // Old versions write scores three wide, so that -10 touches the one before.
      String[] cells = String.join(" ", words).split(" |(?<=\\d)(?=-)", -1);
      if (cells.length < 2 + WIDTH) {
        throw file.error(line, "expected a residue and 20 scores; the file may be cut off");
      }
      sequence.append(AminoAcid.ofLetter(cells[1].charAt(0)).letter());
      float[] row = new float[WIDTH];
      for (int i = 0; i < WIDTH; i++) {
        row[AminoAcid.ofLetter(order.get(i).charAt(0)).index()] = file.number(line, cells[2 + i]);
      }
      rows.add(row);
    }
    if (rows.isEmpty()) {
      throw file.error("the PSSM has no positions");
    }
    return new Profile(sequence.toString(), rows.toArray(float[][]::new));
  }

  private static boolean isHeader(List<String> words) {
    return words.stream()
            .limit(WIDTH)
            .filter(word -> word.length() == 1)
            .map(word -> AminoAcid.ofLetter(word.charAt(0)))
            .filter(acid -> acid != AminoAcid.UNKNOWN)
            .distinct()
            .count()
        == WIDTH;
  }

  @Override
  public String sequence() {
    return sequence;
  }

  /** The score at a position, from 0, for an amino acid by {@link AminoAcid#index()}. */
  public float score(int position, int acid) {
    return scores[position][acid];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Profile that
        && sequence.equals(that.sequence)
        && Arrays.deepEquals(scores, that.scores);
  }

  @Override
  public int hashCode() {
    return 31 * sequence.hashCode() + Arrays.deepHashCode(scores);
  }
}
