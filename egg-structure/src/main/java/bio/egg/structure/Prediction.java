package bio.egg.structure;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One model of a complex, with what its predictor says of it.
 *
 * @param name the path as the user gave it, or as it was found below a folder or in an archive
 * @param number which model of its file it is, from 1
 * @param file where it was read, or null if it was made in memory
 */
public record Prediction(
    String name, int number, @Nullable Path file, Structure structure, Confidence confidence) {
  /** A model whose predictor left no confidences. */
  public Prediction(String name, int number, @Nullable Path file, Structure structure) {
    this(name, number, file, structure, Confidence.NONE);
  }

  /** A structure of which nothing else is known. */
  public static Prediction of(Structure structure) {
    return new Prediction("", 1, null, structure);
  }

  /** Returns this with other confidences. */
  public Prediction withConfidence(Confidence other) {
    return new Prediction(name, number, file, structure, other);
  }
}
