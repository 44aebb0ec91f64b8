package bio.egg.structure.decoy;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.internal.math.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds patches of two surfaces that fit each other, by geometric hashing of pairs of oriented
 * points (after Drost et al. 2010).
 *
 * <p>Laying a point of the ligand on a point of the receptor, with opposed normals, leaves one
 * angle free. A neighbour's distance, height and tilt do not depend on that angle, so they serve as
 * a key. Each neighbour on the ligand looks up the receptor's pairs with its key, and each of those
 * gives a vote to one receptor point and one angle.
 */
final class PoseVoting {
  private static final float PATCH_RADIUS = 14;
  private static final float LEAST_DISTANCE = 3.5f;
  private static final float RADIAL_STEP = 2;
  private static final float HEIGHT_STEP = 2;
  private static final int TILTS = 4;
  private static final int RADII = (int) (PATCH_RADIUS / RADIAL_STEP) + 1;
  private static final int HEIGHTS = (int) (2 * PATCH_RADIUS / HEIGHT_STEP) + 2;
  private static final int KEYS = RADII * HEIGHTS * TILTS * TILTS;

  /** A power of two, so that angles wrap by masking. */
  private static final int ANGLES = 32;

  /** A surface point with axes: two along the surface, and the normal or its opposite. */
  private static final class Frame {
    final Vec origin;
    final Vec normal;
    final Vec first;
    final Vec second;
    final int sign;

    Frame(SurfacePoints surface, int point, int sign) {
      this.sign = sign;
      origin = Vec.at(surface.points, point);
      normal = Vec.at(surface.patchNormals, point).times(sign);
      first = Geometry.perpendicular(normal);
      second = normal.cross(first);
    }

    /** A neighbour's key times ANGLES plus its bearing, or -1 if it is of no use. */
    int describe(SurfacePoints surface, int other) {
      double x = surface.points[3 * other] - origin.x();
      double y = surface.points[3 * other + 1] - origin.y();
      double z = surface.points[3 * other + 2] - origin.z();
      double u = x * first.x() + y * first.y() + z * first.z();
      double v = x * second.x() + y * second.y() + z * second.z();
      double radius = Math.sqrt(u * u + v * v);
      if (radius < LEAST_DISTANCE || along(surface, other, normal) < -0.1) {
        return -1;
      }
      double height = x * normal.x() + y * normal.y() + z * normal.z();
      double tiltU = along(surface, other, first);
      double tiltV = along(surface, other, second);
      int key = HEIGHTS * (int) (radius / RADIAL_STEP);
      key += (int) ((height + PATCH_RADIUS) / HEIGHT_STEP);
      key = key * TILTS + tiltBin((tiltU * u + tiltV * v) / radius);
      key = key * TILTS + tiltBin((tiltV * u - tiltU * v) / radius);
      return key * ANGLES + bearing(u, v);
    }

    /** The origin and a point along each of two axes, turned about the normal. */
    float[] corners(double angle) {
      Vec turned = origin.plus(first.times(10 * Math.cos(angle)));
      float[] corners = new float[9];
      origin.store(corners, 0);
      origin.plus(normal.times(10)).store(corners, 1);
      turned.plus(second.times(10 * Math.sin(angle))).store(corners, 2);
      return corners;
    }

    private double along(SurfacePoints surface, int point, Vec axis) {
      float[] n = surface.normals;
      return sign
          * (n[3 * point] * axis.x() + n[3 * point + 1] * axis.y() + n[3 * point + 2] * axis.z());
    }

    private static int tiltBin(double component) {
      return (int) ((component + 1.001) * TILTS / 2.003);
    }

    /** The angle's bin, by an arctangent that is good to a quarter of a degree. */
    private static int bearing(double u, double v) {
      double ratio = (Math.abs(v) - Math.abs(u)) / (Math.abs(v) + Math.abs(u));
      double angle = Math.PI / 4 + ratio * (Math.PI / 4 + 0.273 * (1 - Math.abs(ratio)));
      angle = u < 0 ? Math.PI - angle : angle;
      return (int) ((v < 0 ? 2 * Math.PI - angle : angle) * ANGLES / (2 * Math.PI)) & (ANGLES - 1);
    }
  }

  private final SurfacePoints receptor;

  /** The receptor's pairs, sorted by key: its first point times ANGLES, plus the bearing. */
  private final int[] entries;

  private final int[] keyStart = new int[KEYS + 1];

  PoseVoting(SurfacePoints receptor) {
    this.receptor = receptor;
    NeighborSearch search = NeighborSearch.of(receptor.points, PATCH_RADIUS);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int[][] patches = new int[receptor.count()][];
    for (int point = 0; point < patches.length; point++) {
      patches[point] = patch(new Frame(receptor, point, 1), receptor, search, hits);
      for (int code : patches[point]) {
        keyStart[code / ANGLES]++;
      }
    }
    for (int key = 1; key <= KEYS; key++) {
      keyStart[key] += keyStart[key - 1];
    }
    entries = new int[keyStart[KEYS]];
    for (int point = patches.length - 1; point >= 0; point--) {
      for (int code : patches[point]) {
        entries[--keyStart[code / ANGLES]] = point * ANGLES + code % ANGLES;
      }
    }
  }

  /** For each chosen point of the ligand, the poses that got the most votes. */
  List<RigidMotion> poses(SurfacePoints ligand, int[] anchors, int posesPerAnchor) {
    NeighborSearch search = NeighborSearch.of(ligand.points, PATCH_RADIUS);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    byte[] votes = new byte[receptor.count() * ANGLES];
    long[] peaks = new long[receptor.count()];
    List<RigidMotion> poses = new ArrayList<>();
    for (int anchor : anchors) {
      Frame frame = new Frame(ligand, anchor, -1);
      Arrays.fill(votes, (byte) 0);
      for (int code : patch(frame, ligand, search, hits)) {
        vote(code, votes);
      }
      for (int point = 0; point < peaks.length; point++) {
        peaks[point] = peak(votes, point);
      }
      float[] from = frame.corners(0);
      for (long peak : highest(peaks, posesPerAnchor)) {
        double angle = ((int) peak % ANGLES) * 2 * Math.PI / ANGLES;
        poses.add(
            RigidMotion.fit(from, new Frame(receptor, (int) peak / ANGLES, 1).corners(angle)));
      }
    }
    return poses;
  }

  private void vote(int code, byte[] votes) {
    int bearing = code % ANGLES;
    for (int i = keyStart[code / ANGLES], end = keyStart[code / ANGLES + 1]; i < end; i++) {
      int entry = entries[i];
      votes[(entry & -ANGLES) | ((entry - bearing) & (ANGLES - 1))]++;
    }
  }

  /** A receptor point's best angle, smoothed over three bins, with the votes in the high half. */
  private static long peak(byte[] votes, int point) {
    int base = point * ANGLES;
    int best = 0;
    int before = votes[base + ANGLES - 1] & 0xff;
    int here = votes[base] & 0xff;
    for (int angle = 0; angle < ANGLES; angle++) {
      int after = votes[base + ((angle + 1) & (ANGLES - 1))] & 0xff;
      best = Math.max(best, (before + 2 * here + after) * ANGLES + angle);
      before = here;
      here = after;
    }
    return (long) (best / ANGLES) << 32 | (base + best % ANGLES);
  }

  /** The peaks with the most votes, found by counting instead of sorting. */
  private static long[] highest(long[] peaks, int wanted) {
    int[] histogram = new int[4 * 0xff + 1];
    for (long peak : peaks) {
      histogram[(int) (peak >>> 32)]++;
    }
    int least = histogram.length;
    for (int found = 0; found < wanted && least > 1; ) {
      found += histogram[--least];
    }
    long threshold = (long) least << 32;
    long[] chosen = Arrays.stream(peaks).filter(peak -> peak >= threshold).sorted().toArray();
    return Arrays.copyOfRange(chosen, Math.max(0, chosen.length - wanted), chosen.length);
  }

  private static int[] patch(
      Frame frame, SurfacePoints surface, NeighborSearch search, NeighborSearch.Hits hits) {
    search.find((float) frame.origin.x(), (float) frame.origin.y(), (float) frame.origin.z(), hits);
    int[] codes = new int[hits.count()];
    int count = 0;
    for (int hit = 0; hit < codes.length; hit++) {
      codes[count] = frame.describe(surface, hits.point(hit));
      count += codes[count] >= 0 ? 1 : 0;
    }
    return Arrays.copyOf(codes, count);
  }
}
