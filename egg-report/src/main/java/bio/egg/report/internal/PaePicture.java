package bio.egg.report.internal;

import bio.egg.structure.Confidence;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.IntStream;

/** A PAE matrix, made small enough for a page. */
final class PaePicture {
  /** About as many cells each way as the page has pixels for. */
  private static final int MOST_CELLS = 300;

  /** Errors are rounded to this, in angstroms. */
  private static final double UNIT = 0.5;

  /** Stands in a cell for which the predictor gives nothing. */
  private static final int UNKNOWN = 255;

  private PaePicture() {}

  /**
   * It covers the amino acids and the nucleotides. A cell is the mean over {@code step} of them
   * each way.
   */
  static void write(Structure structure, Confidence confidence, ObjectNode node) {
    int proteins = structure.residueCount();
    int[] residues =
        IntStream.range(0, proteins + structure.others().size())
            .filter(
                residue ->
                    residue < proteins
                        || structure.others().get(residue - proteins).kind().isNucleotide())
            .toArray();
    int step = (residues.length + MOST_CELLS - 1) / MOST_CELLS;
    int size = (residues.length + step - 1) / step;
    double[] sums = new double[size * size];
    int[] counts = new int[size * size];
    for (int row = 0; row < residues.length; row++) {
      for (int column = 0; column < residues.length; column++) {
        float error = confidence.pae(residues[row], residues[column]);
        if (!Float.isNaN(error)) {
          int cell = row / step * size + column / step;
          sums[cell] += error;
          counts[cell]++;
        }
      }
    }
    byte[] cells = new byte[sums.length];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] =
          (byte)
              (counts[cell] == 0
                  ? UNKNOWN
                  : Math.min(UNKNOWN - 1, Math.round(sums[cell] / counts[cell] / UNIT)));
    }
    node.put("size", size)
        .put("step", step)
        .put("unit", UNIT)
        .put("unknown", UNKNOWN)
        .put("cells", cells);
  }
}
