package bio.egg.train;

import bio.egg.core.internal.nn.Losses;
import bio.egg.structure.compare.Score;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A labelled model of a complex.
 *
 * @param file its structure
 * @param target the complex that it is a model of
 * @param family related targets, which are never split between training and validation
 * @param set where it comes from, such as {@code predicted}; see {@link Stage#repeats()}
 * @param scores its true scores, from 0 to 1
 * @param reference the experimental structure, from which local labels are made, if there is one
 * @param partnerFamily for a model put together from two complexes, the second one's family. It is
 *     left out where only one of the two is held out
 */
public record Example(
    Path file,
    String target,
    String family,
    String set,
    Map<Score, Double> scores,
    @Nullable Path reference,
    String partnerFamily) {
  /** The set of experimental structures, which score 1 and on which potentials are fitted. */
  public static final String NATIVE = "native";

  /** Checks the scores. */
  public Example {
    scores = Map.copyOf(scores);
    scores.values().forEach(score -> Losses.checkLabel(score.floatValue()));
  }

  /** Makes an example of one family. */
  public Example(
      Path file,
      String target,
      String family,
      String set,
      Map<Score, Double> scores,
      @Nullable Path reference) {
    this(file, target, family, set, scores, reference, family);
  }

  Example inFamily(String found) {
    return new Example(
        file,
        target,
        found,
        set,
        scores,
        reference,
        partnerFamily.equals(family) ? found : partnerFamily);
  }

  /** Returns whether all of it comes from these families. */
  boolean isWithin(Set<String> families) {
    return families.contains(family) && families.contains(partnerFamily);
  }

  /** Returns whether none of it comes from these families. */
  boolean isOutside(Set<String> families) {
    return !families.contains(family) && !families.contains(partnerFamily);
  }

  /** Returns an experimental structure as an example. */
  public static Example ofNative(Path file, String target, String family) {
    return new Example(
        file, target, family, NATIVE, Map.of(Score.TM_SCORE, 1.0, Score.QS_BEST, 1.0), file);
  }

  /** Returns a true score, which it must have. */
  public double score(Score score) {
    Double value = scores.get(score);
    if (value == null) {
      throw new IllegalArgumentException(file + " has no " + score.column());
    }
    return value;
  }

  static float[] labels(List<Example> examples, Score score) {
    float[] labels = new float[examples.size()];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = (float) examples.get(i).score(score);
    }
    return labels;
  }
}
