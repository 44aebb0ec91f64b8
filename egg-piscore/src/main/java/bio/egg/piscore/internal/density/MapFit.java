package bio.egg.piscore.internal.density;

import bio.egg.piscore.features.Interface;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * How well a model, as it is placed, agrees with a map. For one thread at a time.
 *
 * <p>The model's density is a Gaussian on each atom, weighted by its atomic number, with a sigma of
 * 0.225 times the resolution. A set of atoms is compared with the map on the voxels within 2.5
 * sigma of any of them, or within one voxel if that is more.
 */
public final class MapFit {
  /** At which a Gaussian's transform has fallen to 1/e at the resolution: 1 / (pi sqrt 2). */
  private static final double SIGMA_PER_RESOLUTION = 0.225;

  private static final double ZONE_SIGMAS = 2.5;
  private static final double TAIL_SIGMAS = 4;

  /** Keeps the work for one atom bounded: at this, it spreads over 400,000 voxels. */
  private static final double MAX_RESOLUTION_IN_VOXELS = 40;

  private final Structure structure;
  private final float[] xyz;
  private final double sigma;
  private final double zone;

  /** The part of the map around the model. */
  private final Grid box;

  private final float[] observed;
  private final float[] simulated;
  private final BitSet counted = new BitSet();

  /**
   * Simulates the model's density on the map's grid.
   *
   * @param resolution the map's, in angstroms
   */
  public MapFit(DensityMap map, double resolution, Structure structure) {
    checkResolution(map, resolution);
    this.structure = structure;
    xyz = structure.coordinates();
    sigma = SIGMA_PER_RESOLUTION * resolution;
    zone = Math.max(ZONE_SIGMAS * sigma, Arrays.stream(map.grid.spacing).max().orElseThrow());
    int[] first = new int[3];
    int[] size = new int[3];
    double[] origin = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      int along = axis;
      DoubleSummaryStatistics range =
          IntStream.range(0, structure.atomCount())
              .mapToDouble(atom -> xyz[3 * atom + along])
              .summaryStatistics();
      first[axis] = map.grid.firstFrom(axis, range.getMin() - zone);
      size[axis] = map.grid.firstFrom(axis, range.getMax() + zone) - first[axis];
      origin[axis] = map.grid.position(axis, first[axis]);
    }
    box = new Grid(size, origin, map.grid.spacing);
    observed = new float[box.voxels()];
    for (int z = 0; z < size[2]; z++) {
      for (int y = 0; y < size[1]; y++) {
        System.arraycopy(
            map.values,
            map.grid.index(first[0], first[1] + y, first[2] + z),
            observed,
            box.index(0, y, z),
            size[0]);
      }
    }
    simulated = new float[box.voxels()];
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      spread(atom);
    }
  }

  /** Refuses a resolution that the map's voxels cannot hold, or that is absurdly low for them. */
  public static void checkResolution(DensityMap map, double resolution) {
    DoubleSummaryStatistics spacing = Arrays.stream(map.grid.spacing).summaryStatistics();
    double lowest = MAX_RESOLUTION_IN_VOXELS * spacing.getMin();
    if (!(resolution >= spacing.getMax() && resolution <= lowest)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "for this map's voxels the resolution must be from %.2f to %.1f A, not %s",
              spacing.getMax(),
              lowest,
              resolution));
    }
  }

  /** Whether all of an interface's residues lie in the map. */
  public boolean covers(Interface contact) {
    return contact.residues().stream()
        .map(structure::ca)
        .allMatch(
            atom ->
                box.voxels() > 0
                    && IntStream.range(0, 3)
                        .allMatch(axis -> box.contains(axis, xyz[3 * atom + axis])));
  }

  /**
   * The cross-correlation, about the means, around both sides of an interface. NaN outside the map.
   */
  public double crossCorrelation(Interface contact) {
    Sums sums = new Sums();
    counted.clear();
    for (String name : contact.sides().chains()) {
      int chain = structure.chainIndex(name);
      visitZone(
          structure.chainAtomStart(chain),
          structure.chainAtomEnd(chain),
          voxel -> countOnce(voxel, sums));
    }
    return sums.pearson();
  }

  /** The mean {@link #smoc} of the interface residues that lie in the map, or NaN. */
  public double meanSmoc(Interface contact) {
    return contact.residues().stream()
        .mapToDouble(this::smoc)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** Manders' overlap coefficient around one residue (Joseph et al. 2016). NaN outside the map. */
  public double smoc(int residue) {
    Sums sums = new Sums();
    int start = structure.atomStart(residue);
    int end = structure.atomEnd(residue);
    visitZone(start, end, counted::clear);
    visitZone(start, end, voxel -> countOnce(voxel, sums));
    return sums.manders();
  }

  private void countOnce(int voxel, Sums sums) {
    if (!counted.get(voxel)) {
      counted.set(voxel);
      sums.add(observed[voxel], simulated[voxel]);
    }
  }

  private void visitZone(int startAtom, int endAtom, IntConsumer visitor) {
    for (int at = 3 * startAtom; at < 3 * endAtom; at += 3) {
      for (int z = box.firstFrom(2, xyz[at + 2] - zone),
              zEnd = box.firstFrom(2, xyz[at + 2] + zone);
          z < zEnd;
          z++) {
        for (int y = box.firstFrom(1, xyz[at + 1] - zone),
                yEnd = box.firstFrom(1, xyz[at + 1] + zone);
            y < yEnd;
            y++) {
          double dy = box.position(1, y) - xyz[at + 1];
          double dz = box.position(2, z) - xyz[at + 2];
          double half = Math.sqrt(Math.max(0, zone * zone - dy * dy - dz * dz));
          for (int x = box.firstFrom(0, xyz[at] - half), xEnd = box.firstFrom(0, xyz[at] + half);
              x < xEnd;
              x++) {
            visitor.accept(box.index(x, y, z));
          }
        }
      }
    }
  }

  /** Adds an atom's Gaussian, which is the product of one along each axis. */
  private void spread(int atom) {
    int[] first = new int[3];
    float[][] profiles = new float[3][];
    for (int axis = 0; axis < 3; axis++) {
      double centre = xyz[3 * atom + axis];
      first[axis] = box.firstFrom(axis, centre - TAIL_SIGMAS * sigma);
      profiles[axis] = new float[box.firstFrom(axis, centre + TAIL_SIGMAS * sigma) - first[axis]];
      for (int i = 0; i < profiles[axis].length; i++) {
        double sigmas = (box.position(axis, first[axis] + i) - centre) / sigma;
        profiles[axis][i] = (float) Math.exp(-sigmas * sigmas / 2);
      }
    }
    int electrons =
        switch (structure.element(atom)) {
          case C -> 6;
          case N -> 7;
          case O -> 8;
          case S -> 16;
        };
    for (int z = 0; z < profiles[2].length; z++) {
      for (int y = 0; y < profiles[1].length; y++) {
        float height = electrons * profiles[2][z] * profiles[1][y];
        int row = box.index(first[0], first[1] + y, first[2] + z);
        for (int x = 0; x < profiles[0].length; x++) {
          simulated[row + x] += height * profiles[0][x];
        }
      }
    }
  }

  private static final class Sums {
    private double count;
    private double x;
    private double y;
    private double xx;
    private double xy;
    private double yy;

    void add(double first, double second) {
      count++;
      x += first;
      y += second;
      xx += first * first;
      xy += first * second;
      yy += second * second;
    }

    double manders() {
      return ratio(xy, xx * yy);
    }

    double pearson() {
      return ratio(xy - x * y / count, (xx - x * x / count) * (yy - y * y / count));
    }

    /** Where the map is blank, as outside a mask, nothing agrees with the model. */
    private double ratio(double product, double squares) {
      return count == 0 ? Double.NaN : squares > 0 ? product / Math.sqrt(squares) : 0;
    }
  }
}
