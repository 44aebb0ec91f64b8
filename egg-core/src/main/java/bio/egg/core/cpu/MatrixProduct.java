package bio.egg.core.cpu;

import static bio.egg.core.cpu.Kernels.TILE_ROWS;

import bio.egg.core.Tensor;
import java.util.Arrays;

/**
 * The blocked matrix product. A block of b is packed into panels that stay in the second-level
 * cache, and a is read in place, which suits the tall and narrow matrices of graph networks. The
 * order of each sum depends only on b's shape and on transposition, not on threads.
 */
final class MatrixProduct {
  private static final Kernels KERNELS = Kernels.BEST;
  private static final int TILE_COLUMNS = KERNELS.tileColumns();
  private static final int BLOCK_FLOATS = 1 << 16;
  private static final int BLOCK_COLUMNS = 192;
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
    int width =
        Math.min(
            BLOCK_COLUMNS,
            pieces(transposeB ? b.rows() : b.columns(), TILE_COLUMNS) * TILE_COLUMNS);
    blockDepth = pieces(depth, pieces(depth, transposeA ? 256 : BLOCK_FLOATS / width));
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
    } else if (transposeA && depth > 2 * SLICE_DEPTH && out.size() <= BLOCK_FLOATS) {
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
    float[] lastRows = pool.take(TILE_ROWS * blockDepth);
    float[] rim = pool.take(TILE_ROWS * TILE_COLUMNS);
    for (int k = depthFrom; k < depthTo; k += blockDepth) {
      int deep = Math.min(blockDepth, depthTo - k);
      for (int column = columnFrom; column < columnTo; column += BLOCK_COLUMNS) {
        int wide = Math.min(BLOCK_COLUMNS, columnTo - column);
        pack(k, deep, column, wide, panels);
        for (int row = rowFrom; row < rowTo; row += TILE_ROWS) {
          int high = Math.min(TILE_ROWS, rowTo - row);
          int outAt = out.start(row) + column;
          boolean onto = add || k > depthFrom;
          if (high == TILE_ROWS) {
            strip(
                Heap.array(a),
                transposeA ? a.start(k) + row : a.start(row) + k,
                a.stride(),
                transposeA,
                panels,
                deep,
                high,
                wide,
                out,
                outAt,
                onto,
                rim);
          } else {
            copyLastRows(row, high, k, deep, lastRows);
            strip(lastRows, 0, deep, false, panels, deep, high, wide, out, outAt, onto, rim);
          }
        }
      }
    }
    pool.give(rim);
    pool.give(lastRows);
    pool.give(panels);
  }

  /** One row of tiles. A tile that overhangs the output goes through {@code rim}. */
  private static void strip(
      float[] left,
      int leftAt,
      int leftStride,
      boolean transposed,
      float[] panels,
      int deep,
      int high,
      int wide,
      Tensor out,
      int outAt,
      boolean add,
      float[] rim) {
    float[] c = Heap.array(out);
    for (int column = 0; column < wide; column += TILE_COLUMNS) {
      int width = Math.min(TILE_COLUMNS, wide - column);
      boolean whole = high == TILE_ROWS && width == TILE_COLUMNS;
      float[] into = whole ? c : rim;
      int at = whole ? outAt + column : 0;
      int stride = whole ? out.stride() : TILE_COLUMNS;
      if (transposed) {
        KERNELS.tileOfTransposed(
            left, leftAt, leftStride, panels, column * deep, deep, into, at, stride, whole && add);
      } else {
        KERNELS.tile(
            left, leftAt, leftStride, panels, column * deep, deep, into, at, stride, whole && add);
      }
      for (int row = 0; !whole && row < high; row++) {
        int rowAt = outAt + column + row * out.stride();
        if (add) {
          KERNELS.scale(rim, row * TILE_COLUMNS, 1, 0, c, rowAt, width, true);
        } else {
          System.arraycopy(rim, row * TILE_COLUMNS, c, rowAt, width);
        }
      }
    }
  }

  private void copyLastRows(int row, int high, int k, int deep, float[] rows) {
    float[] values = Heap.array(a);
    int step = transposeA ? a.stride() : 1;
    for (int r = 0; r < high; r++) {
      int at = transposeA ? a.start(k) + row + r : a.start(row + r) + k;
      for (int i = 0; i < deep; i++) {
        rows[r * deep + i] = values[at + i * step];
      }
    }
    Arrays.fill(rows, high * deep, TILE_ROWS * deep, 0);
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
            values, b.start(columnFrom + column) + k, b.stride(), width, deep, panels, panel);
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
      float[] values, int at, int stride, int width, int deep, float[] panels, int panel) {
    int j = 0;
    for (; j + 4 <= width; j += 4) {
      int from = at + j * stride;
      for (int i = 0; i < deep; i++) {
        int to = panel + j + i * TILE_COLUMNS;
        panels[to] = values[from + i];
        panels[to + 1] = values[from + stride + i];
        panels[to + 2] = values[from + 2 * stride + i];
        panels[to + 3] = values[from + 3 * stride + i];
      }
    }
    for (; j < width; j++) {
      for (int i = 0; i < deep; i++) {
        panels[panel + j + i * TILE_COLUMNS] = values[at + j * stride + i];
      }
    }
  }
}
