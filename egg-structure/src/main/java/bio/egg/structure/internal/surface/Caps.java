package bio.egg.structure.internal.surface;

import java.util.Arrays;

/**
 * Caps on the unit sphere, such as the parts of an atom that its neighbours cover. Cap {@code k}
 * holds the directions whose dot product with its axis is at least {@code cos[k]}. One thread
 * reuses it for any number of spheres.
 */
final class Caps {
  /** PISA's allowance on a squared distance. It also lets coincident atoms cover each other. */
  private static final float TOUCHING = 1e-5f;

  float[] x = new float[128];
  float[] y = new float[128];
  float[] z = new float[128];
  float[] cos = new float[128];

  /** What made each cap, in the caller's terms. */
  int[] source = new int[128];

  int count;

  /** Whether some cap is the whole sphere. */
  boolean coversAll;

  /** Scratch for {@link SpherePoints#removeCovered}. */
  int[] rows = new int[256];

  void clear() {
    count = 0;
    coversAll = false;
  }

  /**
   * Adds the part of a sphere of {@code radius} that lies in another, which is (dx, dy, dz) away.
   */
  void addSphere(float dx, float dy, float dz, float radius, float otherRadius, int other) {
    float squared = dx * dx + dy * dy + dz * dz;
    float inverse = 1 / (float) Math.sqrt(squared);
    // The law of cosines.
    float cosine =
        ((radius - otherRadius) * (radius + otherRadius) + squared - TOUCHING)
            * inverse
            / (2 * radius);
    if (cosine <= -1) {
      coversAll = true;
      add(0, 0, 1, -1, other);
    } else if (cosine < 1) {
      add(dx * inverse, dy * inverse, dz * inverse, cosine, other);
    }
  }

  /** Adds a cap about a unit axis. */
  void add(float axisX, float axisY, float axisZ, float cosine, int from) {
    if (count == x.length) {
      grow();
    }
    x[count] = axisX;
    y[count] = axisY;
    z[count] = axisZ;
    cos[count] = cosine;
    source[count++] = from;
  }

  /** Adds one of another set's caps. */
  void add(Caps other, int cap) {
    add(other.x[cap], other.y[cap], other.z[cap], other.cos[cap], other.source[cap]);
  }

  /** Whether a direction lies in any cap. */
  boolean anyContains(float ux, float uy, float uz) {
    for (int cap = 0; cap < count; cap++) {
      if (x[cap] * ux + y[cap] * uy + z[cap] * uz >= cos[cap]) {
        return true;
      }
    }
    return coversAll;
  }

  private void grow() {
    x = Arrays.copyOf(x, 2 * count);
    y = Arrays.copyOf(y, 2 * count);
    z = Arrays.copyOf(z, 2 * count);
    cos = Arrays.copyOf(cos, 2 * count);
    source = Arrays.copyOf(source, 2 * count);
    rows = new int[4 * count];
  }
}
