package bio.egg.graph.feature;

import bio.egg.core.Engine;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** All pairs of points within a cutoff, each once, with the lower number first. */
final class Pairs {
  /** Atoms of different residues count as neighbours up to here, in angstroms. */
  static final float ATOM_CUTOFF = 6.5f;

  static final Engine ONE_THREAD = Engine.java(1);

  /** The pairs that a point has in a protein's core. */
  private static final int TYPICAL = 24;

  private static final int ATOMS_PER_PART = 1 << 13;

  int count;
  int[] first;
  int[] second;
  float[] distance;

  /** How many more pairs there may be room for, here and in the other parts of one search. */
  private final AtomicLong allowance;

  private Pairs(int capacity, AtomicLong allowance) {
    this.allowance = allowance;
    first = new int[capacity];
    second = new int[capacity];
    distance = new float[capacity];
  }

  private static AtomicLong allowance(int points) {
    return new AtomicLong(Math.min(Integer.MAX_VALUE / 2, 11L * TYPICAL * points + 1000));
  }

  private void add(int i, int j, float squared) {
    if (count == first.length) {
      long granted = Math.min(count, allowance.getAndAdd(-count));
      if (granted <= 0) {
        throw tooDense();
      }
      int length = count + (int) granted;
      first = Arrays.copyOf(first, length);
      second = Arrays.copyOf(second, length);
      distance = Arrays.copyOf(distance, length);
    }
    first[count] = i;
    second[count] = j;
    distance[count++] = (float) Math.sqrt(squared);
  }

  static Pairs ofAtoms(Structure structure) {
    return ofAtoms(structure, ONE_THREAD);
  }

  /** Sorted by their two residues. Leaves out OXT, which only some programs write. */
  static Pairs ofAtoms(Structure structure, Engine engine) {
    int atoms = structure.atomCount();
    int[] residues = new int[atoms];
    Arrays.setAll(
        residues, atom -> structure.isTerminalOxygen(atom) ? -1 : structure.residueOf(atom));
    NeighborSearch search = NeighborSearch.of(structure, ATOM_CUTOFF);
    AtomicLong allowance = allowance(atoms);
    Pairs[] parts = new Pairs[atoms / ATOMS_PER_PART + 1];
    engine.runAll(
        parts.length,
        number -> {
          Pairs part = new Pairs(atoms / parts.length * TYPICAL + 16, allowance);
          search.forEachPair(
              number,
              parts.length,
              (i, j, squared) -> {
                if (residues[i] != residues[j] && (residues[i] | residues[j]) >= 0) {
                  part.add(i, j, squared);
                }
              });
          parts[number] = part;
        });
    Pairs bySecond = sorted(List.of(parts), part -> part.second, residues, allowance);
    return sorted(List.of(bySecond), part -> part.first, residues, allowance);
  }

  /** A stable counting sort by the residue of one of the two atoms. */
  private static Pairs sorted(
      List<Pairs> parts, Function<Pairs, int[]> key, int[] residues, AtomicLong allowance) {
    int[] next = new int[residues.length + 1];
    for (Pairs part : parts) {
      int[] atoms = key.apply(part);
      for (int p = 0; p < part.count; p++) {
        next[residues[atoms[p]] + 1]++;
      }
    }
    for (int residue = 0; residue < residues.length; residue++) {
      next[residue + 1] += next[residue];
    }
    Pairs sorted = new Pairs(next[residues.length], allowance);
    for (Pairs part : parts) {
      int[] atoms = key.apply(part);
      for (int p = 0; p < part.count; p++) {
        int at = next[residues[atoms[p]]]++;
        sorted.first[at] = part.first[p];
        sorted.second[at] = part.second[p];
        sorted.distance[at] = part.distance[p];
      }
    }
    sorted.count = sorted.first.length;
    return sorted;
  }

  /** Residues whose CB atoms are within 12 A. */
  static Pairs ofResidues(Structure structure) {
    int residues = structure.residueCount();
    Pairs pairs = new Pairs(residues * TYPICAL + 16, allowance(residues));
    int[] atoms = IntStream.range(0, residues).map(structure::representative).toArray();
    NeighborSearch.of(structure.coordinates(atoms), 12).forEachPair(pairs::add);
    return pairs;
  }

  private static UnscorableException tooDense() {
    return new UnscorableException(
        Status.TOO_DENSE,
        "the atoms are packed over ten times as densely as in a protein; are the coordinates missing, or in nanometres?");
  }
}
