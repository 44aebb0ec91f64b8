package bio.egg.train.internal.fit;

import bio.egg.assess.internal.evidence.Clue;
import bio.egg.structure.Evidence;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Some clues with the truth that they point to.
 *
 * @param set its source, by which results are reported
 * @param evidence all that its predictor gave
 * @param weight so that targets with many models do not decide alone
 */
record Lesson(
    String set,
    String family,
    List<Evidence> evidence,
    double weight,
    Map<Clue, Double> clues,
    double truth) {
  /** The number of parts into which families are cut, to measure each by a fit on the others. */
  static final int FOLDS = 5;

  static int foldOf(String family) {
    return new SplittableRandom(family.hashCode()).nextInt(FOLDS);
  }
}
