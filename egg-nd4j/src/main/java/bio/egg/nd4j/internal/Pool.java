package bio.egg.nd4j.internal;

import bio.egg.core.internal.tensor.Tensor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Reuses blocks, whose sizes are powers of two, so that none waits for the garbage collector. */
final class Pool {
  private final Map<Long, Deque<Block>> spare = new HashMap<>();
  private long floatsLent;

  /** Lends a tensor that has room for its padded height. */
  Tensor take(int rows, int columns) {
    long needed = Math.max(64, Tensor.size(Block.padded(rows), columns));
    // The next power of two.
    long capacity = Math.min(Tensor.MAX_SIZE, Long.highestOneBit(needed - 1) << 1);
    Deque<Block> blocks = spareOf(capacity);
    Block block = blocks.isEmpty() ? new Block(capacity) : blocks.pop();
    floatsLent += capacity;
    return block.hold(rows, columns);
  }

  void give(Tensor tensor) {
    Block block = Block.of(tensor);
    floatsLent -= block.capacity();
    spareOf(block.capacity()).push(block);
  }

  private Deque<Block> spareOf(long capacity) {
    return spare.computeIfAbsent(capacity, key -> new ArrayDeque<>());
  }

  long bytesLent() {
    return floatsLent * Float.BYTES;
  }

  /** Frees the blocks that are not lent. */
  void clear() {
    spare.values().forEach(blocks -> blocks.forEach(Block::free));
    spare.clear();
  }
}
