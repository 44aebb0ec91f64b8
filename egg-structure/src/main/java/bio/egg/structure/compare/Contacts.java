package bio.egg.structure.compare;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The pairs of residues of different chains that are close, grouped by pair of chains. */
final class Contacts {
  /** The contacts of two chains, {@code first < second}, as parallel arrays of residues. */
  static final class Interface {
    final int first;
    final int second;
    int[] firstResidues = new int[0];
    int[] secondResidues = new int[0];
    int size;

    private Interface(int first, int second) {
      this.first = first;
      this.second = second;
    }

    private void add(int firstResidue, int secondResidue) {
      if (size == firstResidues.length) {
        firstResidues = Arrays.copyOf(firstResidues, 2 * size + 64);
        secondResidues = Arrays.copyOf(secondResidues, firstResidues.length);
      }
      firstResidues[size] = firstResidue;
      secondResidues[size++] = secondResidue;
    }
  }

  private static final Interface NONE = new Interface(-1, -1);

  private final Complex complex;
  private final long[] pairs;
  private final int[][] neighbours;
  private final List<Interface> interfaces = new ArrayList<>();
  private final Map<Integer, Interface> byChains = new HashMap<>();

  private Contacts(Complex complex, LongStream found) {
    this.complex = complex;
    pairs = found.toArray();
    Arrays.sort(pairs);
    for (long pair : pairs) {
      add((int) (pair >>> 32), (int) pair);
    }
    interfaces.sort((a, b) -> Long.compare(key(a.first, a.second), key(b.first, b.second)));
    neighbours = new int[complex.chainCount()][0];
    for (Interface touching : interfaces) {
      addNeighbour(touching.first, touching.second);
      addNeighbour(touching.second, touching.first);
    }
  }

  private void addNeighbour(int chain, int other) {
    neighbours[chain] = Arrays.copyOf(neighbours[chain], neighbours[chain].length + 1);
    neighbours[chain][neighbours[chain].length - 1] = other;
  }

  /** Residues with any heavy atoms within the cutoff. */
  static Contacts ofAtoms(Complex complex, double cutoff) {
    ResidueSpheres spheres = complex.spheres.get();
    double[] radii = spheres.radii;
    LongStream.Builder found = LongStream.builder();
    NeighborSearch.of(spheres.centres, cutoff + 2 * spheres.largest)
        .forEachPair(
            (i, j, squared) -> {
              if (complex.chainOf(i) != complex.chainOf(j)
                  && Math.sqrt(squared) <= cutoff + radii[i] + radii[j]
                  && touch(complex, i, j, (float) (cutoff * cutoff))) {
                found.add(key(i, j));
              }
            });
    return new Contacts(complex, found.build());
  }

  /** Residues whose points, one to a residue, are within the cutoff. */
  static Contacts ofPoints(Complex complex, float[] points, double cutoff) {
    LongStream.Builder found = LongStream.builder();
    NeighborSearch.of(points, cutoff)
        .forEachPair(
            (i, j, squared) -> {
              if (complex.chainOf(i) != complex.chainOf(j)) {
                found.add(key(i, j));
              }
            });
    return new Contacts(complex, found.build());
  }

  /** Those of these contacts whose residues have heavy atoms within a shorter cutoff. */
  Contacts within(double cutoff) {
    float limit = (float) (cutoff * cutoff);
    return new Contacts(
        complex,
        LongStream.of(pairs)
            .filter(pair -> touch(complex, (int) (pair >>> 32), (int) pair, limit)));
  }

  private static boolean touch(Complex complex, int residue, int other, float limit) {
    for (int i = complex.atomStart(residue); i < complex.atomEnd(residue); i++) {
      for (int j = complex.atomStart(other); j < complex.atomEnd(other); j++) {
        if (Points.distanceSquared(complex.xyz, i, complex.xyz, j) <= limit) {
          return true;
        }
      }
    }
    return false;
  }

  List<Interface> interfaces() {
    return interfaces;
  }

  /** The contacts of two chains in either order; perhaps none. */
  Interface between(int chain, int other) {
    return byChains.getOrDefault(chainKey(chain, other), NONE);
  }

  /** The chains that touch a chain. */
  int[] neighbours(int chain) {
    return neighbours[chain];
  }

  int size() {
    return pairs.length;
  }

  /** Whether two residues, in either order, are in contact. False if either is -1. */
  boolean contains(int residue, int other) {
    return residue >= 0 && other >= 0 && Arrays.binarySearch(pairs, key(residue, other)) >= 0;
  }

  /** For each residue, the number of its contacts. */
  int[] counts() {
    int[] counts = new int[complex.residueCount()];
    for (long pair : pairs) {
      counts[(int) (pair >>> 32)]++;
      counts[(int) pair]++;
    }
    return counts;
  }

  /** For each residue, how many of its contacts another structure has between their partners. */
  int[] sharedCounts(Contacts others, int[] partners) {
    int[] counts = new int[complex.residueCount()];
    for (long pair : pairs) {
      if (others.contains(partners[(int) (pair >>> 32)], partners[(int) pair])) {
        counts[(int) (pair >>> 32)]++;
        counts[(int) pair]++;
      }
    }
    return counts;
  }

  private void add(int residue, int other) {
    int first = complex.chainOf(residue);
    int second = complex.chainOf(other);
    Interface contacts = between(first, second);
    if (contacts.size == 0) {
      contacts = new Interface(first, second);
      byChains.put(chainKey(first, second), contacts);
      interfaces.add(contacts);
    }
    contacts.add(residue, other);
  }

  private int chainKey(int chain, int other) {
    return Math.min(chain, other) * complex.chainCount() + Math.max(chain, other);
  }

  private static long key(int first, int second) {
    return (long) Math.min(first, second) << 32 | Math.max(first, second);
  }
}
