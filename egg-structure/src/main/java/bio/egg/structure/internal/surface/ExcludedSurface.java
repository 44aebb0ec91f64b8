package bio.egg.structure.internal.surface;

import bio.egg.structure.NeighborSearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Dots of about equal area on one molecule's solvent-excluded surface (Connolly 1983), near a
 * second molecule. A dot is buried if the probe that makes it overlaps the second molecule.
 *
 * <p>All is worked out on the sphere of places where the probe touches an atom, of which each
 * neighbour covers a cap. The open part of the sphere makes convex dots, open arcs of the caps'
 * rims make toroidal dots, and open points where two rims cross make concave dots.
 */
final class ExcludedSurface {
  static final float PROBE = 1.7f;
  static final float LONGEST_REACH = Radii.LAWRENCE_COLMAN.largest() + PROBE;
  private static final float DOTS_PER_AREA = 15;
  private static final float SPACING = (float) Math.sqrt(1 / DOTS_PER_AREA);

  /** Only atoms this close to the second molecule get dots. */
  static final float SEPARATION = 8;

  private static final Map<Integer, SpherePoints> POINTS = new ConcurrentHashMap<>();
  private static final float TURN = (float) (2 * Math.PI);

  /** Dots are placed to a 2048th of a turn, or 0.005 A. */
  private static final int ANGLES = 2048;

  private static final float[] SINES = new float[ANGLES];

  static {
    for (int i = 0; i < ANGLES; i++) {
      SINES[i] = (float) Math.sin(i * 2 * Math.PI / ANGLES);
    }
  }

  /** A probe at rest on three atoms, with the unit vectors from it to them. */
  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
  private record Probe(float x, float y, float z, float[] toAtoms, boolean buried) {}

  final Dots buried = new Dots();
  final Dots exposed = new Dots();

  private final float[] xyz;
  private final float[] reach;
  private final int start;
  private final int end;
  private final NeighborSearch search;
  private final boolean[] dotted;
  private final List<Probe> probes = new ArrayList<>();

  private final NeighborSearch.Hits hits = new NeighborSearch.Hits();
  private final Caps unsorted = new Caps();
  private final Caps own = new Caps();
  private final Caps foreign = new Caps();
  private long[] order = new long[0];
  private float[] sines = new float[0];
  private final Arcs arcs = new Arcs();

  /** The axis of the rim in hand, and two unit vectors across it. */
  private final float[] rim = new float[9];

  private int atom;

  /**
   * Covers the atoms from {@code start} up to {@code end}; all others are the second molecule.
   *
   * @param reach each atom's radius plus the probe's
   * @param search all atoms
   * @param dotted which atoms are within {@link #SEPARATION} of the molecule that is not theirs
   */
  ExcludedSurface(
      float[] xyz, float[] reach, NeighborSearch search, boolean[] dotted, int start, int end) {
    this.xyz = xyz;
    this.reach = reach;
    this.search = search;
    this.dotted = dotted;
    this.start = start;
    this.end = end;
    for (atom = start; atom < end; atom++) {
      if (dotted[atom] && collectCaps()) {
        addConvex();
        for (int cap = 0; cap < own.count; cap++) {
          if (comesLater(cap)) {
            followRim(cap);
          }
        }
      }
    }
    addConcave();
  }

  private static SpherePoints pointsFor(float radius) {
    // In steps of 32, so that a few tables serve all radii.
    int count = 32 * Math.round(2 * TURN * radius * radius * DOTS_PER_AREA / 32);
    return POINTS.computeIfAbsent(count, SpherePoints::spiral);
  }

  /**
   * Whether the atom in hand, and not the one that made a cap, makes the patches that they share.
   */
  private boolean comesLater(int cap) {
    return own.source[cap] > atom || !dotted[own.source[cap]];
  }

  /** Finds the caps on the atom in hand, and tells whether any of it may be open. */
  private boolean collectCaps() {
    unsorted.clear();
    foreign.clear();
    float x = xyz[3 * atom];
    float y = xyz[3 * atom + 1];
    float z = xyz[3 * atom + 2];
    int count = search.find(x, y, z, reach[atom] + LONGEST_REACH, hits);
    for (int hit = 0; hit < count; hit++) {
      int other = hits.point(hit);
      if (other != atom) {
        Caps caps = other >= start && other < end ? unsorted : foreign;
        caps.addSphere(
            xyz[3 * other] - x,
            xyz[3 * other + 1] - y,
            xyz[3 * other + 2] - z,
            reach[atom],
            reach[other],
            other);
      }
    }
    keepOutermostCaps();
    return !unsorted.coversAll;
  }

  /**
   * Orders the caps from the largest, which ends searches early, and drops those inside another.
   */
  private void keepOutermostCaps() {
    int count = unsorted.count;
    if (order.length < count) {
      order = new long[2 * count];
      sines = new float[2 * count];
    }
    for (int cap = 0; cap < count; cap++) {
      order[cap] = (long) Float.floatToRawIntBits(unsorted.cos[cap] + 1) << 32 | cap;
    }
    Arrays.sort(order, 0, count);
    own.clear();
    for (int i = 0; i < count; i++) {
      int cap = (int) order[i];
      float cos = unsorted.cos[cap];
      float sin = (float) Math.sqrt(1 - cos * cos);
      int larger = 0;
      while (larger < own.count
          && own.x[larger] * unsorted.x[cap]
                  + own.y[larger] * unsorted.y[cap]
                  + own.z[larger] * unsorted.z[cap]
              < own.cos[larger] * cos + sines[larger] * sin) {
        larger++;
      }
      if (larger == own.count) {
        sines[own.count] = sin;
        own.add(unsorted, cap);
      }
    }
  }

  private void addConvex() {
    float radius = reach[atom] - PROBE;
    SpherePoints points = pointsFor(radius);
    long[] open = points.mask();
    if (!points.removeCovered(own, open)) {
      return;
    }
    long[] free = open.clone();
    points.removeCovered(foreign, free);
    for (int word = 0; word < open.length; word++) {
      for (long rest = open[word]; rest != 0; rest &= rest - 1) {
        int point = 64 * word + Long.numberOfTrailingZeros(rest);
        float ux = points.x[point];
        float uy = points.y[point];
        float uz = points.z[point];
        Dots dots = (free[word] & Long.lowestOneBit(rest)) == 0 ? buried : exposed;
        dots.add(
            xyz[3 * atom] + radius * ux,
            xyz[3 * atom + 1] + radius * uy,
            xyz[3 * atom + 2] + radius * uz,
            ux,
            uy,
            uz);
      }
    }
  }

  /** Finds the open arcs of a cap's rim, and the probes at their ends. */
  private void followRim(int cap) {
    rim[0] = own.x[cap];
    rim[1] = own.y[cap];
    rim[2] = own.z[cap];
    boolean nearX = Math.abs(rim[0]) > 0.7f;
    rim[6] = nearX ? 0 : 1;
    rim[7] = nearX ? 1 : 0;
    rim[8] = 0;
    Vectors.unitCross(rim, 6, 0, 3);
    Vectors.unitCross(rim, 0, 3, 6);
    arcs.reset();
    for (int other = 0; other < own.count; other++) {
      if (other != cap
          && !arcs.remove(
              sines[cap] * along(other, 3),
              sines[cap] * along(other, 6),
              own.cos[other] - own.cos[cap] * along(other, 0),
              other)) {
        return;
      }
    }
    for (int end = 0; end < arcs.endCount(); end++) {
      if (end % 2 == 0) {
        addToroidal(cap, arcs.angle(end), arcs.angle(end + 1));
      }
      int other = arcs.cut(end);
      if (other != Arcs.UNCUT && own.source[other] > own.source[cap] && comesLater(other)) {
        float cos = (float) Math.cos(arcs.angle(end));
        float sin = (float) Math.sin(arcs.angle(end));
        addProbe(
            onRim(cap, cos, sin, 0),
            onRim(cap, cos, sin, 1),
            onRim(cap, cos, sin, 2),
            own.source[cap],
            own.source[other]);
      }
    }
  }

  private float along(int cap, int rimVector) {
    return own.x[cap] * rim[rimVector]
        + own.y[cap] * rim[rimVector + 1]
        + own.z[cap] * rim[rimVector + 2];
  }

  /** One coordinate of the direction to a point on the rim in hand. */
  private float onRim(int cap, float cos, float sin, int axis) {
    return own.cos[cap] * rim[axis] + sines[cap] * (cos * rim[3 + axis] + sin * rim[6 + axis]);
  }

  /** Adds the saddle that the probe sweeps between two angles, in rows around the axis. */
  private void addToroidal(int cap, float from, float to) {
    float radius = reach[atom];
    float orbit = radius * sines[cap];
    // A row's tilt is the angle of its normals out of the orbit's plane, towards the other atom.
    double firstTilt = Math.asin(own.cos[cap]);
    double lastTilt = -Math.acos(Math.min(1, orbit / reach[own.source[cap]]));
    int rows = Math.max(1, (int) Math.round((firstTilt - lastTilt) * PROBE / SPACING));
    float tiltStep = (float) (lastTilt - firstTilt) / rows;
    for (int row = 0; row < rows; row++) {
      float tilt = (float) firstTilt + (row + 0.5f) * tiltStep + TURN;
      float outward = sine(tilt + TURN / 4);
      float axial = sine(tilt);
      float dotsPerRadian = (orbit - PROBE * outward) * PROBE * Math.abs(tiltStep) * DOTS_PER_AREA;
      if (dotsPerRadian <= 0) {
        continue;
      }
      // Rows start at staggered phases, so that short arcs get their share of dots on average.
      float phase = (0.618034f * row + 100 * sines[cap]) % 1;
      for (float angle = from + phase / dotsPerRadian; angle < to; angle += 1 / dotsPerRadian) {
        addToroidalDot(cap, sine(angle + TURN / 4), sine(angle), outward, axial);
      }
    }
  }

  private void addToroidalDot(int cap, float cos, float sin, float outward, float axial) {
    float ux = onRim(cap, cos, sin, 0);
    float uy = onRim(cap, cos, sin, 1);
    float uz = onRim(cap, cos, sin, 2);
    float nx = axial * rim[0] + outward * (cos * rim[3] + sin * rim[6]);
    float ny = axial * rim[1] + outward * (cos * rim[4] + sin * rim[7]);
    float nz = axial * rim[2] + outward * (cos * rim[5] + sin * rim[8]);
    Dots dots = foreign.anyContains(ux, uy, uz) ? buried : exposed;
    dots.add(
        xyz[3 * atom] + reach[atom] * ux - PROBE * nx,
        xyz[3 * atom + 1] + reach[atom] * uy - PROBE * ny,
        xyz[3 * atom + 2] + reach[atom] * uz - PROBE * nz,
        nx,
        ny,
        nz);
  }

  private static float sine(float positiveAngle) {
    return SINES[(int) (positiveAngle * (ANGLES / TURN) + 0.5f) & (ANGLES - 1)];
  }

  private void addProbe(float ux, float uy, float uz, int second, int third) {
    float x = xyz[3 * atom] + reach[atom] * ux;
    float y = xyz[3 * atom + 1] + reach[atom] * uy;
    float z = xyz[3 * atom + 2] + reach[atom] * uz;
    float[] toAtoms = {
      -ux,
      -uy,
      -uz,
      xyz[3 * second] - x,
      xyz[3 * second + 1] - y,
      xyz[3 * second + 2] - z,
      xyz[3 * third] - x,
      xyz[3 * third + 1] - y,
      xyz[3 * third + 2] - z,
      0,
      0,
      0
    };
    probes.add(new Probe(x, y, z, toAtoms, foreign.anyContains(ux, uy, uz)));
  }

  /**
   * Adds each resting probe's triangle between its three contacts, less what is in other probes.
   */
  private void addConcave() {
    float[] centres = new float[3 * probes.size()];
    for (int i = 0; i < probes.size(); i++) {
      centres[3 * i] = probes.get(i).x();
      centres[3 * i + 1] = probes.get(i).y();
      centres[3 * i + 2] = probes.get(i).z();
    }
    NeighborSearch nearby = NeighborSearch.of(centres, 2 * PROBE);
    SpherePoints points = pointsFor(PROBE);
    long[] open = points.mask();
    for (Probe probe : probes) {
      if (!coverOutsideTriangle(probe.toAtoms())) {
        continue;
      }
      int count = nearby.find(probe.x(), probe.y(), probe.z(), hits);
      for (int hit = 0; hit < count; hit++) {
        Probe other = probes.get(hits.point(hit));
        if (hits.distanceSquared(hit) > 1e-4f) {
          own.addSphere(
              other.x() - probe.x(),
              other.y() - probe.y(),
              other.z() - probe.z(),
              PROBE,
              PROBE,
              -1);
        }
      }
      points.fill(open);
      points.removeCovered(own, open);
      addConcaveDots(probe, points, open);
    }
  }

  private void addConcaveDots(Probe probe, SpherePoints points, long[] open) {
    Dots dots = probe.buried() ? buried : exposed;
    for (int word = 0; word < open.length; word++) {
      for (long rest = open[word]; rest != 0; rest &= rest - 1) {
        int point = 64 * word + Long.numberOfTrailingZeros(rest);
        float ux = points.x[point];
        float uy = points.y[point];
        float uz = points.z[point];
        dots.add(
            probe.x() + PROBE * ux, probe.y() + PROBE * uy, probe.z() + PROBE * uz, -ux, -uy, -uz);
      }
    }
  }

  /** Sets the caps to the three hemispheres outside a triangle, unless it has no area. */
  private boolean coverOutsideTriangle(float[] corners) {
    own.clear();
    for (int edge = 0; edge < 9; edge += 3) {
      if (!Vectors.unitCross(corners, edge, (edge + 3) % 9, 9)) {
        return false;
      }
      float away = Vectors.dot(corners, 9, (edge + 6) % 9) > 0 ? -1 : 1;
      own.add(away * corners[9], away * corners[10], away * corners[11], 0, -1);
    }
    return true;
  }
}
