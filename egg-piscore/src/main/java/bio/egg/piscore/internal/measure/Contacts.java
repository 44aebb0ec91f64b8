package bio.egg.piscore.internal.measure;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The close pairs between two sets of atoms. */
final class Contacts {
  /** Receives an atom of each set. */
  @FunctionalInterface
  interface Visitor {
    void visit(int first, int second, float distanceSquared);
  }

  private Contacts() {}

  /** Visits every pair at most {@code distance} apart, and returns their number. */
  static int between(
      Structure structure, int[] first, int[] second, double distance, Visitor visitor) {
    NeighborSearch search = NeighborSearch.of(structure.coordinates(second), distance);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int pairs = 0;
    for (int atom : first) {
      pairs += search.find(structure.x(atom), structure.y(atom), structure.z(atom), hits);
      for (int hit = 0; hit < hits.count(); hit++) {
        visitor.visit(atom, second[hits.point(hit)], hits.distanceSquared(hit));
      }
    }
    return pairs;
  }

  /** The atoms that lie in the box around some others, widened by a margin. */
  static int[] near(Structure structure, int[] atoms, List<Integer> others, double margin) {
    int[] found = atoms;
    for (IntToDoubleFunction axis :
        List.<IntToDoubleFunction>of(structure::x, structure::y, structure::z)) {
      double low = others.stream().mapToDouble(axis::applyAsDouble).min().orElse(0) - margin;
      double high = others.stream().mapToDouble(axis::applyAsDouble).max().orElse(0) + margin;
      found =
          IntStream.of(found)
              .filter(atom -> axis.applyAsDouble(atom) >= low && axis.applyAsDouble(atom) <= high)
              .toArray();
    }
    return found;
  }
}
