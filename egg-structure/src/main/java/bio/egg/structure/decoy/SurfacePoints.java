package bio.egg.structure.decoy;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Evenly spaced points on a molecule's surface, with normals smoothed over a few atoms. */
final class SurfacePoints {
  /** From an atom's centre to that of a probe which touches it. */
  private static final float REACH = 3.3f;

  /** From a probe's centre back to the surface on which two partners meet. */
  private static final float INSET = 1.1f;

  private static final float SMOOTHING = 6.4f;
  private static final float PATCH = 6;
  private static final int DIRECTIONS = 32;
  private static final float[] SPHERE = new float[3 * DIRECTIONS];

  static {
    for (int i = 0; i < DIRECTIONS; i++) {
      double z = 1 - (2 * i + 1.0) / DIRECTIONS;
      double turn = i * Math.PI * (3 - Math.sqrt(5));
      double ring = Math.sqrt(1 - z * z);
      new Vec(ring * Math.cos(turn), ring * Math.sin(turn), z).store(SPHERE, i);
    }
  }

  final float[] points;

  /** Unit vectors that point outwards. */
  final float[] normals;

  /** Their averages over a wider patch, on which two surfaces that fit agree better. */
  final float[] patchNormals;

  /** The atoms that a probe can touch. */
  final int[] exposedAtoms;

  SurfacePoints(float[] xyz, double spacing) {
    NeighborSearch search = NeighborSearch.of(xyz, 2 * REACH);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    IntStream.Builder exposed = IntStream.builder();
    float[] places = new float[3 * 1024];
    float[] directions = new float[places.length];
    float[] probe = new float[3];
    int count = 0;
    for (int atom = 0; atom < xyz.length / 3; atom++) {
      search.find(xyz[3 * atom], xyz[3 * atom + 1], xyz[3 * atom + 2], hits);
      if (3 * (count + DIRECTIONS) > places.length) {
        places = Arrays.copyOf(places, 2 * places.length);
        directions = Arrays.copyOf(directions, places.length);
      }
      int before = count;
      for (int i = 0; i < DIRECTIONS; i++) {
        for (int axis = 0; axis < 3; axis++) {
          probe[axis] = xyz[3 * atom + axis] + REACH * SPHERE[3 * i + axis];
        }
        if (isFree(probe, xyz, hits)) {
          Vec normal = normal(probe, xyz, hits);
          normal.store(directions, count);
          Vec.at(probe, 0).plus(normal.times(-INSET)).store(places, count++);
        }
      }
      if (count > before) {
        exposed.add(atom);
      }
    }
    int[] kept = thin(Arrays.copyOf(places, 3 * count), spacing);
    points = Points.gather(places, kept);
    normals = Points.gather(directions, kept);
    exposedAtoms = exposed.build().toArray();
    patchNormals = averageNormals();
  }

  private float[] averageNormals() {
    NeighborSearch search = NeighborSearch.of(points, PATCH);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    float[] averages = new float[normals.length];
    for (int i = 0; i < count(); i++) {
      search.find(points[3 * i], points[3 * i + 1], points[3 * i + 2], hits);
      Vec sum = Vec.ZERO;
      for (int hit = 0; hit < hits.count(); hit++) {
        double weight = 1 - hits.distanceSquared(hit) / (PATCH * PATCH);
        sum = sum.plus(Vec.at(normals, hits.point(hit)).times(weight));
      }
      sum.unit().store(averages, i);
    }
    return averages;
  }

  int count() {
    return points.length / 3;
  }

  /** Keeps each point that is not within the spacing of one kept before. */
  static int[] thin(float[] points, double spacing) {
    NeighborSearch search = NeighborSearch.of(points, spacing);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    boolean[] covered = new boolean[points.length / 3];
    IntStream.Builder kept = IntStream.builder();
    for (int i = 0; i < covered.length; i++) {
      if (!covered[i]) {
        kept.add(i);
        search.find(points[3 * i], points[3 * i + 1], points[3 * i + 2], hits);
        for (int hit = 0; hit < hits.count(); hit++) {
          covered[hits.point(hit)] = true;
        }
      }
    }
    return kept.build().toArray();
  }

  private static boolean isFree(float[] probe, float[] xyz, NeighborSearch.Hits nearby) {
    for (int hit = 0; hit < nearby.count(); hit++) {
      if (Points.distanceSquared(probe, 0, xyz, nearby.point(hit)) < REACH * REACH - 0.5f) {
        return false;
      }
    }
    return true;
  }

  /** The direction in which a smooth density of the nearby atoms falls fastest. */
  private static Vec normal(float[] probe, float[] xyz, NeighborSearch.Hits nearby) {
    double[] sum = new double[3];
    for (int hit = 0; hit < nearby.count(); hit++) {
      int atom = nearby.point(hit);
      float weight = 1 - Points.distanceSquared(probe, 0, xyz, atom) / (SMOOTHING * SMOOTHING);
      for (int axis = 0; axis < 3 && weight > 0; axis++) {
        sum[axis] += weight * weight * (probe[axis] - xyz[3 * atom + axis]);
      }
    }
    return Vec.of(sum).unit();
  }
}
