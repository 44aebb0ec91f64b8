package bio.egg.assess;

import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;

/** Reads models with the confidences that their predictor left beside them. */
public final class Predictions {
  private Predictions() {}

  /**
   * Reads a file's first model. A confidence file that is damaged or does not fit is no error: the
   * prediction then has no confidences, and {@code confidence().problem()} says why.
   */
  public static Prediction read(Path file) throws IOException {
    return PredictionReader.withConfidences().prediction(Input.of(file), 1, Structures.read(file));
  }
}
