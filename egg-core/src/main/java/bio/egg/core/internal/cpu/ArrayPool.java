package bio.egg.core.internal.cpu;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reuses arrays, so that steady work allocates little. It keeps at most an eighth of the heap. */
final class ArrayPool {
  private static final int SMALLEST = 64;
  private static final int LARGEST = 1 << 28;

  private final long limit = Runtime.getRuntime().maxMemory() / 8 / Float.BYTES;
  private final Map<Integer, ArrayDeque<float[]>> free = new HashMap<>();
  private long kept;
  private long lent;

  /** Returns an array of at least {@code size} elements with undefined content. */
  float[] take(int size) {
    int capacity = capacity(size);
    float[] array = reuse(capacity);
    return array != null ? array : new float[capacity];
  }

  private synchronized float @Nullable [] reuse(int capacity) {
    lent += capacity;
    ArrayDeque<float[]> arrays = free.get(capacity);
    float[] array = arrays == null ? null : arrays.pollLast();
    if (array != null) {
      kept -= capacity;
    }
    return array;
  }

  synchronized void give(float[] array) {
    lent -= array.length;
    if (array.length > limit) {
      return;
    }
    if (kept + array.length > limit) {
      // The pool is full of sizes that are no longer asked for, so start afresh.
      free.clear();
      kept = 0;
    }
    free.computeIfAbsent(array.length, capacity -> new ArrayDeque<>()).addLast(array);
    kept += array.length;
  }

  synchronized long bytesLent() {
    return lent * Float.BYTES;
  }

  /**
   * Rounds up to 2^n or 1.5 times 2^n, so that graphs of different sizes can reuse each other's
   * arrays.
   */
  private static int capacity(int size) {
    if (size <= SMALLEST || size > LARGEST) {
      return Math.max(size, SMALLEST);
    }
    int step = Integer.highestOneBit(size - 1) / 2;
    return (size + step - 1) / step * step;
  }
}
