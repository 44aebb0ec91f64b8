package bio.egg.train;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Which families training leaves out for validation. A family is never split. Immutable. */
public final class Holdout {
  /** The families of each fold, given the data and the examples that validation is judged on. */
  private final BiFunction<FamilySplit, List<Example>, List<Set<String>>> split;

  private final int count;
  private final List<Integer> chosen;

  private Holdout(
      BiFunction<FamilySplit, List<Example>, List<Set<String>>> split,
      int count,
      List<Integer> chosen) {
    this.split = split;
    this.count = count;
    this.chosen = chosen;
  }

  private static List<Integer> upTo(int folds) {
    return IntStream.rangeClosed(1, folds).boxed().toList();
  }

  /** Holds out a share of the families, from 0 to under 1. */
  public static Holdout share(double share) {
    return shares(share, 1);
  }

  /** Sets aside several such shares, with a network for each. Some families must be left over. */
  public static Holdout shares(double share, int folds) {
    if (!(share >= 0 && share < 1)) {
      throw new IllegalArgumentException(
          "the validation share must be at least 0 and under 1, not " + share);
    }
    if (folds < 1) {
      throw new IllegalArgumentException("there must be at least one fold, not " + folds);
    }
    if (share * folds >= 1) {
      throw new IllegalArgumentException(
          folds + " folds of " + share + " leave no family over; lower the validation share");
    }
    return new Holdout((families, judged) -> families.shares(share, folds), folds, upTo(folds));
  }

  /**
   * Deals all the families that have examples in the recipe's calibration sets into folds, with a
   * network for each. Every such example then has an estimate from a network that never saw its
   * family.
   */
  public static Holdout crossValidation(int folds) {
    if (folds < 2) {
      throw new IllegalArgumentException("cross-validation needs at least two folds, not " + folds);
    }
    return new Holdout((families, judged) -> families.dealt(judged, folds), folds, upTo(folds));
  }

  /** Returns the same folds, of which only one, counted from 1, gets a network. */
  public Holdout onlyFold(int fold) {
    if (fold < 1 || fold > count) {
      throw new IllegalArgumentException("there is no fold " + fold + " of " + count);
    }
    return new Holdout(split, count, List.of(fold));
  }

  List<Set<String>> folds(DataSet data, Recipe recipe) {
    return split.apply(new FamilySplit(data.examples()), recipe.calibrating(data.examples()));
  }

  /** Returns the folds that get a network, counted from 1. */
  List<Integer> chosen() {
    return chosen;
  }
}
