package bio.egg.core.internal.cpu;

import static bio.egg.core.internal.cpu.Kernels.TILE_ROWS;

import bio.egg.core.internal.tensor.Tensor;
import java.util.Arrays;

/**
 * The blocked matrix product (after Goto and van de Geijn 2008). A block of b is packed into
 * panels, and a chunk of those stays in the second-level cache while it meets a band of a's rows.
 * Unless b is wide, a is read in place, which suits the tall and narrow matrices of graph networks.
 * The order of each sum depends only on b's shape and on transposition, not on threads.
 */
final class MatrixProduct {
  private static final Kernels KERNELS = Kernels.BEST;
  private static final int TILE_COLUMNS = KERNELS.tileColumns();
  private static final int PANEL_FLOATS = 8192;
  private static final int BLOCK_COLUMNS = 1536;
  private static final int CHUNK_COLUMNS = 96;
  private static final int BAND_ROWS = 96;

  /** How many columns of b repay the packing of a, when that is transposed and when it is not. */
  private static final int WIDE_FOR_TRANSPOSED = 64;

  private static final int WIDE = 192;

  /** The most floats of an output that is computed in slices of the depth. */
  private static final int SLICED_FLOATS = 1 << 16;

  private static final int SLICE_DEPTH = 1024;

  private final ArrayPool pool;
  private final Tensor a;
  private final boolean transposeA;
  private final Tensor b;
  private final boolean transposeB;
  private final int depth;
  private final int blockDepth;

  MatrixProduct(ArrayPool pool, Tensor a, boolean transposeA, Tensor b, boolean transposeB) {
    this.pool = pool;
    this.a = a;
    this.transposeA = transposeA;
    this.b = b;
    this.transposeB = transposeB;
    depth = transposeA ? a.rows() : a.columns();
    blockDepth = pieces(depth, pieces(depth, Math.min(512, PANEL_FLOATS / TILE_COLUMNS)));
  }

  private static int pieces(int size, int piece) {
    return (size + piece - 1) / piece;
  }

  /** Computes the product, none of whose dimensions is 0. */
  void into(Tensor out, boolean add, Workers workers) {
    int rows = out.rows();
    int columns = out.columns();
    if (rows == 1 && !transposeA && !transposeB) {
      rowTimesMatrix(out, add);
    } else if (columns == 1 && !transposeA && (transposeB || b.isDense())) {
      workers.run(rows, depth, (from, to) -> dots(out, from, to, add));
    } else if (transposeA && depth > 2 * SLICE_DEPTH && out.size() <= SLICED_FLOATS) {
      inSlices(out, add, workers);
    } else if (columns >= rows / 2 && columns >= 4 * TILE_COLUMNS * workers.threads()) {
      workers.run(
          pieces(columns, TILE_COLUMNS),
          (long) rows * depth,
          2,
          (from, to) ->
              part(
                  0,
                  rows,
                  from * TILE_COLUMNS,
                  Math.min(columns, to * TILE_COLUMNS),
                  0,
                  depth,
                  out,
                  add));
    } else {
      workers.run(
          pieces(rows, TILE_ROWS),
          (long) columns * depth / 2,
          rows > 2048 ? 4 : 1,
          (from, to) ->
              part(
                  from * TILE_ROWS,
                  Math.min(rows, to * TILE_ROWS),
                  0,
                  columns,
                  0,
                  depth,
                  out,
                  add));
    }
  }

  /** One row would not repay the packing of b. */
  private void rowTimesMatrix(Tensor out, boolean add) {
    int[] starts = new int[depth];
    Arrays.setAll(starts, b::start);
    float[] factors = Arrays.copyOfRange(Heap.array(a), a.offset(), a.offset() + depth);
    KERNELS.combine(
        Heap.array(b),
        starts,
        0,
        factors,
        depth,
        Heap.array(out),
        out.offset(),
        out.columns(),
        add);
  }

  private void dots(Tensor out, int from, int to, boolean add) {
    for (int row = from; row < to; row++) {
      PlainKernels.store(
          KERNELS.dot(Heap.array(a), a.start(row), Heap.array(b), b.offset(), depth),
          Heap.array(out),
          out.start(row),
          add);
    }
  }

  /** A weight's gradient is small and deep, so the threads share out its depth. */
  private void inSlices(Tensor out, boolean add, Workers workers) {
    int slices = Math.min(32, pieces(depth, SLICE_DEPTH));
    int rows = out.rows();
    Tensor partial =
        Tensor.dense(new Heap(pool.take(slices * out.size())), slices * rows, out.columns());
    workers.run(
        slices,
        (long) out.size() * SLICE_DEPTH / 16,
        (from, to) -> {
          for (int slice = from; slice < to; slice++) {
            part(
                0,
                rows,
                0,
                out.columns(),
                (int) ((long) depth * slice / slices),
                (int) (depth * (slice + 1L) / slices),
                partial.rows(slice * rows, rows),
                false);
          }
        });
    for (int row = 0; row < partial.rows(); row++) {
      KERNELS.scale(
          Heap.array(partial),
          partial.start(row),
          1,
          0,
          Heap.array(out),
          out.start(row % rows),
          out.columns(),
          add || row >= rows);
    }
    pool.give(Heap.array(partial));
  }

  private void part(
      int rowFrom,
      int rowTo,
      int columnFrom,
      int columnTo,
      int depthFrom,
      int depthTo,
      Tensor out,
      boolean add) {
    int blockColumns =
        Math.min(BLOCK_COLUMNS, pieces(columnTo - columnFrom, TILE_COLUMNS) * TILE_COLUMNS);
    float[] panels = pool.take(blockDepth * blockColumns);
    float[] band = pool.take(BAND_ROWS * blockDepth);
    float[] rim = pool.take(TILE_ROWS * TILE_COLUMNS);
    for (int k = depthFrom; k < depthTo; k += blockDepth) {
      int deep = Math.min(blockDepth, depthTo - k);
      boolean onto = add || k > depthFrom;
      for (int column = columnFrom; column < columnTo; column += BLOCK_COLUMNS) {
        int wide = Math.min(BLOCK_COLUMNS, columnTo - column);
        pack(k, deep, column, wide, panels);
        for (int row = rowFrom, high; row < rowTo; row += high) {
          high = Math.min(BAND_ROWS, rowTo - row);
          // The last few rows make a band of their own, which is padded.
          high -= high > TILE_ROWS ? high % TILE_ROWS : 0;
          Band left;
          if (high < TILE_ROWS || wide > (transposeA ? WIDE_FOR_TRANSPOSED : WIDE)) {
            packBand(row, high, k, deep, band);
            left = new Band(band, 0, TILE_ROWS, deep, true);
          } else if (transposeA) {
            left = new Band(Heap.array(a), a.start(k) + row, a.stride(), 1, true);
          } else {
            left = new Band(Heap.array(a), a.start(row) + k, a.stride(), a.stride(), false);
          }
          for (int chunk = 0; chunk < wide; chunk += CHUNK_COLUMNS) {
            tiles(
                left,
                panels,
                deep,
                high,
                chunk,
                Math.min(wide, chunk + CHUNK_COLUMNS),
                out,
                out.start(row) + column,
                onto,
                rim);
          }
        }
      }
    }
    pool.give(rim);
    pool.give(band);
    pool.give(panels);
  }

  /** Rows of a, from {@code at} on. The tile of row r begins {@code r * rowStep} further. */
  private static final class Band {
    final float[] values;
    final int at;
    final int stride;
    final int rowStep;
    final boolean transposed;

    Band(float[] values, int at, int stride, int rowStep, boolean transposed) {
      this.values = values;
      this.at = at;
      this.stride = stride;
      this.rowStep = rowStep;
      this.transposed = transposed;
    }
  }

  /**
   * One band's tiles in a chunk of columns. A tile that overhangs the output goes through {@code
   * rim}.
   */
  private static void tiles(
      Band left,
      float[] panels,
      int deep,
      int high,
      int from,
      int to,
      Tensor out,
      int outAt,
      boolean add,
      float[] rim) {
    float[] c = Heap.array(out);
    for (int top = 0; top < high; top += TILE_ROWS) {
      int leftAt = left.at + top * left.rowStep;
      for (int column = from; column < to; column += TILE_COLUMNS) {
        int width = Math.min(TILE_COLUMNS, to - column);
        boolean whole = high >= TILE_ROWS && width == TILE_COLUMNS;
        float[] into = whole ? c : rim;
        int stride = whole ? out.stride() : TILE_COLUMNS;
        int corner = outAt + top * out.stride() + column;
        int at = whole ? corner : 0;
        if (left.transposed) {
          KERNELS.tileOfTransposed(
              left.values,
              leftAt,
              left.stride,
              panels,
              column * deep,
              deep,
              into,
              at,
              stride,
              whole && add);
        } else {
          KERNELS.tile(
              left.values,
              leftAt,
              left.stride,
              panels,
              column * deep,
              deep,
              into,
              at,
              stride,
              whole && add);
        }
        for (int row = 0; !whole && row < Math.min(TILE_ROWS, high); row++) {
          for (int i = 0; i < width; i++) {
            PlainKernels.store(
                rim[row * TILE_COLUMNS + i], c, corner + row * out.stride() + i, add);
          }
        }
      }
    }
  }

  /** Copies rows of a tile by tile, each transposed, with zeros for rows that are missing. */
  private void packBand(int row, int high, int k, int deep, float[] band) {
    float[] values = Heap.array(a);
    if (high < TILE_ROWS) {
      Arrays.fill(band, 0, TILE_ROWS * deep, 0);
    }
    if (!transposeA) {
      for (int top = 0; top < high; top += TILE_ROWS) {
        packTransposed(
            values,
            a.start(row + top) + k,
            a.stride(),
            Math.min(TILE_ROWS, high),
            deep,
            band,
            top * deep,
            TILE_ROWS);
      }
      return;
    }
    if (high < TILE_ROWS) {
      for (int i = 0; i < deep; i++) {
        System.arraycopy(values, a.start(k + i) + row, band, i * TILE_ROWS, high);
      }
      return;
    }
    for (int i = 0; i < deep; i++) {
      int from = a.start(k + i) + row;
      for (int top = 0, to = i * TILE_ROWS; top < high; top += TILE_ROWS, to += TILE_ROWS * deep) {
        for (int r = 0; r < TILE_ROWS; r++) {
          band[to + r] = values[from + top + r];
        }
      }
    }
  }

  private void pack(int k, int deep, int columnFrom, int wide, float[] panels) {
    float[] values = Heap.array(b);
    for (int column = 0; column < wide; column += TILE_COLUMNS) {
      int width = Math.min(TILE_COLUMNS, wide - column);
      int panel = column * deep;
      if (width < TILE_COLUMNS) {
        Arrays.fill(panels, panel, panel + deep * TILE_COLUMNS, 0);
      }
      if (transposeB) {
        packTransposed(
            values,
            b.start(columnFrom + column) + k,
            b.stride(),
            width,
            deep,
            panels,
            panel,
            TILE_COLUMNS);
      } else {
        for (int i = 0; i < deep; i++) {
          System.arraycopy(
              values,
              b.start(k + i) + columnFrom + column,
              panels,
              panel + i * TILE_COLUMNS,
              width);
        }
      }
    }
  }

  private static void packTransposed(
      float[] values,
      int at,
      int stride,
      int width,
      int deep,
      float[] panels,
      int panel,
      int step) {
    int j = 0;
    for (; j + 4 <= width; j += 4) {
      int from = at + j * stride;
      for (int i = 0; i < deep; i++) {
        int to = panel + j + i * step;
        panels[to] = values[from + i];
        panels[to + 1] = values[from + stride + i];
        panels[to + 2] = values[from + 2 * stride + i];
        panels[to + 3] = values[from + 3 * stride + i];
      }
    }
    for (; j < width; j++) {
      for (int i = 0; i < deep; i++) {
        panels[panel + j + i * step] = values[at + j * stride + i];
      }
    }
  }
}
