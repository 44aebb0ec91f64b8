package bio.egg.core.internal.nn;

import bio.egg.core.nn.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the steps of a regular network: each dense layer is followed by the same few steps, and may
 * also read the input of the layer before it.
 *
 * @param after the steps after each dense layer
 * @param skips whether each dense layer but the first is joined by the one before's input
 * @param sideLayers how many dense layers after the first read the side input; one that is joined
 *     by the input of the whole network does not, since an energy network has its logit there too
 */
public record Pattern(List<Step> after, boolean skips, int sideLayers) {
  /** Copies the steps. */
  public Pattern {
    after = List.copyOf(after);
  }

  /** Returns a pattern with no skips. */
  public static Pattern of(Step... after) {
    return new Pattern(List.of(after), false, 0);
  }

  /** Returns this pattern with skips. */
  public Pattern skipping() {
    return new Pattern(after, true, sideLayers);
  }

  /** Returns this pattern with the side input joined to so many layers after the first. */
  public Pattern withSide(int layers) {
    return new Pattern(after, skips, layers);
  }

  /** Returns the steps for layers of these widths. */
  public List<Step> steps(int... widths) {
    return stepsThen(List.of(), widths);
  }

  /** Returns the steps for layers of these widths, and then {@code ending}. */
  public List<Step> stepsThen(List<Step> ending, int... widths) {
    List<Step> steps = new ArrayList<>();
    for (int layer = 0; layer < widths.length; layer++) {
      List<Integer> from =
          skips && layer > 0 ? List.of(steps.size() - 1 - after.size()) : List.of();
      steps.add(
          new Step.Dense(
              widths[layer], from, layer > 0 && layer <= sideLayers && !from.contains(0)));
      steps.addAll(after);
    }
    steps.addAll(ending);
    return List.copyOf(steps);
  }
}
