package bio.egg.structure;

import java.util.Arrays;

/**
 * Finds points near each other, by a cell list. Immutable, so threads may share it.
 *
 * <p>Memory is linear in the points however far apart they lie: a grid that would be too large
 * wraps around, and the distance test tells apart the points that then share a cell.
 */
public final class NeighborSearch {
  /** Receives a pair of points, {@code first < second}. */
  @FunctionalInterface
  public interface PairVisitor {
    /** Called once for each pair. */
    void visit(int first, int second, float distanceSquared);
  }

  /** The result of a query. One thread can reuse it for any number of queries. */
  public static final class Hits {
    private int[] points = new int[256];
    private float[] distancesSquared = new float[256];
    private int count;

    /** An empty result. */
    public Hits() {}

    /** The number of points found. */
    public int count() {
      return count;
    }

    /** The index of one of them. */
    public int point(int hit) {
      return points[hit];
    }

    /** Its squared distance from the place asked about. */
    public float distanceSquared(int hit) {
      return distancesSquared[hit];
    }

    private void reserve(int more) {
      if (count + more > points.length) {
        points = Arrays.copyOf(points, 2 * (count + more));
        distancesSquared = Arrays.copyOf(distancesSquared, points.length);
      }
    }
  }

  private static final int CELLS_PER_POINT = 16;

  /** Widens the range of cells searched, so that rounding cannot hide a point at the cutoff. */
  private static final double MARGIN = 1.00001;

  private final float cutoff;
  private final double cellsPerAngstrom;
  private final double[] origin = new double[3];

  /** Cells along each axis that the points span, and that the grid has. */
  private final int[] span = new int[3];

  private final int[] size = new int[3];
  private final int[] cellStart;

  /** The points in the order of their cells, x being the fastest axis. */
  private final int[] order;

  private final float[] xs;
  private final float[] ys;
  private final float[] zs;

  private NeighborSearch(float[] xyz, float cutoff) {
    if (!(cutoff >= 0.01f && cutoff < Float.POSITIVE_INFINITY) || xyz.length % 3 != 0) {
      throw new IllegalArgumentException("need triples of coordinates and a cutoff from 0.01");
    }
    int count = xyz.length / 3;
    this.cutoff = cutoff;
    cellsPerAngstrom = 1 / (cutoff * MARGIN);
    layOutGrid(xyz);
    cellStart = new int[size[0] * size[1] * size[2] + 1];
    int[] cells = new int[count];
    for (int i = 0; i < count; i++) {
      int row = wrap(cell(xyz[3 * i + 2], 2), 2) * size[1] + wrap(cell(xyz[3 * i + 1], 1), 1);
      cells[i] = row * size[0] + wrap(cell(xyz[3 * i], 0), 0);
      cellStart[cells[i]]++;
    }
    for (int cell = 1; cell < cellStart.length; cell++) {
      cellStart[cell] += cellStart[cell - 1];
    }
    order = new int[count];
    xs = new float[count];
    ys = new float[count];
    zs = new float[count];
    for (int i = count - 1; i >= 0; i--) {
      int place = --cellStart[cells[i]];
      order[place] = i;
      xs[place] = xyz[3 * i];
      ys[place] = xyz[3 * i + 1];
      zs[place] = xyz[3 * i + 2];
    }
  }

  /** Indexes points packed as x, y, z, x, y, z... for neighbours at most {@code cutoff} away. */
  public static NeighborSearch of(float[] xyz, double cutoff) {
    return new NeighborSearch(xyz, (float) cutoff);
  }

  /** Indexes a structure's atoms. */
  public static NeighborSearch of(Structure structure, double cutoff) {
    return of(structure.coordinates(), cutoff);
  }

  /** Visits each pair of points at most the cutoff apart, once, in a repeatable order. */
  public void forEachPair(PairVisitor visitor) {
    forEachPair(0, 1, visitor);
  }

  /** Visits one of several parts of the pairs. In turn, the parts give them all, in that order. */
  public void forEachPair(int part, int parts, PairVisitor visitor) {
    Hits hits = new Hits();
    int end = (int) (order.length * (part + 1L) / parts);
    for (int place = (int) ((long) order.length * part / parts); place < end; place++) {
      collect(xs[place], ys[place], zs[place], cutoff, place + 1, hits);
      int point = order[place];
      for (int hit = 0; hit < hits.count; hit++) {
        int other = hits.points[hit];
        visitor.visit(Math.min(point, other), Math.max(point, other), hits.distancesSquared[hit]);
      }
    }
  }

  /** Fills {@code hits} with the points at most the cutoff from a place, and counts them. */
  public int find(float x, float y, float z, Hits hits) {
    return find(x, y, z, cutoff, hits);
  }

  /** As {@link #find(float, float, float, Hits)}, for any radius. */
  public int find(float x, float y, float z, float radius, Hits hits) {
    collect(x, y, z, radius, 0, hits);
    return hits.count;
  }

  private void layOutGrid(float[] xyz) {
    for (int axis = 0; axis < 3; axis++) {
      float low = xyz.length == 0 ? 0 : xyz[axis];
      float high = low;
      for (int i = axis; i < xyz.length; i += 3) {
        low = Math.min(low, xyz[i]);
        high = Math.max(high, xyz[i]);
      }
      if (!((high - low) * cellsPerAngstrom < 1e9)) {
        throw new IllegalArgumentException("coordinates run from " + low + " to " + high);
      }
      origin[axis] = low;
      span[axis] = cell(high, axis) + 1;
      size[axis] = span[axis];
    }
    double allowed = 4096 + CELLS_PER_POINT * (xyz.length / 3.0);
    while ((double) size[0] * size[1] * size[2] > allowed) {
      int longest = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
      size[longest] = (size[longest] + 1) / 2;
    }
  }

  /** The unwrapped cell of a coordinate; negative before the first. */
  private int cell(double coordinate, int axis) {
    return (int) ((coordinate - origin[axis]) * cellsPerAngstrom + 1) - 1;
  }

  private int wrap(int cell, int axis) {
    return cell < size[axis] ? cell : cell % size[axis];
  }

  private int firstCell(double coordinate, int axis) {
    return cell(Math.max(coordinate, origin[axis]), axis);
  }

  /** The last cell to search, stopping before a wrapped axis comes round to the first again. */
  private int lastCell(double coordinate, int axis, int first) {
    int last = coordinate < origin[axis] ? -1 : Math.min(cell(coordinate, axis), span[axis] - 1);
    return last - first < size[axis] ? last : first + size[axis] - 1;
  }

  /** Collects the points near a place, from position {@code from} of the cell order on. */
  private void collect(float x, float y, float z, float radius, int from, Hits hits) {
    hits.count = 0;
    double reach = radius * MARGIN;
    int x0 = firstCell(x - reach, 0);
    int y0 = firstCell(y - reach, 1);
    int z0 = firstCell(z - reach, 2);
    int columns = lastCell(x + reach, 0, x0) - x0 + 1;
    int y1 = lastCell(y + reach, 1, y0);
    int z1 = lastCell(z + reach, 2, z0);
    if (columns <= 0) {
      return;
    }
    int first = wrap(x0, 0);
    int end = Math.min(first + columns, size[0]);
    int wrapped = first + columns - end;
    float limit = radius * radius;
    for (int cz = z0; cz <= z1; cz++) {
      for (int cy = y0; cy <= y1; cy++) {
        int row = (wrap(cz, 2) * size[1] + wrap(cy, 1)) * size[0];
        scan(Math.max(from, cellStart[row + first]), cellStart[row + end], x, y, z, limit, hits);
        if (wrapped > 0) {
          scan(Math.max(from, cellStart[row]), cellStart[row + wrapped], x, y, z, limit, hits);
        }
      }
    }
  }

  private void scan(int start, int end, float x, float y, float z, float limit, Hits hits) {
    if (start >= end) {
      return;
    }
    hits.reserve(end - start);
    int[] points = hits.points;
    float[] distances = hits.distancesSquared;
    int count = hits.count;
    // Always store, and advance by a sign bit: a branch here would be mispredicted all the time.
    for (int place = start; place < end; place++) {
      float dx = xs[place] - x;
      float dy = ys[place] - y;
      float dz = zs[place] - z;
      float squared = dx * dx + dy * dy + dz * dz;
      points[count] = order[place];
      distances[count] = squared;
      count += ~Float.floatToRawIntBits(limit - squared) >>> 31;
    }
    hits.count = count;
  }
}
