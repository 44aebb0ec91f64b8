package bio.egg.structure.internal.surface;

import java.util.Arrays;

/**
 * What is left of a circle as arcs are cut from it, with the cut that made each end.
 *
 * <p>Places on the circle are held as the distance around the diamond |x| + |y| = 1, from 0 to 4.
 * That orders them as angles do and needs no arc tangent, which only the few arcs left pay for.
 */
final class Arcs {
  /** Marks the ends at angle 0, which no cut made. */
  static final int UNCUT = -1;

  /** The start and the end of each arc, in turn. */
  private float[] ends = new float[64];

  private int[] cuts = new int[64];
  private int size;

  /** Starts again with the whole circle. */
  void reset() {
    ends[0] = 0;
    ends[1] = 4;
    cuts[0] = UNCUT;
    cuts[1] = UNCUT;
    size = 2;
  }

  /** Twice the number of arcs. Arcs run from an even end to the next. */
  int endCount() {
    return size;
  }

  int cut(int end) {
    return cuts[end];
  }

  /** The angle of an end, from 0 to 2 pi. */
  float angle(int end) {
    int quadrant = (int) ends[end];
    double part = ends[end] - quadrant;
    return (float) (quadrant * Math.PI / 2 + Math.atan2(part, 1 - part));
  }

  /**
   * Cuts away the angles t where {@code a cos t + b sin t >= c}, and tells whether any arc is left.
   */
  boolean remove(float a, float b, float c, int cut) {
    float discriminant = a * a + b * b - c * c;
    // A sliver counts as nothing, since rounding could swap its ends.
    if (discriminant <= 1e-9f * c * c) {
      size = c < 0 ? 0 : size;
    } else {
      float root = (float) Math.sqrt(discriminant);
      float from = place(a * c + b * root, b * c - a * root);
      float to = place(a * c - b * root, b * c + a * root);
      if (from < to) {
        removeBetween(from, to, cut);
      } else {
        removeBetween(-1, to, cut);
        removeBetween(from, 5, cut);
      }
    }
    return size > 0;
  }

  private static float place(float x, float y) {
    return 2 - Math.copySign(1 + x / (Math.abs(x) + Math.abs(y)), y);
  }

  private void removeBetween(float from, float to, int cut) {
    for (int start = size - 2; start >= 0; start -= 2) {
      boolean keepsStart = ends[start] < from;
      boolean keepsEnd = ends[start + 1] > to;
      if (ends[start] >= to || ends[start + 1] <= from) {
        continue;
      }
      if (keepsStart && keepsEnd) {
        append(to, cut);
        append(ends[start + 1], cuts[start + 1]);
        set(start + 1, from, cut);
      } else if (keepsStart) {
        set(start + 1, from, cut);
      } else if (keepsEnd) {
        set(start, to, cut);
      } else {
        size -= 2;
        set(start, ends[size], cuts[size]);
        set(start + 1, ends[size + 1], cuts[size + 1]);
      }
    }
  }

  private void append(float place, int cut) {
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
      cuts = Arrays.copyOf(cuts, 2 * size);
    }
    set(size++, place, cut);
  }

  private void set(int end, float place, int cut) {
    ends[end] = place;
    cuts[end] = cut;
  }
}
