package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.structure.Bridges;
import bio.egg.structure.LeftOut;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A model of a complex with its assessment. */
public record ScoredModel(Prediction prediction, Assessment assessment) {
  public Structure structure() {
    return prediction.structure();
  }

  public int number() {
    return prediction.number();
  }

  /** Says what the scores do not take into account, if that is more than water and hydrogens. */
  public Optional<String> note() {
    return leftOut(structure())
        .map(
            note ->
                note
                    + (Bridges.joinChains(structure())
                        ? "; some chains touch only through these"
                        : ""));
  }

  static Optional<String> leftOut(Structure structure) {
    LeftOut leftOut = structure.leftOut();
    String counts =
        Stream.of(count(leftOut.nucleotides(), "nucleotide"), count(leftOut.ligands(), "ligand"))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(" and "));
    return counts.isEmpty() ? Optional.empty() : Optional.of("left out " + counts);
  }

  private static Optional<String> count(int count, String noun) {
    return count == 0
        ? Optional.empty()
        : Optional.of(count + " " + noun + (count == 1 ? "" : "s"));
  }
}
