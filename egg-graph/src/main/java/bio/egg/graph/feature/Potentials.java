package bio.egg.graph.feature;

import bio.egg.core.Array;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns counts into inverse-Boltzmann energies. */
final class Potentials {
  private Potentials() {}

  static float energy(double seen, double expected, double prior) {
    return (float) -Math.log((seen + prior) / (expected + prior));
  }

  static double[] columnSums(double[][] counts) {
    return IntStream.range(0, counts[0].length)
        .mapToDouble(bin -> Arrays.stream(counts).mapToDouble(row -> row[bin]).sum())
        .toArray();
  }

  /** Returns the energy of each type in each bin, row by row, against the spread of all types. */
  static float[] againstAllTypes(double[][] counts, double prior) {
    double[] inBin = columnSums(counts);
    double total = Math.max(1, Arrays.stream(inBin).sum());
    float[] energies = new float[counts.length * inBin.length];
    for (int type = 0; type < counts.length; type++) {
      double ofType = Arrays.stream(counts[type]).sum();
      for (int bin = 0; bin < inBin.length; bin++) {
        energies[type * inBin.length + bin] =
            energy(counts[type][bin], ofType * inBin[bin] / total, prior);
      }
    }
    return energies;
  }

  /** Refuses to compute a block whose table is still empty. */
  static void checkFitted(FeatureBlock block, float[] table) {
    if (table.length == 0) {
      throw new IllegalArgumentException(
          "the block " + block.name() + " has not been fitted on experimental structures");
    }
  }

  /** Returns a saved table that must have this size. */
  static float[] table(Map<String, Array> tables, String name, int size) {
    Array table = tables.get(name);
    if (table == null || table.size() != size) {
      throw new IllegalArgumentException(
          "the table '" + name + "' is missing or has the wrong size");
    }
    return table.floats();
  }
}
