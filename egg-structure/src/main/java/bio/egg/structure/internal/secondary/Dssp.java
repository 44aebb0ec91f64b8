package bio.egg.structure.internal.secondary;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Assigns secondary structure from backbone hydrogen bonds (Kabsch and Sander 1983), in three
 * states: H for any helix, E for a strand or an isolated bridge, C for the rest. Sheets may join
 * chains. A residue that lacks a backbone atom is C and breaks its chain.
 */
public final class Dssp {
  /** The three states. */
  public static final String STATES = "HEC";

  private static final float COUPLING = 0.42f * 0.20f * 332;
  private static final float BOND_ENERGY = -0.5f;
  private static final double REACH = 9;

  /** Consecutive bridges of one kind: residues from i on one strand, and from j on the other. */
  private static final class Ladder {
    final boolean parallel;
    final int firstI;
    int lastI;
    int firstJ;
    int lastJ;

    Ladder(boolean parallel, int i, int j) {
      this.parallel = parallel;
      firstI = lastI = i;
      firstJ = lastJ = j;
    }
  }

  private final Structure structure;
  private final float[] xyz;
  private final float[] hydrogens;

  /** Residues have the same number while no break lies between them. */
  private final int[] piece;

  /** The two best acceptors of each residue's NH, or -1, and their energies. */
  private final int[] acceptors;

  private final float[] energies;
  private final char[] states;

  private Dssp(Structure structure) {
    int count = structure.residueCount();
    this.structure = structure;
    xyz = structure.coordinates();
    hydrogens = new float[3 * count];
    piece = new int[count];
    acceptors = new int[2 * count];
    energies = new float[2 * count];
    states = new char[count];
    Arrays.fill(acceptors, -1);
    Arrays.fill(energies, BOND_ENERGY);
    Arrays.fill(states, 'C');
  }

  /** Returns a state for each residue of the structure. */
  public static String assign(Structure structure) {
    Dssp dssp = new Dssp(structure);
    dssp.findBonds();
    dssp.markSheets();
    dssp.markHelices(4, "HEC", 'H');
    dssp.markHelices(3, "GC", 'G');
    dssp.markHelices(5, "IHC", 'I');
    return new String(dssp.states).replace('G', 'H').replace('I', 'H');
  }

  private boolean isComplete(int residue) {
    return structure.o(residue) == structure.atomStart(residue) + Structure.O;
  }

  private void findBonds() {
    for (int r = 1; r < piece.length; r++) {
      boolean joined = isComplete(r - 1) && isComplete(r) && structure.bondedToNext(r - 1);
      piece[r] = piece[r - 1] + (joined ? 0 : 1);
      if (joined) {
        // The hydrogen lies 1 A from N, opposite to the carbonyl before it.
        int c = structure.c(r - 1);
        int o = structure.o(r - 1);
        for (int axis = 0; axis < 3; axis++) {
          hydrogens[3 * r + axis] =
              xyz[3 * structure.n(r) + axis]
                  + (xyz[3 * c + axis] - xyz[3 * o + axis]) * inverse(xyz, c, o);
        }
      }
    }
    int[] residues = IntStream.range(0, piece.length).filter(this::isComplete).toArray();
    NeighborSearch.of(
            Points.gather(xyz, IntStream.of(residues).map(structure::ca).toArray()), REACH)
        .forEachPair(
            (a, b, unused) -> {
              offer(residues[a], residues[b]);
              offer(residues[b], residues[a]);
            });
  }

  private float inverse(float[] points, int point, int atom) {
    return 1 / (float) Math.sqrt(Math.max(0.25f, Points.distanceSquared(points, point, xyz, atom)));
  }

  private void offer(int donor, int acceptor) {
    if (donor == acceptor + 1
        || !isUnbroken(donor - 1, donor)
        || structure.aminoAcid(donor) == AminoAcid.PRO) {
      return;
    }
    int n = structure.n(donor);
    int c = structure.c(acceptor);
    int o = structure.o(acceptor);
    float energy =
        COUPLING
            * (inverse(xyz, n, o)
                + inverse(hydrogens, donor, c)
                - inverse(hydrogens, donor, o)
                - inverse(xyz, n, c));
    int weaker = 2 * donor + (energies[2 * donor] < energies[2 * donor + 1] ? 1 : 0);
    if (energy < energies[weaker]) {
      energies[weaker] = energy;
      acceptors[weaker] = acceptor;
    }
  }

  private boolean isUnbroken(int first, int last) {
    return first >= 0 && last < piece.length && piece[first] == piece[last];
  }

  /** Whether the CO of one residue is bonded to the NH of another. */
  private boolean bond(int acceptor, int donor) {
    return acceptors[2 * donor] == acceptor || acceptors[2 * donor + 1] == acceptor;
  }

  private boolean turn(int residue, int length) {
    return isUnbroken(residue, residue + length) && bond(residue, residue + length);
  }

  /** Two turns in a row make a helix, if its residues are all in states that it may replace. */
  private void markHelices(int length, String replaced, char state) {
    for (int r = 1; r < states.length; r++) {
      if (turn(r - 1, length)
          && turn(r, length)
          && IntStream.range(r, r + length).allMatch(i -> replaced.indexOf(states[i]) >= 0)) {
        Arrays.fill(states, r, r + length, state);
      }
    }
  }

  private void markSheets() {
    List<Ladder> open = new ArrayList<>();
    for (long pair : bridgeCandidates()) {
      int i = (int) (pair >> 32);
      int j = (int) pair;
      boolean parallel = (bond(i - 1, j) && bond(j, i + 1)) || (bond(j - 1, i) && bond(i, j + 1));
      if (parallel || (bond(i, j) && bond(j, i)) || (bond(i - 1, j + 1) && bond(j - 1, i + 1))) {
        open.removeIf(ladder -> i - ladder.lastI > 5);
        Ladder ladder =
            open.stream().filter(l -> continues(l, parallel, i, j)).findFirst().orElse(null);
        if (ladder == null) {
          ladder = new Ladder(parallel, i, j);
          open.add(ladder);
        }
        ladder.lastI = i;
        ladder.firstJ = Math.min(ladder.firstJ, j);
        ladder.lastJ = Math.max(ladder.lastJ, j);
        Arrays.fill(states, ladder.firstI, i + 1, 'E');
        Arrays.fill(states, ladder.firstJ, ladder.lastJ + 1, 'E');
      }
    }
  }

  /** A bulge may add one residue to one strand and four to the other. */
  private boolean continues(Ladder ladder, boolean parallel, int i, int j) {
    int stepI = i - ladder.lastI;
    int stepJ = parallel ? j - ladder.lastJ : ladder.firstJ - j;
    return ladder.parallel == parallel
        && stepI > 0
        && stepJ >= 0
        && Math.min(stepI, stepJ) < 3
        && Math.max(stepI, stepJ) < 6
        && piece[i] == piece[ladder.lastI]
        && piece[j] == piece[ladder.lastJ];
  }

  /** The pairs i, j, in order, that lie next to a hydrogen bond and could be a bridge. */
  private SortedSet<Long> bridgeCandidates() {
    SortedSet<Long> pairs = new TreeSet<>();
    for (int slot = 0; slot < acceptors.length; slot++) {
      for (int variant = 0; variant < 3 && acceptors[slot] >= 0; variant++) {
        int a = acceptors[slot] + (variant > 0 ? 1 : 0);
        int b = slot / 2 - (variant > 1 ? 1 : 0);
        if (Math.abs(a - b) >= 3 && isUnbroken(a - 1, a + 1) && isUnbroken(b - 1, b + 1)) {
          pairs.add((long) Math.min(a, b) << 32 | Math.max(a, b));
        }
      }
    }
    return pairs;
  }
}
