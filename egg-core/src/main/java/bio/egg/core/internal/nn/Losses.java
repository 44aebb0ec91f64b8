package bio.egg.core.internal.nn;

import bio.egg.core.Activation;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.Arrays;

/** Losses, each a 1 x 1 mean. */
public final class Losses {
  private Losses() {}

  /**
   * The EGG paper's weighted L1 loss on a column of estimates. Labels fall into {@code bins} equal
   * parts of 0 to 1, and the mean errors of the parts that are not empty are averaged, so that rare
   * labels count as much as common ones.
   */
  public static Value weightedL1(Value estimates, float[] labels, int bins) {
    int[] binOf = new int[labels.length];
    int[] counts = new int[bins];
    for (int i = 0; i < labels.length; i++) {
      binOf[i] = Math.min(bins - 1, (int) (checkLabel(labels[i]) * bins));
      counts[binOf[i]]++;
    }
    long used = Arrays.stream(counts).filter(count -> count > 0).count();
    float[] shares = new float[labels.length];
    for (int i = 0; i < labels.length; i++) {
      shares[i] = 1f / (counts[binOf[i]] * used);
    }
    Tape tape = estimates.tape();
    return estimates
        .minus(tape.column(labels))
        .apply(Activation.ABS)
        .times(tape.column(shares))
        .sum();
  }

  /**
   * The cross-entropy between sigmoid(logits) and labels from 0 to 1, row by row. A NaN label
   * stands for none, and is left out of the mean.
   */
  public static Value crossEntropy(Value logits, float[] labels) {
    float[] known = new float[labels.length];
    float[] present = new float[labels.length];
    int count = 0;
    for (int i = 0; i < labels.length; i++) {
      if (!Float.isNaN(labels[i])) {
        known[i] = checkLabel(labels[i]);
        present[i] = 1;
        count++;
      }
    }
    Tape tape = logits.tape();
    return logits
        .apply(Activation.SOFTPLUS)
        .times(tape.constant(present, logits.rows(), logits.columns()))
        .minus(logits.times(tape.constant(known, logits.rows(), logits.columns())))
        .sum()
        .times(1.0 / Math.max(1, count));
  }

  /** Returns a label, and refuses one outside 0 to 1. */
  public static float checkLabel(float label) {
    if (!(label >= 0 && label <= 1)) {
      throw new IllegalArgumentException("a label must lie between 0 and 1, not " + label);
    }
    return label;
  }
}
