package bio.egg.piscore.internal.density;

import bio.egg.core.internal.io.HalfFloats;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Reads the MRC2014 format (Cheng et al. 2015). The header is 256 words of four bytes. */
final class MrcReader {
  private static final int HEADER_BYTES = 1024;
  private static final int BUFFER_BYTES = 65_536;

  /** The letters IMOD, with which that program marks a header whose flags it has set. */
  private static final int IMOD = 1_146_047_817;

  // The first word of each field, from 0. Counts and starts are in the order of the file's axes.
  private static final int COUNTS = 0;
  private static final int MODE = 3;
  private static final int STARTS = 4;
  private static final int SAMPLING = 7;
  private static final int CELL = 10;
  private static final int ANGLES = 13;
  private static final int AXES = 16;
  private static final int MAXIMUM = 20;
  private static final int EXTENSION_BYTES = 23;
  private static final int IMOD_STAMP = 38;
  private static final int IMOD_FLAGS = 39;
  private static final int ORIGIN = 49;

  private final Path file;
  private final ByteBuffer header;

  /** Which of x, y and z runs along the file's columns, rows and sections. */
  private final int[] axes = new int[3];

  private MrcReader(Path file, byte[] bytes) throws IOException {
    this.file = file;
    header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    // Old files lack the stamp that tells the byte order, but an axis number always tells it.
    if (bytes.length == HEADER_BYTES && integer(AXES) > 3) {
      header.order(ByteOrder.BIG_ENDIAN);
    }
    for (int i = 0; i < 3 && bytes.length == HEADER_BYTES; i++) {
      axes[i] = integer(AXES + i) - 1;
    }
    if (!Arrays.equals(IntStream.of(axes).sorted().toArray(), new int[] {0, 1, 2})) {
      throw fault("not an MRC map");
    }
  }

  static DensityMap read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(Status.UNREADABLE, file + ": this is a folder, not a map");
    }
    boolean gzipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    try (InputStream raw = Files.newInputStream(file);
        InputStream in =
            new BufferedInputStream(
                gzipped ? new GZIPInputStream(raw, BUFFER_BYTES) : raw, BUFFER_BYTES)) {
      MrcReader reader = new MrcReader(file, in.readNBytes(HEADER_BYTES));
      Grid grid = reader.grid();
      if (!gzipped && Files.isRegularFile(file) && Files.size(file) < grid.voxels()) {
        throw new EOFException();
      }
      in.skipNBytes(reader.integer(EXTENSION_BYTES));
      return new DensityMap(grid, reader.values(in, grid));
    } catch (EOFException e) {
      throw new InputException(Status.CUT_OFF, file + ": the map is cut off");
    } catch (ZipException e) {
      throw new InputException(Status.MALFORMED, file + ": the gzip compression is damaged");
    }
  }

  private Grid grid() throws IOException {
    int[] size = new int[3];
    double[] origin = {real(ORIGIN), real(ORIGIN + 1), real(ORIGIN + 2)};
    double[] spacing = new double[3];
    boolean hasOrigin = Arrays.stream(origin).anyMatch(value -> value != 0);
    for (int i = 0; i < 3; i++) {
      int axis = axes[i];
      size[axis] = integer(COUNTS + i);
      spacing[axis] = (double) real(CELL + axis) / integer(SAMPLING + axis);
      origin[axis] = hasOrigin ? origin[axis] : integer(STARTS + i) * spacing[axis];
      if (size[axis] < 1
          || !(spacing[axis] > 0)
          || !Double.isFinite(spacing[axis] + origin[axis])) {
        throw fault("the header gives no usable grid size, voxel size or origin");
      }
      if (real(ANGLES + i) != 0 && !(Math.abs(real(ANGLES + i) - 90) < 0.01)) {
        throw fault(
            "the cell has an angle of "
                + real(ANGLES + i)
                + " degrees; resample the map on a rectangular grid");
      }
    }
    if ((double) size[0] * size[1] * size[2] > DensityMap.MAX_VOXELS) {
      throw fault("a map may have at most " + DensityMap.MAX_VOXELS + " voxels; crop it");
    }
    return new Grid(size, origin, spacing);
  }

  private float[] values(InputStream in, Grid grid) throws IOException {
    int mode = integer(MODE);
    int bytes =
        switch (mode) {
          case 0 -> 1;
          case 1, 6, 12 -> 2;
          case 2 -> 4;
          default -> throw fault("mode " + mode + " holds no real-space density");
        };
    int[] strides = {1, grid.size[0], grid.size[0] * grid.size[1]};
    int columns = integer(COUNTS);
    int rows = integer(COUNTS + 1);
    if (columns > 1 << 20) {
      throw fault("a row of " + columns + " voxels is too long");
    }
    boolean unsigned = hasUnsignedBytes();
    float[] values = new float[grid.voxels()];
    ByteBuffer line = ByteBuffer.allocate(columns * bytes).order(header.order());
    for (int row = 0; row < values.length / columns; row++) {
      if (in.readNBytes(line.array(), 0, line.capacity()) < line.capacity()) {
        throw new EOFException();
      }
      line.rewind();
      int first = row % rows * strides[axes[1]] + row / rows * strides[axes[2]];
      for (int column = 0; column < columns; column++) {
        float value = next(line, mode, unsigned);
        if (!Float.isFinite(value)) {
          throw fault("a voxel is " + value);
        }
        values[first + column * strides[axes[0]]] = value;
      }
    }
    return values;
  }

  /**
   * MRC2014's bytes are signed, but IMOD and older programs also write them from 0 to 255. IMOD
   * says which in the lowest bit of its flags; the others give it away by the header's maximum.
   */
  private boolean hasUnsignedBytes() {
    return integer(IMOD_STAMP) == IMOD
        ? (integer(IMOD_FLAGS) & 1) == 0
        : real(MAXIMUM) > Byte.MAX_VALUE;
  }

  private static float next(ByteBuffer line, int mode, boolean unsignedBytes) {
    return switch (mode) {
      case 0 -> unsignedBytes ? Byte.toUnsignedInt(line.get()) : line.get();
      case 1 -> line.getShort();
      case 6 -> line.getChar();
      case 12 -> HalfFloats.toFloat(line.getShort());
      default -> line.getFloat();
    };
  }

  private int integer(int word) {
    return header.getInt(4 * word);
  }

  private float real(int word) {
    return header.getFloat(4 * word);
  }

  private InputException fault(String cause) {
    return new InputException(Status.MALFORMED, file + ": " + cause);
  }
}
