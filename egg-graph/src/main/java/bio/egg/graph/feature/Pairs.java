package bio.egg.graph.feature;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.stream.IntStream;

/** All pairs of points within a cutoff, each once, with the lower number first. */
final class Pairs {
  /** Atoms of different residues count as neighbours up to here, in angstroms. */
  static final float ATOM_CUTOFF = 6.5f;

  int count;
  int[] first;
  int[] second;
  float[] distance;
  private final long limit;

  /** {@code typical} is the pairs that a point has in a protein's core. */
  private Pairs(int points, int typical) {
    limit = Math.min(Integer.MAX_VALUE / 2, 12L * typical * points + 1000);
    first = new int[points * typical + 16];
    second = new int[first.length];
    distance = new float[first.length];
  }

  private void add(int i, int j, float squared) {
    if (count == first.length) {
      if (count >= limit) {
        throw new TooDenseException();
      }
      int length = (int) Math.min(limit, 2L * count);
      first = Arrays.copyOf(first, length);
      second = Arrays.copyOf(second, length);
      distance = Arrays.copyOf(distance, length);
    }
    first[count] = i;
    second[count] = j;
    distance[count++] = (float) Math.sqrt(squared);
  }

  /** Leaves out OXT, which only some programs write. */
  static Pairs ofAtoms(Structure structure) {
    Pairs pairs = new Pairs(structure.atomCount(), 24);
    int[] residues = new int[structure.atomCount()];
    Arrays.setAll(
        residues, atom -> structure.isTerminalOxygen(atom) ? -1 : structure.residueOf(atom));
    NeighborSearch.of(structure, ATOM_CUTOFF)
        .forEachPair(
            (i, j, squared) -> {
              if (residues[i] != residues[j] && (residues[i] | residues[j]) >= 0) {
                pairs.add(i, j, squared);
              }
            });
    return pairs;
  }

  /** Residues whose CB atoms are within 12 A. */
  static Pairs ofResidues(Structure structure) {
    Pairs pairs = new Pairs(structure.residueCount(), 24);
    int[] atoms =
        IntStream.range(0, structure.residueCount()).map(structure::representative).toArray();
    NeighborSearch.of(structure.coordinates(atoms), 12).forEachPair(pairs::add);
    return pairs;
  }
}
