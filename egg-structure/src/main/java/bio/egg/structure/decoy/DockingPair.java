package bio.egg.structure.decoy;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A complex's chains, parted into a receptor that stays and a smaller ligand that moves. */
public final class DockingPair {
  private static final float CONTACT = 5;

  private final Structure structure;
  private final boolean[] ligand;

  private DockingPair(Structure structure, boolean[] ligand) {
    this.structure = structure;
    this.ligand = ligand;
  }

  /**
   * Takes these chains as the ligand, and the rest as the receptor.
   *
   * @throws IllegalArgumentException if either side would be empty
   */
  public static DockingPair of(Structure structure, int... ligandChains) {
    boolean[] ligand = new boolean[structure.chainCount()];
    IntStream.of(ligandChains).forEach(chain -> ligand[chain] = true);
    DockingPair sides = new DockingPair(structure, ligand);
    if (sides.chains(true).length == 0 || sides.chains(false).length == 0) {
      throw new IllegalArgumentException("each side needs at least one chain");
    }
    return sides;
  }

  /**
   * Joins the two groups of chains that touch most, by a noisy count, until two are left. So the
   * cut tends to fall at a small interface, and an antibody's two chains tend to move together.
   *
   * @param contacts from {@link #chainContacts}
   */
  static DockingPair random(Structure structure, int[][] contacts, Random random) {
    int chains = structure.chainCount();
    int[] group = IntStream.range(0, chains).toArray();
    for (int groups = chains; groups > 2; groups--) {
      double most = -1;
      int[] pair = new int[2];
      for (int i = 0; i < chains; i++) {
        for (int j = i + 1; j < chains; j++) {
          double strength =
              contacts[i][j] == 0 ? 0 : contacts[i][j] * Math.exp(0.5 * random.nextGaussian());
          if (group[i] != group[j] && strength > most) {
            most = strength;
            pair[0] = group[i];
            pair[1] = group[j];
          }
        }
      }
      Arrays.setAll(group, chain -> group[chain] == pair[1] ? pair[0] : group[chain]);
    }
    DockingPair sides =
        of(structure, IntStream.range(0, chains).filter(c -> group[c] != group[0]).toArray());
    boolean smaller = 2 * sides.atoms(true).length <= structure.atomCount();
    return smaller ? sides : of(structure, sides.chains(false));
  }

  /** For chains {@code i < j}, the number of pairs of their atoms that touch. */
  static int[][] chainContacts(Structure structure) {
    int[][] contacts = new int[structure.chainCount()][structure.chainCount()];
    NeighborSearch.of(structure, CONTACT)
        .forEachPair(
            (i, j, squared) -> {
              int first = structure.chainOfAtom(i);
              int second = structure.chainOfAtom(j);
              contacts[first][second] += first == second ? 0 : 1;
            });
    return contacts;
  }

  /** The receptor alone. */
  public Structure receptor() {
    return structure.selectChains(chains(false));
  }

  /** The ligand alone. */
  public Structure ligand() {
    return structure.selectChains(chains(true));
  }

  /** The whole complex, with the ligand moved. */
  public Structure posed(RigidMotion motion) {
    float[] xyz = structure.coordinates();
    moveLigand(xyz, motion);
    return structure.withCoordinates(xyz);
  }

  /**
   * The whole complex, with the ligand moved in one direction until it is this far clear of the
   * receptor.
   */
  Structure parted(Vec direction, double gap) {
    double front = heights(receptor(), direction).max().orElseThrow();
    double back = heights(ligand(), direction).min().orElseThrow();
    Vec shift = direction.times(front - back + gap);
    return posed(RigidMotion.translation(shift.x(), shift.y(), shift.z()));
  }

  private static DoubleStream heights(Structure part, Vec direction) {
    float[] xyz = part.coordinates();
    return IntStream.range(0, part.atomCount())
        .mapToDouble(atom -> Vec.at(xyz, atom).dot(direction));
  }

  Structure structure() {
    return structure;
  }

  boolean inLigand(int chain) {
    return ligand[chain];
  }

  int[] chains(boolean ofLigand) {
    return IntStream.range(0, ligand.length).filter(chain -> ligand[chain] == ofLigand).toArray();
  }

  void moveLigand(float[] xyz, RigidMotion motion) {
    for (int chain : chains(true)) {
      motion.move(xyz, structure.chainAtomStart(chain), structure.chainAtomEnd(chain));
    }
  }

  /** The ligand's atoms near the receptor, each with the receptor's atoms near it. */
  static final class Boundary {
    final int[] atoms;
    final int[][] partners;

    private Boundary(int[] atoms, int[][] partners) {
      this.atoms = atoms;
      this.partners = partners;
    }
  }

  Boundary boundary(float[] xyz, double cutoff) {
    int[] fixed = atoms(false);
    NeighborSearch search = NeighborSearch.of(Points.gather(xyz, fixed), cutoff);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int[] near = atoms(true);
    int[][] partners = new int[near.length][];
    int count = 0;
    for (int i = 0; i < near.length; i++) {
      int atom = near[i];
      if (search.find(xyz[3 * atom], xyz[3 * atom + 1], xyz[3 * atom + 2], hits) > 0) {
        partners[count] = new int[hits.count()];
        Arrays.setAll(partners[count], hit -> fixed[hits.point(hit)]);
        near[count++] = atom;
      }
    }
    return new Boundary(Arrays.copyOf(near, count), Arrays.copyOf(partners, count));
  }

  private int[] atoms(boolean ofLigand) {
    return IntStream.range(0, structure.atomCount())
        .filter(atom -> ligand[structure.chainOfAtom(atom)] == ofLigand)
        .toArray();
  }
}
