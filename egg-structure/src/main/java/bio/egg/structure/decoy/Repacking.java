package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Packs side chains anew from rotamers. Their old conformations are not offered, so a native pose
 * keeps no advantage from having been solved as it lies.
 */
final class Repacking {
  private static final float INTERFACE = 5;
  private static final float CLASH = 2.2f;
  private static final float DISULPHIDE = 2.5f;

  /** From CB to the tip of arginine, the longest side chain. */
  private static final float LONGEST_REACH = 6.5f;

  /** How far a side chain looks for a better conformation. */
  enum Search {
    ALL_ROTAMERS,
    SAME_ROTAMER
  }

  private final Structure structure;
  private final float[] xyz;
  private final int[] kinds;

  private final List<SideChain> sideChains = new ArrayList<>();

  /** The atoms of side chains that are yet to be placed. */
  private final boolean[] absent;

  /** Works in place on {@code xyz}, which holds new coordinates for the structure's atoms. */
  Repacking(Structure structure, float[] xyz, int[] kinds, boolean[] chosen) {
    this.structure = structure;
    this.xyz = xyz;
    this.kinds = kinds;
    absent = new boolean[kinds.length];
    for (int residue = 0; residue < chosen.length; residue++) {
      if (chosen[residue] && SideChain.canTurn(structure, residue)) {
        SideChain side = new SideChain(structure, xyz, kinds, residue);
        sideChains.add(side);
        Arrays.fill(absent, side.start, side.end, true);
      }
    }
  }

  /** The residues that touch another chain or clash, less those in disulphide bridges. */
  static boolean[] touchingOrClashing(Structure structure, float[] xyz, int[] kinds) {
    boolean[] chosen = new boolean[structure.residueCount()];
    boolean[] bridged = new boolean[chosen.length];
    NeighborSearch.of(xyz, INTERFACE)
        .forEachPair(
            (i, j, squared) -> {
              int first = structure.residueOf(i);
              int second = structure.residueOf(j);
              if (structure.chainOf(first) != structure.chainOf(second)
                  || (squared < CLASH * CLASH && second > first + 1 && !isBridge(kinds, i, j))) {
                chosen[first] = true;
                chosen[second] = true;
              } else if (squared < DISULPHIDE * DISULPHIDE && isBridge(kinds, i, j)) {
                bridged[first] = true;
                bridged[second] = true;
              }
            });
    for (int residue = 0; residue < chosen.length; residue++) {
      chosen[residue] &= !bridged[residue];
    }
    return chosen;
  }

  /** Places every side chain once, the least flexible first. */
  void place() {

    sideChains.sort(Comparator.comparingInt(this::flexibility));
    sweep(Search.ALL_ROTAMERS);
  }

  /** Lets every side chain choose again, or only adjust, among the others as they now lie. */
  void sweep(Search extent) {
    int[] anchors =
        IntStream.range(0, structure.residueCount()).map(structure::representative).toArray();
    NeighborSearch search = NeighborSearch.of(Points.gather(xyz, anchors), 10);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    SideChain.Surroundings around = new SideChain.Surroundings();
    for (SideChain side : sideChains) {
      int beta = anchors[side.residue];
      // The last half angstrom of the potential's range holds next to no energy.
      float radius = side.reach + PairPotential.RANGE - 0.6f;
      search.find(
          xyz[3 * beta], xyz[3 * beta + 1], xyz[3 * beta + 2], radius + LONGEST_REACH, hits);
      around.clear();
      for (int hit = 0; hit < hits.count(); hit++) {
        int residue = hits.point(hit);
        for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
          if (Points.distanceSquared(xyz, atom, xyz, beta) < radius * radius
              && !absent[atom]
              && (residue != side.residue || structure.slot(atom) == Structure.O)) {
            around.add(xyz, atom, kinds[atom]);
          }
        }
      }
      if (extent == Search.ALL_ROTAMERS) {
        side.choose(around, xyz);
      } else {
        side.adjust(around, xyz);
      }
      Arrays.fill(absent, side.start, side.end, false);
    }
  }

  /** Moves the ligand, with the side chains that are being packed on it. */
  void move(DockingPair sides, RigidMotion motion) {
    sides.moveLigand(xyz, motion);
    for (SideChain side : sideChains) {
      if (sides.inLigand(structure.chainOf(side.residue))) {
        side.move(motion);
      }
    }
  }

  private int flexibility(SideChain side) {
    AminoAcid acid = structure.aminoAcid(side.residue);
    return Rotamers.of(acid).stiff + (acid == AminoAcid.LEU || acid == AminoAcid.ILE ? -1 : 0);
  }

  private static boolean isBridge(int[] kinds, int atom, int other) {
    return kinds[atom] == PairPotential.THIOL && kinds[other] == PairPotential.THIOL;
  }
}
