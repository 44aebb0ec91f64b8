package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import java.util.Optional;

/** A model of a complex with its assessment. */
public record ScoredModel(Prediction prediction, Assessment assessment) {
  public Structure structure() {
    return prediction.structure();
  }

  public int number() {
    return prediction.number();
  }

  /** Says what the scores do not take into account. */
  public Optional<String> note() {
    return assessment.note();
  }
}
