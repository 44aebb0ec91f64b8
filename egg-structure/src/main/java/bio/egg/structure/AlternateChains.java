package bio.egg.structure;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds chains, and stretches under other numbers, that are alternates of earlier ones: a peptide
 * that binds in two directions, say. Both are marked as alternate or partly occupied, and they lie
 * in the same place.
 */
final class AlternateChains {
  /** Two CA atoms of one conformation are never as close as this. */
  private static final double OVERLAP = 2.5;

  /** More residues than this in one place are a heap of unplaced atoms. */
  private static final int MAX_ALTERNATES = 200;

  private AlternateChains() {}

  /** Removes the later alternates from a model's residues, and counts their atoms. */
  static int remove(List<FileResidue> residues) {
    List<FileResidue> marked =
        residues.stream().filter(r -> r.backboneAlternate != ' ' && r.has(Structure.CA)).toList();
    if (marked.isEmpty()) {
      return 0;
    }
    Set<FileResidue> alternates = new HashSet<>();
    NeighborSearch search = NeighborSearch.of(FileResidue.anchors(marked), OVERLAP);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int overlapping = 0;
    for (int start = 0, i = 0; i < marked.size(); i++) {
      FileResidue residue = marked.get(i);
      int at = 3 * Structure.CA;
      if (search.find(residue.xyz[at], residue.xyz[at + 1], residue.xyz[at + 2], hits)
          > MAX_ALTERNATES) {
        return 0;
      }
      for (int hit = 0; hit < hits.count(); hit++) {
        FileResidue other = marked.get(hits.point(hit));
        if (hits.point(hit) < start && !alternates.contains(other) && excludes(other, residue)) {
          overlapping++;
          break;
        }
      }
      if (i + 1 == marked.size() || !sameStretch(residue, marked.get(i + 1))) {
        if (3 * overlapping >= i + 1 - start) {
          alternates.addAll(marked.subList(start, i + 1));
        }
        start = i + 1;
        overlapping = 0;
      }
    }
    residues.removeAll(alternates);
    return alternates.stream().mapToInt(FileResidue::atomCount).sum();
  }

  private static boolean sameStretch(FileResidue residue, FileResidue next) {
    return residue.sameIds(next)
        && residue.backboneAlternate == next.backboneAlternate
        && residue.part == next.part;
  }

  private static boolean excludes(FileResidue first, FileResidue second) {
    return first.backboneAlternate != second.backboneAlternate || first.backboneAlternate == '?';
  }
}
