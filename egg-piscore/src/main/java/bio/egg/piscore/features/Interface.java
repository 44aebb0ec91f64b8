package bio.egg.piscore.features;

import bio.egg.structure.Sides;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two sides that touch.
 *
 * @param residuesA the interface residues of side a, as indices into the structure
 * @param residuesB those of side b
 */
public record Interface(
    Sides sides, List<Integer> residuesA, List<Integer> residuesB, FeatureValues features) {
  /** Copies the lists. */
  public Interface {
    residuesA = List.copyOf(residuesA);
    residuesB = List.copyOf(residuesB);
  }

  /** The interface residues of both sides. */
  public List<Integer> residues() {
    return Stream.concat(residuesA.stream(), residuesB.stream()).toList();
  }
}
