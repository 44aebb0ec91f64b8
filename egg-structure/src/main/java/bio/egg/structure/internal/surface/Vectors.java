package bio.egg.structure.internal.surface;

/**
 * Arithmetic on vectors that stand at offsets of one array, so that inner loops allocate nothing.
 */
final class Vectors {
  private Vectors() {}

  /** Scales a vector to length 1, unless it has almost none. */
  static boolean normalize(float[] v, int at) {
    float length = (float) Math.sqrt(dot(v, at, at));
    if (length < 1e-4f) {
      return false;
    }
    v[at] /= length;
    v[at + 1] /= length;
    v[at + 2] /= length;
    return true;
  }

  static float dot(float[] v, int a, int b) {
    return v[a] * v[b] + v[a + 1] * v[b + 1] + v[a + 2] * v[b + 2];
  }

  /** Stores the direction of a cross product, and tells whether it has one. */
  static boolean unitCross(float[] v, int a, int b, int result) {
    v[result] = v[a + 1] * v[b + 2] - v[a + 2] * v[b + 1];
    v[result + 1] = v[a + 2] * v[b] - v[a] * v[b + 2];
    v[result + 2] = v[a] * v[b + 1] - v[a + 1] * v[b];
    return normalize(v, result);
  }
}
