package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Element;
import bio.egg.structure.Structure;
import java.util.Arrays;

/**
 * The faces that atoms of different chains share in a radical Voronoi tessellation, each cut off
 * where a water molecule fits (Olechnovic and Grudinin 2025). Unlike a count of pairs within a
 * distance, they leave out a pair that a third atom stands between.
 */
final class ContactFaces {
  private static final float PROBE = 1.4f;

  /** A face starts as a square, and each cut adds one corner at most. */
  private static final int FIRST_CORNERS = 4;

  /** Receives a face. */
  @FunctionalInterface
  interface Visitor {
    /** The gap is that between the atoms' surfaces, in angstroms; negative where they overlap. */
    void visit(int first, int second, float area, float gap);
  }

  private final Structure structure;
  private final Pairs pairs;
  private final float[] reach;

  // The neighbours of one atom: their offsets, and the values of offset . point on their planes.
  private int count;
  private float[] xs = new float[0];
  private float[] ys = xs;
  private float[] zs = xs;
  private float[] levels = xs;

  // The polygon that is being cut, and room for the next.
  private float[] corners = xs;
  private float[] spare = xs;

  private ContactFaces(Structure structure, Pairs pairs) {
    this.structure = structure;
    this.pairs = pairs;
    reach = new float[structure.atomCount()];
    for (int atom = 0; atom < reach.length; atom++) {
      Element element = structure.element(atom);
      // No two reaches may add up to more than the pairs' cutoff.
      reach[atom] = PROBE + (element == Element.O ? 1.45f : element == Element.N ? 1.6f : 1.8f);
    }
  }

  /** Visits each face once. */
  static void forEach(Structure structure, Pairs pairs, Visitor visitor) {
    new ContactFaces(structure, pairs).visit(visitor);
  }

  private boolean areInReach(int pair) {
    return pairs.distance[pair] < reach[pairs.first[pair]] + reach[pairs.second[pair]];
  }

  private void visit(Visitor visitor) {
    int atoms = reach.length;
    boolean[] facing = new boolean[atoms];
    for (int p = 0; p < pairs.count; p++) {
      if (structure.chainOfAtom(pairs.first[p]) != structure.chainOfAtom(pairs.second[p])) {
        facing[pairs.first[p]] |= areInReach(p);
      }
    }
    int[] start = new int[atoms + 1];
    for (int p = 0; p < pairs.count; p++) {
      start[pairs.first[p]] += facing[pairs.first[p]] ? 1 : 0;
      start[pairs.second[p]] += facing[pairs.second[p]] ? 1 : 0;
    }
    for (int atom = 0; atom < atoms; atom++) {
      start[atom + 1] += start[atom];
    }
    int[] neighbours = new int[start[atoms]];
    for (int p = 0; p < pairs.count; p++) {
      if (facing[pairs.first[p]]) {
        neighbours[--start[pairs.first[p]]] = pairs.second[p];
      }
      if (facing[pairs.second[p]]) {
        neighbours[--start[pairs.second[p]]] = pairs.first[p];
      }
    }
    for (int atom = 0; atom < atoms; atom++) {
      if (facing[atom]) {
        visitFacesOf(atom, Arrays.copyOfRange(neighbours, start[atom], start[atom + 1]), visitor);
      }
    }
  }

  private void visitFacesOf(int atom, int[] neighbours, Visitor visitor) {
    int most = neighbours.length + AminoAcid.MAX_ATOMS;
    if (xs.length < most) {
      xs = new float[2 * most];
      ys = new float[2 * most];
      zs = new float[2 * most];
      levels = new float[2 * most];
      corners = new float[4 * (most + FIRST_CORNERS)];
      spare = new float[corners.length];
    }
    count = 0;
    int residue = structure.residueOf(atom);
    for (int other = structure.atomStart(residue); other < structure.atomEnd(residue); other++) {
      if (other != atom && !structure.isTerminalOxygen(other)) {
        add(atom, other);
      }
    }
    int own = count;
    for (int other : neighbours) {
      add(atom, other);
    }
    for (int n = 0; n < neighbours.length; n++) {
      int other = neighbours[n];
      if (other > atom && structure.chainOfAtom(other) != structure.chainOfAtom(atom)) {
        float area = area(own + n, reach[atom]);
        if (area > 0) {
          float distance = (float) Math.sqrt(structure.distanceSquared(atom, other));
          visitor.visit(atom, other, area, distance - reach[atom] - reach[other] + 2 * PROBE);
        }
      }
    }
  }

  private void add(int atom, int other) {
    xs[count] = structure.x(other) - structure.x(atom);
    ys[count] = structure.y(other) - structure.y(atom);
    zs[count] = structure.z(other) - structure.z(atom);
    float squared = structure.distanceSquared(atom, other);
    levels[count++] = (squared + reach[atom] * reach[atom] - reach[other] * reach[other]) / 2;
  }

  /** Cuts a square about the disc that two spheres share by every other neighbour's plane. */
  private float area(int partner, float radius) {
    float squared =
        xs[partner] * xs[partner] + ys[partner] * ys[partner] + zs[partner] * zs[partner];
    float length = (float) Math.sqrt(squared);
    float height = levels[partner] / length;
    float disc = radius * radius - height * height;
    if (!(disc > 0)) {
      return 0;
    }
    float nx = xs[partner] / length;
    float ny = ys[partner] / length;
    float nz = zs[partner] / length;
    // Two axes in the plane (Duff et al. 2017).
    float sign = nz < 0 ? -1 : 1;
    float a = -1 / (sign + nz);
    float b = nx * ny * a;
    float ux = 1 + sign * nx * nx * a;
    float uy = sign * b;
    float uz = -sign * nx;
    float vy = sign + ny * ny * a;
    // Most pairs have a third atom squarely between them, which is much cheaper to see than to cut.
    for (int k = 0; k < count; k++) {
      float along = xs[k] * nx + ys[k] * ny + zs[k] * nz;
      float room = levels[k] - height * along;
      if (room < 0
          && k != partner
          && room * room > disc * (xs[k] * xs[k] + ys[k] * ys[k] + zs[k] * zs[k] - along * along)) {
        return 0;
      }
    }
    float half = (float) Math.sqrt(disc);
    for (int corner = 0; corner < FIRST_CORNERS; corner++) {
      corners[2 * corner] = corner == 0 || corner == 3 ? -half : half;
      corners[2 * corner + 1] = corner < 2 ? -half : half;
    }
    int size = FIRST_CORNERS;
    for (int k = 0; k < count && size > 0; k++) {
      float room = levels[k] - height * (xs[k] * nx + ys[k] * ny + zs[k] * nz);
      float u = xs[k] * ux + ys[k] * uy + zs[k] * uz;
      float v = xs[k] * b + ys[k] * vy - zs[k] * ny;
      if (k != partner && (room < 0 || room * room < disc * (u * u + v * v))) {
        size = cut(size, u, v, room);
      }
    }
    double area = 0;
    for (int corner = 0, last = size - 1; corner < size; last = corner++) {
      area +=
          wedge(
              corners[2 * last],
              corners[2 * last + 1],
              corners[2 * corner],
              corners[2 * corner + 1],
              disc);
    }
    return (float) area;
  }

  /** Keeps the part where u x + v y is at most {@code room}, and returns its number of corners. */
  private int cut(int size, float u, float v, float room) {
    float[] from = corners;
    float[] to = spare;
    int kept = 0;
    float lastX = from[2 * size - 2];
    float lastY = from[2 * size - 1];
    float lastOver = u * lastX + v * lastY - room;
    for (int corner = 0; corner < size; corner++) {
      float x = from[2 * corner];
      float y = from[2 * corner + 1];
      float over = u * x + v * y - room;
      if ((over > 0) != (lastOver > 0)) {
        float share = lastOver / (lastOver - over);
        to[kept++] = lastX + share * (x - lastX);
        to[kept++] = lastY + share * (y - lastY);
      }
      if (over <= 0) {
        to[kept++] = x;
        to[kept++] = y;
      }
      lastX = x;
      lastY = y;
      lastOver = over;
    }
    corners = to;
    spare = from;
    return kept / 2;
  }

  /** The signed area that a disc about the origin shares with the triangle from there to a side. */
  private static double wedge(double ax, double ay, double bx, double by, double disc) {
    double dx = bx - ax;
    double dy = by - ay;
    double squared = dx * dx + dy * dy;
    if (squared < 1e-12) {
      return 0;
    }
    double middle = -(ax * dx + ay * dy) / squared;
    double spread = Math.sqrt(Math.max(0, middle * middle + (disc - ax * ax - ay * ay) / squared));
    double enter = Math.min(1, Math.max(0, middle - spread));
    double leave = Math.min(1, Math.max(0, middle + spread));
    // Over a stretch of the side, the cross product of its ends is in proportion to its length.
    double cross = ax * by - ay * bx;
    double angle = 0;
    if (enter > 0) {
      angle += Math.atan2(enter * cross, ax * (ax + enter * dx) + ay * (ay + enter * dy));
    }
    if (leave < 1) {
      angle += Math.atan2((1 - leave) * cross, bx * (ax + leave * dx) + by * (ay + leave * dy));
    }
    return ((leave - enter) * cross + angle * disc) / 2;
  }
}
