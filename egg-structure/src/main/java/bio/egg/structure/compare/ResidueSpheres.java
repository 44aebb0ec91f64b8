package bio.egg.structure.compare;

import bio.egg.structure.internal.math.Points;
import java.util.Arrays;

/** A sphere round each residue's atoms, which rules out most pairs of atoms at once. */
final class ResidueSpheres {
  /** Makes up for rounding. */
  private static final double MARGIN = 0.01;

  final float[] centres;
  final double[] radii;
  final double largest;

  ResidueSpheres(Complex complex) {
    float[] xyz = complex.xyz;
    centres = new float[3 * complex.residueCount()];
    radii = new double[complex.residueCount()];
    for (int residue = 0; residue < radii.length; residue++) {
      radii[residue] = enclose(xyz, complex.atomStart(residue), complex.atomEnd(residue), residue);
    }
    largest = Arrays.stream(radii).max().orElse(0);
  }

  private double enclose(float[] xyz, int start, int end, int residue) {
    double[] centre = Points.centroid(xyz, start, end);
    for (int axis = 0; axis < 3; axis++) {
      centres[3 * residue + axis] = (float) centre[axis];
    }
    float squared = 0;
    for (int atom = start; atom < end; atom++) {
      squared = Math.max(squared, Points.distanceSquared(xyz, atom, centres, residue));
    }
    return Math.sqrt(squared) + MARGIN;
  }
}
