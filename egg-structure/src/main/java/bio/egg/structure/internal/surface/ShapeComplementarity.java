package bio.egg.structure.internal.surface;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.util.Arrays;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The shape correlation statistic Sc of Lawrence and Colman (1993), with the defaults of CCP4's
 * {@code sc}: a probe of 1.7 A, 15 dots to the square angstrom, a trim of 1.5 A and a weight of
 * 0.5.
 *
 * @param sc 1 for surfaces that mesh exactly, about 0.7 for a natural interface, and near or below
 *     0 for surfaces that do not match or that cross; NaN where trimming leaves nothing of a
 *     surface
 * @param separation the median distance between the surfaces, in angstroms, up to 4; or NaN
 */
public record ShapeComplementarity(double sc, double separation) {
  /** No atom farther than this from the other molecule, in angstroms, affects the result. */
  public static final double RANGE = ExcludedSurface.SEPARATION + 2 * ExcludedSurface.LONGEST_REACH;

  private static final float TRIM = 1.5f;
  private static final double WEIGHT = 0.5;

  /** A dot with no other this close scores 0, where its exact score is under 0.0004. */
  private static final float FARTHEST = 4;

  private static final float[] SEARCH_RADII = {0.7f, 1.2f, 2, FARTHEST};

  /** The median of this many evenly spread dots is that of all to about 0.002. */
  private static final int MAX_SAMPLES = 4096;

  /** Compares two molecules, each given as indices of a structure's atoms. */
  public static ShapeComplementarity of(Structure structure, int[] firstAtoms, int[] secondAtoms) {
    int split = firstAtoms.length;
    int[] atoms = Arrays.copyOf(firstAtoms, split + secondAtoms.length);
    System.arraycopy(secondAtoms, 0, atoms, split, secondAtoms.length);
    float[] xyz = structure.coordinates(atoms);
    float[] reach = new float[atoms.length];
    for (int i = 0; i < atoms.length; i++) {
      reach[i] = Radii.LAWRENCE_COLMAN.ofType(structure.atomType(atoms[i])) + ExcludedSurface.PROBE;
    }
    NeighborSearch search = NeighborSearch.of(xyz, ExcludedSurface.LONGEST_REACH);
    boolean[] dotted = nearOtherMolecule(xyz, split);
    Dots first = trim(new ExcludedSurface(xyz, reach, search, dotted, 0, split));
    Dots second = trim(new ExcludedSurface(xyz, reach, search, dotted, split, atoms.length));
    if (first.count == 0 || second.count == 0) {
      return new ShapeComplementarity(Double.NaN, Double.NaN);
    }
    ShapeComplementarity forward = match(first, second);
    ShapeComplementarity backward = match(second, first);
    return new ShapeComplementarity(
        (forward.sc + backward.sc) / 2, (forward.separation + backward.separation) / 2);
  }

  private static boolean[] nearOtherMolecule(float[] xyz, int split) {
    boolean[] near = new boolean[xyz.length / 3];
    NeighborSearch first =
        NeighborSearch.of(Arrays.copyOf(xyz, 3 * split), ExcludedSurface.SEPARATION);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    for (int atom = split; atom < near.length; atom++) {
      int count = first.find(xyz[3 * atom], xyz[3 * atom + 1], xyz[3 * atom + 2], hits);
      near[atom] = count > 0;
      for (int hit = 0; hit < count; hit++) {
        near[hits.point(hit)] = true;
      }
    }
    return near;
  }

  /** The buried dots that have no exposed dot within the trim. */
  private static Dots trim(ExcludedSurface surface) {
    Dots buried = surface.buried;
    float[] exposed = surface.exposed.coordinates();
    NeighborSearch search = NeighborSearch.of(exposed, TRIM);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    Dots kept = new Dots();
    // Consecutive dots are neighbours, so the exposed dot that trimmed one often trims the next.
    int witness = -1;
    for (int dot = 0; dot < buried.count; dot++) {
      if (witness < 0 || Points.distanceSquared(buried.xyz, dot, exposed, witness) > TRIM * TRIM) {
        int nearest = nearest(search, buried, dot, TRIM, hits);
        if (nearest < 0) {
          kept.add(buried, dot);
        } else {
          witness = nearest;
        }
      }
    }
    return kept;
  }

  /** The medians, over one surface's dots, of S = -(n . n') exp(-w d^2) and of d. */
  private static ShapeComplementarity match(Dots from, Dots to) {
    NeighborSearch search = NeighborSearch.of(to.coordinates(), 0.75);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int samples = Math.min(from.count, MAX_SAMPLES);
    double[] scores = new double[samples];
    double[] distances = new double[samples];
    for (int sample = 0; sample < samples; sample++) {
      int dot = (int) ((long) sample * from.count / samples);
      int partner = -1;
      for (int i = 0; i < SEARCH_RADII.length && partner < 0; i++) {
        partner = nearest(search, from, dot, SEARCH_RADII[i], hits);
      }
      distances[sample] = FARTHEST;
      if (partner >= 0) {
        double squared = Points.distanceSquared(from.xyz, dot, to.xyz, partner);
        double facing = 0;
        for (int axis = 0; axis < 3; axis++) {
          facing -= from.normals[3 * dot + axis] * to.normals[3 * partner + axis];
        }
        scores[sample] = facing * Math.exp(-WEIGHT * squared);
        distances[sample] = Math.sqrt(squared);
      }
    }
    return new ShapeComplementarity(
        new Median().evaluate(scores), new Median().evaluate(distances));
  }

  private static int nearest(
      NeighborSearch search, Dots dots, int dot, float radius, NeighborSearch.Hits hits) {
    int count =
        search.find(dots.xyz[3 * dot], dots.xyz[3 * dot + 1], dots.xyz[3 * dot + 2], radius, hits);
    // Positive floats order as their bits do, so the least key is the nearest point's.
    long least = Long.MAX_VALUE;
    for (int hit = 0; hit < count; hit++) {
      least =
          Math.min(
              least,
              (long) Float.floatToRawIntBits(hits.distanceSquared(hit)) << 32 | hits.point(hit));
    }
    return (int) least;
  }
}
