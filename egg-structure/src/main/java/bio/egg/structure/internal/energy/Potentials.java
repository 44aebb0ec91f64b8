package bio.egg.structure.internal.energy;

import bio.egg.structure.internal.secondary.LocalStructure;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The fitted tables of the statistical {@link Potential}s. Immutable. */
public final class Potentials {
  /** Counts what experimental structures show. Several threads may add at once. */
  public static final class Fitter {
    /** How many observations' worth of its group's distribution each type starts with. */
    private static final double PRIOR = 50;

    private final Map<Potential, long[]> counts = new EnumMap<>(Potential.class);

    /** Starts with no counts. */
    public Fitter() {
      for (Potential potential : Potential.values()) {
        counts.put(potential, new long[potential.size()]);
      }
    }

    /** Counts one structure. */
    public synchronized void add(LocalStructure structure) {
      counts.forEach(
          (potential, cells) ->
              Observations.forEach(potential, structure, (residue, cell) -> cells[cell]++));
    }

    /** Returns the potentials of the structures so far. */
    public synchronized Potentials fit() {
      Map<Potential, float[]> tables = new EnumMap<>(Potential.class);
      counts.forEach((potential, cells) -> tables.put(potential, energies(potential, cells)));
      return new Potentials(tables);
    }

    private static float[] energies(Potential potential, long[] cells) {
      int bins = potential.bins;
      int groupSize = potential.types * bins;
      float[] energies = new float[cells.length];
      for (int group = 0; group < cells.length; group += groupSize) {
        double[] reference = new double[bins];
        Arrays.fill(reference, 1);
        for (int cell = 0; cell < groupSize; cell++) {
          reference[cell % bins] += (double) cells[group + cell];
        }
        double all = Arrays.stream(reference).sum();
        for (int at = group; at < group + groupSize; at += bins) {
          int start = at;
          double total = (double) Arrays.stream(cells, at, at + bins).sum() + PRIOR;
          double[] shares =
              IntStream.range(0, bins)
                  .mapToDouble(
                      b -> ((double) cells[start + b] + PRIOR * reference[b] / all) / total)
                  .toArray();
          double negativeEntropy = Arrays.stream(shares).map(p -> p * Math.log(p)).sum();
          for (int bin = 0; bin < bins; bin++) {
            double zero = potential.relative ? Math.log(reference[bin] / all) : negativeEntropy;
            energies[at + bin] = (float) (zero - Math.log(shares[bin]));
          }
        }
      }
      return energies;
    }
  }

  private final Map<Potential, float[]> tables;

  private Potentials(Map<Potential, float[]> tables) {
    this.tables = tables;
  }

  /** Takes back {@link #tables()}, or some of them. */
  public static Potentials of(Map<Potential, float[]> tables) {
    tables.forEach(
        (potential, table) -> {
          if (table.length != potential.size()) {
            throw new IllegalArgumentException(
                "the %s table has %d cells, not %d"
                    .formatted(potential.key(), table.length, potential.size()));
          }
        });
    return new Potentials(copy(tables));
  }

  /** A copy of the tables, for storing. */
  public Map<Potential, float[]> tables() {
    return copy(tables);
  }

  private static Map<Potential, float[]> copy(Map<Potential, float[]> tables) {
    Map<Potential, float[]> copy = new EnumMap<>(Potential.class);
    tables.forEach((potential, table) -> copy.put(potential, table.clone()));
    return copy;
  }

  /** Each residue's energy in kT: the sum over its observations, and 0 if it has none. */
  public float[] energies(Potential potential, LocalStructure structure) {
    float[] table = Objects.requireNonNull(tables.get(potential), potential.key());
    float[] energies = new float[structure.structure().residueCount()];
    Observations.forEach(potential, structure, (residue, cell) -> energies[residue] += table[cell]);
    return energies;
  }
}
