package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.internal.math.Points;

/**
 * Moves a rigid set of atoms downhill in a field, by BFGS over three shifts and three turns. Turns
 * are about the atoms' centre and scaled by their radius, so that all six are in angstroms.
 */
final class RigidMinimizer {
  /** An energy for one atom at any place. */
  @FunctionalInterface
  interface Field {
    /** Returns the energy of the atom with this label, and stores its gradient. */
    float energy(int label, float x, float y, float z, float[] gradient);
  }

  private static final int FREEDOMS = 6;
  private static final double LONGEST_STEP = 1.0;
  private static final double SHORTEST_STEP = 0.02;

  private final Field field;
  private final float[] points;
  private final int[] labels;
  private final double[] centre;
  private final double radius;

  /** Takes the atoms' places before any motion, and for each a label to pass to the field. */
  RigidMinimizer(Field field, float[] points, int[] labels) {
    this.field = field;
    this.points = points;
    this.labels = labels;
    centre = Points.centroid(points, 0, labels.length);
    float[] middle = {(float) centre[0], (float) centre[1], (float) centre[2]};
    double squares = 0;
    for (int i = 0; i < labels.length; i++) {
      squares += Points.distanceSquared(points, i, middle, 0);
    }
    radius = Math.max(1, Math.sqrt(squares / labels.length / 2));
  }

  /** The lowest pose found from a start within so many evaluations. */
  Pose minimize(RigidMotion start, int evaluations) {
    if (labels.length == 0) {
      return new Pose(start, 0);
    }
    double[] gradient = new double[FREEDOMS];
    Pose pose = new Pose(start, evaluate(start, gradient));
    double[][] inverse = new double[FREEDOMS][FREEDOMS];
    for (int i = 0; i < FREEDOMS; i++) {
      inverse[i][i] = 5.0 / labels.length;
    }
    double limit = LONGEST_STEP;
    for (int done = 1; done < evaluations; done++) {
      double[] step = times(inverse, gradient);
      double length = Math.sqrt(dot(step, step));
      if (Math.min(length, limit) < SHORTEST_STEP) {
        break;
      }
      for (int i = 0; i < FREEDOMS; i++) {
        step[i] *= -Math.min(1, limit / length);
      }
      RigidMotion trial = stepped(pose.motion(), step);
      double[] next = new double[FREEDOMS];
      double energy = evaluate(trial, next);
      learn(inverse, step, gradient, next);
      if (energy < pose.energy()) {
        pose = new Pose(trial, energy);
        gradient = next;
        limit = Math.min(LONGEST_STEP, 2 * limit);
      } else {
        limit = Math.min(length, limit) / 2;
      }
    }
    return pose;
  }

  private RigidMotion stepped(RigidMotion motion, double[] step) {
    double[] pivot = motion.apply(centre);
    double half = 0.5 / radius;
    return motion.then(
        RigidMotion.ofQuaternion(1, half * step[3], half * step[4], half * step[5])
            .taking(
                pivot, new double[] {pivot[0] + step[0], pivot[1] + step[1], pivot[2] + step[2]}));
  }

  private double evaluate(RigidMotion motion, double[] gradient) {
    double[] pivot = motion.apply(centre);
    float[] slope = new float[3];
    double energy = 0;
    for (int i = 0; i < labels.length; i++) {
      double x = motion.x(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
      double y = motion.y(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
      double z = motion.z(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
      energy += field.energy(labels[i], (float) x, (float) y, (float) z, slope);
      gradient[0] += slope[0];
      gradient[1] += slope[1];
      gradient[2] += slope[2];
      gradient[3] += (y - pivot[1]) * slope[2] - (z - pivot[2]) * slope[1];
      gradient[4] += (z - pivot[2]) * slope[0] - (x - pivot[0]) * slope[2];
      gradient[5] += (x - pivot[0]) * slope[1] - (y - pivot[1]) * slope[0];
    }
    for (int i = 3; i < FREEDOMS; i++) {
      gradient[i] /= radius;
    }
    return energy;
  }

  /** The BFGS update of the inverse Hessian (Nocedal and Wright, equation 6.17). */
  private static void learn(double[][] inverse, double[] step, double[] before, double[] after) {
    double[] change = new double[FREEDOMS];
    for (int i = 0; i < FREEDOMS; i++) {
      change[i] = after[i] - before[i];
    }
    double curvature = dot(step, change);
    if (curvature <= 1e-9) {
      return;
    }
    double[] mapped = times(inverse, change);
    double factor = 1 + dot(change, mapped) / curvature;
    for (int i = 0; i < FREEDOMS; i++) {
      for (int j = 0; j < FREEDOMS; j++) {
        inverse[i][j] +=
            (factor * step[i] * step[j] - mapped[i] * step[j] - step[i] * mapped[j]) / curvature;
      }
    }
  }

  private static double[] times(double[][] matrix, double[] vector) {
    double[] product = new double[FREEDOMS];
    for (int i = 0; i < FREEDOMS; i++) {
      product[i] = dot(matrix[i], vector);
    }
    return product;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < FREEDOMS; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
