package bio.egg.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The examples of a stage, each as often as the stage repeats its set. They lie along a line, each
 * as long as its repeats, and each of an epoch's slots takes a point in its own stretch of that
 * line.
 */
final class Mix {
  private final List<Example> examples;
  private final double[] ends;
  private final Stage stage;
  private final Map<String, List<Example>> ofTarget;

  Mix(List<Example> training, Stage stage) {
    this.stage = stage;
    examples = training.stream().filter(example -> stage.repeats(example) > 0).toList();
    ends = examples.stream().mapToDouble(stage::repeats).toArray();
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    ofTarget = examples.stream().collect(Collectors.groupingBy(Example::target));
  }

  private boolean inPairs() {
    return stage.rankingWeight() > 0;
  }

  /** Returns the slots of an epoch. */
  int size() {
    return ends.length == 0 ? 0 : (int) Math.ceil(ends[ends.length - 1] / (inPairs() ? 2 : 1));
  }

  /** Returns an example for each slot, or for a ranking loss two of one target. */
  List<Example> draw(int[] slots, SplittableRandom random) {
    List<Example> drawn = new ArrayList<>();
    double stretch = ends[ends.length - 1] / size();
    for (int slot : slots) {
      int first = after(slot * stretch);
      Example example =
          examples.get(
              ends[first] >= (slot + 1) * stretch
                  ? first
                  : after((slot + random.nextDouble()) * stretch));
      drawn.add(example);
      if (inPairs()) {
        drawn.add(rival(example, random));
      }
    }
    return drawn;
  }

  /** Returns the first example that ends after a point. */
  private int after(double point) {
    int found = Arrays.binarySearch(ends, point);
    return Math.min(ends.length - 1, found >= 0 ? found + 1 : -found - 1);
  }

  /** Draws another model of the same target by its repeats, or the same if it is the only one. */
  private Example rival(Example example, SplittableRandom random) {
    Example rival = example;
    double total = 0;
    for (Example other : ofTarget.getOrDefault(example.target(), List.of())) {
      if (!other.equals(example)) {
        total += stage.repeats(other);
        rival = random.nextDouble() * total < stage.repeats(other) ? other : rival;
      }
    }
    return rival;
  }

  /** Returns one fixed epoch of single examples. */
  List<Example> fixedEpoch() {
    Mix singles = new Mix(examples, stage.withRankingWeight(0));
    return singles.draw(IntStream.range(0, singles.size()).toArray(), new SplittableRandom(0));
  }
}
