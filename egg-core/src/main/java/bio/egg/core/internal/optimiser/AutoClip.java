package bio.egg.core.internal.optimiser;

import java.util.Arrays;

/** Clips each gradient to a quantile of the norms seen so far (Seetharaman et al. 2020). */
public final class AutoClip {
  private final double quantile;
  private final float[] history;
  private final float[] sorted;
  private int count;

  /** Clips to this quantile of the last {@code length} norms. */
  public AutoClip(double quantile, int length) {
    this.quantile = quantile;
    history = new float[length];
    sorted = new float[length];
  }

  /** Records a norm, and returns the factor that clips its gradient. */
  public double factor(float norm) {
    if (count == history.length) {
      int oldest = Arrays.binarySearch(sorted, history[0]);
      count--;
      System.arraycopy(sorted, oldest + 1, sorted, oldest, count - oldest);
      System.arraycopy(history, 1, history, 0, count);
    }
    int found = Arrays.binarySearch(sorted, 0, count, norm);
    int place = found < 0 ? -found - 1 : found;
    System.arraycopy(sorted, place, sorted, place + 1, count - place);
    sorted[place] = norm;
    history[count++] = norm;
    double rank = quantile * (count - 1);
    int below = (int) rank;
    double limit =
        sorted[below] + (rank - below) * (sorted[Math.min(below + 1, count - 1)] - sorted[below]);
    return norm > limit ? limit / norm : 1;
  }

  /** Returns the norms that it remembers, oldest first. */
  float[] history() {
    return Arrays.copyOf(history, count);
  }
}
