package bio.egg.core.internal.tensor;

import java.util.Objects;

/**
 * A row-major matrix of floats that lives in an engine, perhaps on a device. Only that engine can
 * look inside it. Views share their storage, so slicing costs nothing.
 *
 * @param storage the engine's memory
 * @param offset where the first element lies, in floats
 * @param rows the height, which may be 0
 * @param columns the width, which may be 0
 * @param stride the floats from the start of one row to the start of the next
 */
public record Tensor(Storage storage, int offset, int rows, int columns, int stride) {
  /** The most elements that one tensor can have. */
  public static final int MAX_SIZE = Integer.MAX_VALUE - 64;

  /** A block of an engine's memory. */
  public interface Storage {}

  /** Returns the dense matrix at the start of {@code storage}. */
  public static Tensor dense(Storage storage, int rows, int columns) {
    return new Tensor(storage, 0, rows, columns, columns);
  }

  /** Returns the element count of a shape, and refuses one that no tensor can have. */
  public static int size(int rows, int columns) {
    if (rows < 0 || columns < 0 || (long) rows * columns > MAX_SIZE) {
      throw new IllegalArgumentException(
          "a tensor cannot be " + rows + " x " + columns + "; use smaller batches or widths");
    }
    return rows * columns;
  }

  /** Returns the element count. */
  public int size() {
    return rows * columns;
  }

  /** Returns whether the rows follow each other with no gap. */
  public boolean isDense() {
    return stride == columns || rows <= 1;
  }

  /** Returns where a row starts in the storage. */
  public int start(int row) {
    return offset + row * stride;
  }

  /** Returns a view of {@code count} rows. */
  public Tensor rows(int from, int count) {
    Objects.checkFromIndexSize(from, count, rows);
    return new Tensor(storage, start(from), count, columns, stride);
  }

  /** Returns a view of {@code count} columns. */
  public Tensor columns(int from, int count) {
    Objects.checkFromIndexSize(from, count, columns);
    return new Tensor(storage, offset + from, rows, count, stride);
  }

  /** Returns a view of a dense tensor's elements in another shape. */
  public Tensor reshape(int newRows, int newColumns) {
    if (!isDense() || size(newRows, newColumns) != size()) {
      throw new IllegalArgumentException(
          "cannot view " + this + " as " + newRows + " x " + newColumns);
    }
    return new Tensor(storage, offset, newRows, newColumns, newColumns);
  }

  /** Returns whether both have as many rows and columns. */
  public boolean hasShapeOf(Tensor other) {
    return rows == other.rows && columns == other.columns;
  }

  @Override
  public String toString() {
    return rows + " x " + columns;
  }
}
