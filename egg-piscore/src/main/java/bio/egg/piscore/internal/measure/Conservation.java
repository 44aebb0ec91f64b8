package bio.egg.piscore.internal.measure;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.sequence.Alignment;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import bio.egg.structure.internal.sequence.Sequenced;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Which residues are conserved, by alignments that are matched to chains by sequence. Immutable.
 *
 * <p>A column scores {@code (1 - H / ln 20)} times its share of residues, where H is the entropy of
 * its Henikoff-weighted amino acids (Valdar 2002). A residue is conserved if it is in the
 * higher-scoring half of its chain, so the feature means the same at any depth of alignment.
 */
public final class Conservation {
  /** No alignments. */
  public static final Conservation NONE = of(List.of());

  private record Columns(String sequence, List<Double> scores) implements Sequenced {}

  private final SequenceLibrary<Columns> library;

  private Conservation(SequenceLibrary<Columns> library) {
    this.library = library;
  }

  /** From alignments whose first sequences are those of chains. */
  public static Conservation of(List<Alignment> alignments) {
    return new Conservation(
        new SequenceLibrary<>(
            "alignment", alignments.stream().map(Conservation::columns).toList()));
  }

  /** From A3M, FASTA or Stockholm files, or folders of them. */
  public static Conservation read(List<Path> paths) throws IOException {
    return paths.isEmpty() ? NONE : of(SequenceLibrary.alignments(paths).entries());
  }

  private static Columns columns(Alignment alignment) {
    double[][] frequencies = alignment.frequencies();
    double[] weights = alignment.weights();
    double[] occupied = new double[frequencies.length];
    for (int row = 0; row < weights.length; row++) {
      for (int column = 0; column < occupied.length; column++) {
        occupied[column] += alignment.symbol(row, column) == Alignment.GAP ? 0 : weights[row];
      }
    }
    List<Double> scores = new ArrayList<>();
    for (int column = 0; column < occupied.length; column++) {
      double entropy =
          Arrays.stream(frequencies[column])
              .filter(share -> share > 0)
              .map(share -> -share * Math.log(share))
              .sum();
      // Rounded, so that columns that are alike tie exactly.
      scores.add(Math.rint(1e9 * (1 - entropy / Math.log(20)) * occupied[column]) / 1e9);
    }
    return new Columns(alignment.sequence(), scores);
  }

  /** Whether there are alignments, but none for any chain of a structure. */
  public boolean misses(Structure structure) {
    return !library.entries().isEmpty()
        && IntStream.range(0, structure.chainCount())
            .noneMatch(chain -> library.find(structure, chain).isPresent());
  }

  /**
   * For each residue 1 if it is conserved, 0 if not, and NaN if its chain has no alignment.
   * Residues that tie at the median share what is left of the half.
   */
  double[] ofResidues(Structure structure) {
    double[] conserved = new double[structure.residueCount()];
    Arrays.fill(conserved, Double.NaN);
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      Optional<SequenceLibrary.Match<Columns>> found = library.find(structure, chain);
      if (found.isPresent()) {
        SequenceLibrary.Match<Columns> match = found.get();
        double[] scores =
            IntStream.range(0, structure.chainLength(chain))
                .mapToDouble(i -> match.entry().scores().get(match.position(i)))
                .toArray();
        double median = new Median().evaluate(scores);
        double share =
            (scores.length / 2.0 - Arrays.stream(scores).filter(score -> score > median).count())
                / Arrays.stream(scores).filter(score -> score == median).count();
        for (int i = 0; i < scores.length; i++) {
          conserved[structure.residueStart(chain) + i] =
              scores[i] == median ? share : scores[i] > median ? 1 : 0;
        }
      }
    }
    return conserved;
  }
}
