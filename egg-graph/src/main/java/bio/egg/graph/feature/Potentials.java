package bio.egg.graph.feature;

import java.util.Arrays;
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
}
