package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;

/** The energy that an atom would have at each place around a receptor, tabulated on a grid. */
final class EnergyGrid implements RigidMinimizer.Field {
  /** By kind of atom. Hydroxyls borrow the acceptors' table, and thiols the apolar one. */
  private static final int[] TABLE_OF_KIND = {0, 1, 2, 2, 3, 0};

  private static final int[] KIND_OF_TABLE = {0, 1, 2, 4};
  private static final double FINEST_SPACING = 0.9;
  private static final double MOST_CELLS = 8e6;

  /**
   * The highest energy of one atom in the rough score, when a pose is still an angstrom or two off.
   */
  private static final float ROUGH_CAP = 0.3f;

  private final float[] origin = new float[3];
  private final int[] size = new int[3];
  private final float spacing;
  private final float[][] tables = new float[KIND_OF_TABLE.length][];

  /**
   * The polar carbons' energies, capped, in units of 0.02. The lowest bit says that a cell is
   * within range of the receptor.
   */
  private final byte[] rough;

  EnergyGrid(float[] xyz, int[] kinds) {
    double[] extent = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      float low = xyz[axis];
      float high = low;
      for (int i = axis; i < xyz.length; i += 3) {
        low = Math.min(low, xyz[i]);
        high = Math.max(high, xyz[i]);
      }
      origin[axis] = low - PairPotential.RANGE;
      extent[axis] = high - low + 2 * PairPotential.RANGE;
    }
    spacing =
        (float) Math.max(FINEST_SPACING, Math.cbrt(extent[0] * extent[1] * extent[2] / MOST_CELLS));
    for (int axis = 0; axis < 3; axis++) {
      size[axis] = (int) (extent[axis] / spacing) + 3;
    }
    rough = new byte[size[0] * size[1] * size[2]];
    for (int table = 0; table < tables.length; table++) {
      tables[table] = new float[rough.length];
    }
    for (int atom = 0; atom < kinds.length; atom++) {
      spread(xyz, atom, kinds[atom]);
    }
    for (int cell = 0; cell < rough.length; cell++) {
      float energy = tables[3][cell];
      if (energy != 0) {
        float capped = energy > 12 ? 2 * ROUGH_CAP : Math.max(-2, Math.min(ROUGH_CAP, energy));
        rough[cell] = (byte) (Math.round(50 * capped) | 1);
      }
    }
  }

  /** A quick and forgiving score of points after a motion. */
  double roughEnergy(float[] points, RigidMotion motion) {
    int sum = 0;
    for (int i = 0; i < points.length; i += 3) {
      sum += roughAt(points, i, motion);
    }
    return sum / 50.0;
  }

  /** Lists the points that a motion takes within range of the receptor, and counts them. */
  int near(float[] points, RigidMotion motion, int[] found) {
    int count = 0;
    for (int i = 0; i < points.length / 3; i++) {
      found[count] = i;
      count += roughAt(points, 3 * i, motion) & 1;
    }
    return count;
  }

  /** Trilinear interpolation. The index is the atom's kind. */
  @Override
  public float energy(int kind, float x, float y, float z, float[] gradient) {
    float scale = 1 / spacing;
    float u = (x - origin[0]) * scale;
    float v = (y - origin[1]) * scale;
    float w = (z - origin[2]) * scale;
    if (!(u >= 0 && v >= 0 && w >= 0 && u < size[0] - 1 && v < size[1] - 1 && w < size[2] - 1)) {
      gradient[0] = 0;
      gradient[1] = 0;
      gradient[2] = 0;
      return 0;
    }
    int row = size[0];
    int plane = row * size[1];
    int at = ((int) w) * plane + ((int) v) * row + (int) u;
    u -= (int) u;
    v -= (int) v;
    w -= (int) w;
    float[] table = tables[TABLE_OF_KIND[kind]];
    float rise00 = table[at + 1] - table[at];
    float rise10 = table[at + row + 1] - table[at + row];
    float rise01 = table[at + plane + 1] - table[at + plane];
    float rise11 = table[at + plane + row + 1] - table[at + plane + row];
    float e00 = table[at] + u * rise00;
    float e10 = table[at + row] + u * rise10;
    float e01 = table[at + plane] + u * rise01;
    float e11 = table[at + plane + row] + u * rise11;
    float low = mix(e00, e10, v);
    float high = mix(e01, e11, v);
    gradient[0] = scale * mix(mix(rise00, rise10, v), mix(rise01, rise11, v), w);
    gradient[1] = scale * mix(e10 - e00, e11 - e01, w);
    gradient[2] = scale * (high - low);
    return mix(low, high, w);
  }

  private static float mix(float from, float to, float share) {
    return from + share * (to - from);
  }

  private int roughAt(float[] points, int offset, RigidMotion motion) {
    double x = points[offset];
    double y = points[offset + 1];
    double z = points[offset + 2];
    double scale = 1 / spacing;
    int u = (int) ((motion.x(x, y, z) - origin[0]) * scale + 0.5);
    int v = (int) ((motion.y(x, y, z) - origin[1]) * scale + 0.5);
    int w = (int) ((motion.z(x, y, z) - origin[2]) * scale + 0.5);
    // Outside the grid this reads the first corner, which is out of range of every atom.
    int outside = (u | v | w | (size[0] - 1 - u) | (size[1] - 1 - v) | (size[2] - 1 - w)) >> 31;
    return rough[((w * size[1] + v) * size[0] + u) & ~outside];
  }

  private void spread(float[] xyz, int atom, int kind) {
    float x = xyz[3 * atom] - origin[0];
    float y = xyz[3 * atom + 1] - origin[1];
    float z = xyz[3 * atom + 2] - origin[2];
    float range = PairPotential.RANGE;
    for (int w = cellAbove(z - range); w < cellAbove(z + range); w++) {
      for (int v = cellAbove(y - range); v < cellAbove(y + range); v++) {
        float across = square(w * spacing - z) + square(v * spacing - y);
        if (across < range * range) {
          float half = (float) Math.sqrt(range * range - across);
          int row = (w * size[1] + v) * size[0];
          for (int u = cellAbove(x - half), end = cellAbove(x + half); u < end; u++) {
            float squared = across + square(u * spacing - x);
            for (int table = 0; table < KIND_OF_TABLE.length; table++) {
              tables[table][row + u] += PairPotential.energy(kind, KIND_OF_TABLE[table], squared);
            }
          }
        }
      }
    }
  }

  private int cellAbove(float offset) {
    return (int) (offset / spacing + 1);
  }

  private static float square(float value) {
    return value * value;
  }
}
