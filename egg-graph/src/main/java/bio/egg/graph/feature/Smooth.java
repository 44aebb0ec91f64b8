package bio.egg.graph.feature;

/** Soft cutoffs. With hard ones, rounding a coordinate could move an estimate. */
final class Smooth {
  private Smooth() {}

  /** Goes smoothly from 1 at {@code full} to 0 at {@code none}, whichever is larger. */
  static float fade(float x, float full, float none) {
    float t = (x - none) * (1 / (full - none));
    return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
  }
}
