package bio.egg.piscore.internal.density;

import java.io.IOException;
import java.nio.file.Path;

/** Density on a rectangular grid whose axes are those of the model's coordinates. Immutable. */
public final class DensityMap {
  /** The most voxels in a map: 1024 along each axis. */
  public static final int MAX_VOXELS = 1 << 30;

  final Grid grid;

  /** In the order of {@link Grid#index}. */
  final float[] values;

  DensityMap(Grid grid, float[] values) {
    this.grid = grid;
    this.values = values;
  }

  /**
   * Reads an MRC or CCP4 file, plain or gzipped, in any order of axes and of bytes.
   *
   * <p>The first voxel lies at the header's origin, or at its start indices if the origin is 0.
   *
   * @throws IOException that names the file and the cause, also for a cell that is not rectangular
   */
  public static DensityMap read(Path file) throws IOException {
    return MrcReader.read(file);
  }
}
