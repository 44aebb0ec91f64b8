package bio.egg.structure.internal.energy;

import bio.egg.structure.AminoAcid;
import java.util.Arrays;
import java.util.List;

/** The covalent bonds within each amino acid. */
final class Bonds {
  /** More bonds than any energy term tells apart. */
  static final int FAR = 99;

  private static final int[][][] PATHS =
      Arrays.stream(AminoAcid.values()).map(Bonds::paths).toArray(int[][][]::new);

  private Bonds() {}

  /** The number of bonds on the shortest path between two slots. */
  static int between(AminoAcid acid, int first, int second) {
    return PATHS[acid.index()][first][second];
  }

  /** The number of heavy atoms in the residue that a slot is bonded to. */
  static int count(AminoAcid acid, int slot) {
    int count = 0;
    for (int length : PATHS[acid.index()][slot]) {
      count += length == 1 ? 1 : 0;
    }
    return count;
  }

  private static int[][] paths(AminoAcid acid) {
    int size = acid.atomCount() + 1;
    int[][] paths = new int[size][size];
    for (int slot = 0; slot < size; slot++) {
      Arrays.fill(paths[slot], FAR);
      paths[slot][slot] = 0;
    }
    for (int slot = 1; slot < size; slot++) {
      join(paths, slot, acid.parent(slot));
    }
    List<String> rings =
        switch (acid) {
          case PRO -> List.of("CD", "N");
          case PHE, TYR -> List.of("CE1", "CZ");
          case HIS -> List.of("CE1", "NE2");
          case TRP -> List.of("NE1", "CE2", "CZ3", "CH2");
          default -> List.of();
        };
    for (int i = 0; i < rings.size(); i += 2) {
      join(paths, acid.slot(rings.get(i)), acid.slot(rings.get(i + 1)));
    }
    for (int via = 0; via < size; via++) {
      for (int[] from : paths) {
        for (int to = 0; to < size; to++) {
          from[to] = Math.min(from[to], from[via] + paths[via][to]);
        }
      }
    }
    return paths;
  }

  private static void join(int[][] paths, int first, int second) {
    paths[first][second] = 1;
    paths[second][first] = 1;
  }
}
