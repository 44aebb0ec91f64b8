package bio.egg.structure.compare;

import bio.egg.structure.Points;
import bio.egg.structure.Structure;
import java.util.Arrays;

/** A sphere round each residue's atoms, which rules out most pairs of atoms at once. */
final class ResidueSpheres {
  /** Makes up for rounding. */
  private static final double MARGIN = 0.01;

  final float[] centres;
  final double[] radii;
  final double largest;

  ResidueSpheres(Structure structure) {
    float[] xyz = structure.coordinates();
    centres = new float[3 * structure.residueCount()];
    radii = new double[structure.residueCount()];
    for (int residue = 0; residue < radii.length; residue++) {
      radii[residue] =
          enclose(xyz, structure.atomStart(residue), structure.atomEnd(residue), residue);
    }
    largest = Arrays.stream(radii).max().orElseThrow();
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
