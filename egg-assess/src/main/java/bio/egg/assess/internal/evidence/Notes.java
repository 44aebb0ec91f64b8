package bio.egg.assess.internal.evidence;

import bio.egg.structure.LeftOut;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.geometry.Bridges;
import java.util.Optional;
import java.util.stream.Stream;

/** The column {@code note}: what the estimates do not take into account. */
public final class Notes {
  private Notes() {}

  /**
   * Names a confidence file that was not used, says where the file was ambiguous, and counts
   * nucleotides and ligands.
   */
  public static Optional<String> of(Prediction prediction) {
    return joined(
        "; ",
        Stream.of(
            prediction.confidence().problem(),
            joined("; ", prediction.structure().notes().stream().map(Optional::of)),
            leftOut(prediction.structure())));
  }

  private static Optional<String> leftOut(Structure structure) {
    LeftOut leftOut = structure.leftOut();
    return joined(
            " and ",
            Stream.of(
                count(leftOut.nucleotides(), "nucleotide"), count(leftOut.ligands(), "ligand")))
        .map(
            counts ->
                "left out "
                    + counts
                    + (Bridges.joinChains(structure)
                        ? "; some chains touch only through these"
                        : ""));
  }

  private static Optional<String> count(int count, String noun) {
    return count == 0
        ? Optional.empty()
        : Optional.of(count + " " + noun + (count == 1 ? "" : "s"));
  }

  private static Optional<String> joined(String between, Stream<Optional<String>> parts) {
    return parts.flatMap(Optional::stream).reduce((first, second) -> first + between + second);
  }
}
