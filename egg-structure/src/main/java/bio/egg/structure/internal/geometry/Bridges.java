package bio.egg.structure.internal.geometry;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.UnionFind;
import java.util.List;

/** Finds out whether protein chains are held together by nucleic acids or ligands. */
public final class Bridges {

  private static final double CONTACT = 5;

  private Bridges() {}

  /**
   * Whether what was left out of the file joins chains that no path of contacts between protein
   * chains does. A contact is two heavy atoms within 5 A.
   */
  public static boolean joinChains(Structure structure) {
    List<OtherResidue> free =
        structure.others().stream().filter(other -> other.proteinResidue() < 0).toList();
    if (free.isEmpty() || structure.chainCount() < 2) {
      return false;
    }
    float[] others = Points.thinned(OtherResidue.coordinates(free));
    int chains = structure.chainCount();
    // Its members are the chains, and after them the other atoms.
    UnionFind groups = new UnionFind(chains + others.length / 3);
    NeighborSearch protein = NeighborSearch.of(structure, CONTACT);
    protein.forEachPair(
        (first, second, squared) ->
            groups.join(structure.chainOfAtom(first), structure.chainOfAtom(second)));
    int direct = groups.groupsBelow(chains);
    if (direct == 1) {
      return false;
    }
    NeighborSearch.of(others, CONTACT)
        .forEachPair((first, second, squared) -> groups.join(chains + first, chains + second));
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    for (int atom = 0; atom < others.length / 3; atom++) {
      protein.find(others[3 * atom], others[3 * atom + 1], others[3 * atom + 2], hits);
      for (int hit = 0; hit < hits.count(); hit++) {
        groups.join(chains + atom, structure.chainOfAtom(hits.point(hit)));
      }
    }
    return groups.groupsBelow(chains) < direct;
  }
}
