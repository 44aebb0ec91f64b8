package bio.egg.nd4j.internal;

import bio.egg.core.internal.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * A block of the backend's memory, which holds one tensor at a time.
 *
 * <p>ND4J keeps a record of every shape that it has seen, for some operations with eight bytes for
 * each row, and never drops one. Every graph has its own size, so ND4J is shown only rounded
 * heights: {@link #padded} gives eight of them for each doubling.
 */
final class Block implements Tensor.Storage {
  private final INDArray memory;
  private final Map<Long, INDArray> views = new HashMap<>();
  private int rows;
  private int columns;

  Block(long capacity) {
    memory = Nd4j.createUninitializedDetached(DataType.FLOAT, capacity);
  }

  static Block of(Tensor tensor) {
    if (tensor.storage() instanceof Block block) {
      return block;
    }
    throw new IllegalArgumentException("the tensor belongs to another engine");
  }

  /** Returns the greatest rounded height that is not above {@code rows}. */
  static int roundedDown(int rows) {
    // Keeps the four highest bits, which leaves eight heights in each doubling.
    return rows & -Math.max(1, Integer.highestOneBit(rows) >> 3);
  }

  /** Returns the least rounded height that is not below {@code rows}. */
  static int padded(int rows) {
    int below = roundedDown(rows);
    return below == rows ? rows : below + (Integer.highestOneBit(rows) >> 3);
  }

  long capacity() {
    return memory.length();
  }

  /** Returns the tensor that the block holds from now on. */
  Tensor hold(int newRows, int newColumns) {
    rows = newRows;
    columns = newColumns;
    return Tensor.dense(this, rows, columns);
  }

  /** Returns whether a view is the whole tensor, so that the rows after it belong to nobody. */
  boolean isWhole(Tensor view) {
    return view.equals(Tensor.dense(this, rows, columns));
  }

  /** Returns the dense matrix at the start of the block. */
  INDArray matrix(int height, int width) {
    // Both sizes in one key.
    return views.computeIfAbsent((long) height << 32 | width, key -> view(0, height, width, width));
  }

  /** Returns any matrix within the block. */
  INDArray view(long offset, int height, int width, int stride) {
    boolean dense = stride == width || height == 1;
    return Nd4j.create(
        Nd4j.createBuffer(memory.data(), offset, (height - 1L) * stride + width),
        new long[] {height, width},
        new long[] {dense ? width : stride, 1},
        0,
        dense ? 1 : 0,
        'c');
  }

  void free() {
    views.clear();
    memory.close();
  }
}
