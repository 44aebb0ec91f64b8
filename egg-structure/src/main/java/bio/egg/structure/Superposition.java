package bio.egg.structure;

/**
 * Gathers pairs of points, and finds the motion that fits one side onto the other by least squares
 * (Horn 1987, with unit quaternions).
 */
public final class Superposition {
  private final double[] moving = new double[3];
  private final double[] fixed = new double[3];
  private final double[] products = new double[9];
  private int count;

  /** Starts with no pairs. */
  public Superposition() {}

  /** Adds point {@code i} of the side that moves, and point {@code j} as its partner. */
  public void add(float[] movingPoints, int i, float[] fixedPoints, int j) {
    double x = fixedPoints[3 * j];
    double y = fixedPoints[3 * j + 1];
    double z = fixedPoints[3 * j + 2];
    fixed[0] += x;
    fixed[1] += y;
    fixed[2] += z;
    for (int axis = 0; axis < 3; axis++) {
      double value = movingPoints[3 * i + axis];
      moving[axis] += value;
      products[3 * axis] += value * x;
      products[3 * axis + 1] += value * y;
      products[3 * axis + 2] += value * z;
    }
    count++;
  }

  /** The number of pairs so far. */
  public int count() {
    return count;
  }

  /** The best motion; one of the best if the points are too few to tell. Never a reflection. */
  public RigidMotion motion() {
    if (count == 0) {
      return RigidMotion.IDENTITY;
    }
    double[] from = {moving[0] / count, moving[1] / count, moving[2] / count};
    double[] to = {fixed[0] / count, fixed[1] / count, fixed[2] / count};
    double[] s = new double[9];
    for (int i = 0; i < 9; i++) {
      s[i] = products[i] - moving[i / 3] * to[i % 3];
    }
    double[][] key = {
      {s[0] + s[4] + s[8], s[5] - s[7], s[6] - s[2], s[1] - s[3]},
      {s[5] - s[7], s[0] - s[4] - s[8], s[1] + s[3], s[6] + s[2]},
      {s[6] - s[2], s[1] + s[3], s[4] - s[0] - s[8], s[5] + s[7]},
      {s[1] - s[3], s[6] + s[2], s[5] + s[7], s[8] - s[0] - s[4]}
    };
    double[] q = leadingEigenvector(key);
    return RigidMotion.ofQuaternion(q[0], q[1], q[2], q[3]).taking(from, to);
  }

  /** Jacobi's method in place. One TM-score calls it hundreds of times, so it allocates little. */
  private static double[] leadingEigenvector(double[][] a) {
    double[][] vectors = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    boolean turned = true;
    for (int sweep = 0; sweep < 30 && turned; sweep++) {
      turned = false;
      for (int p = 0; p < 3; p++) {
        for (int q = p + 1; q < 4; q++) {
          if (Math.abs(a[p][q]) > 1e-11 * (Math.abs(a[p][p]) + Math.abs(a[q][q]))) {
            turned = true;
            annul(a, vectors, p, q);
          }
        }
      }
    }
    int best = 0;
    for (int i = 1; i < 4; i++) {
      best = a[i][i] > a[best][best] ? i : best;
    }
    return vectors[best];
  }

  private static void annul(double[][] a, double[][] vectors, int p, int q) {
    double theta = (a[q][q] - a[p][p]) / (2 * a[p][q]);
    double tangent = Math.copySign(1, theta) / (Math.abs(theta) + Math.sqrt(theta * theta + 1));
    double cos = 1 / Math.sqrt(tangent * tangent + 1);
    double sin = tangent * cos;
    for (double[] row : a) {
      double first = row[p];
      row[p] = cos * first - sin * row[q];
      row[q] = sin * first + cos * row[q];
    }
    turn(a[p], a[q], cos, sin);
    turn(vectors[p], vectors[q], cos, sin);
  }

  private static void turn(double[] first, double[] second, double cos, double sin) {
    for (int i = 0; i < 4; i++) {
      double value = first[i];
      first[i] = cos * value - sin * second[i];
      second[i] = sin * value + cos * second[i];
    }
  }
}
