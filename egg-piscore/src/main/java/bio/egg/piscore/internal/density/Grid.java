package bio.egg.piscore.internal.density;

/** Where the voxels of a map lie. Each array has a value for x, y and z. */
final class Grid {
  final int[] size;

  /** The centre of the first voxel, in angstroms. */
  final double[] origin;

  final double[] spacing;

  Grid(int[] size, double[] origin, double[] spacing) {
    this.size = size;
    this.origin = origin;
    this.spacing = spacing;
  }

  int voxels() {
    return size[0] * size[1] * size[2];
  }

  int index(int x, int y, int z) {
    return (z * size[1] + y) * size[0] + x;
  }

  double position(int axis, int step) {
    return origin[axis] + step * spacing[axis];
  }

  /** The first voxel at or above a coordinate, kept within the grid. */
  int firstFrom(int axis, double coordinate) {
    return (int)
        Math.max(0, Math.min(size[axis], Math.ceil((coordinate - origin[axis]) / spacing[axis])));
  }

  boolean contains(int axis, double coordinate) {
    return coordinate >= position(axis, -1) && coordinate <= position(axis, size[axis]);
  }
}
