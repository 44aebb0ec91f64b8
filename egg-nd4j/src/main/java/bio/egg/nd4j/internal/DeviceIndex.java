package bio.egg.nd4j.internal;

import static bio.egg.nd4j.internal.Block.padded;

import bio.egg.core.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.transforms.custom.Max;
import org.nd4j.linalg.factory.Nd4j;

/**
 * An index with its copies in the backend's memory, made on first use.
 *
 * <p>ND4J's segment operations are slow on a CPU, and on a card they add in no fixed order. So a
 * segment is reduced as a tree: each level picks rows into groups of {@link #FAN}, and folds them.
 */
final class DeviceIndex extends Index {
  private static final int FAN = 8;

  private final List<INDArray> levels = new ArrayList<>();
  private @Nullable INDArray rows;

  DeviceIndex(int[] entries, int segments) {
    super(entries, segments);
  }

  static DeviceIndex of(Index index) {
    if (index instanceof DeviceIndex own) {
      return own;
    }
    throw new IllegalArgumentException("the index belongs to another engine");
  }

  /** Returns, for each item, its segment's row of {@code x}. */
  INDArray spread(Scratch scratch, INDArray x) {
    if (rows == null) {
      rows = Nd4j.createFromArray(Arrays.copyOf(entries(), padded(size())));
    }
    return scratch.pick(x, rows);
  }

  /** Returns each segment's sum. */
  INDArray sum(Scratch scratch, INDArray x) {
    return reduce(scratch, x, 0, INDArray::addi);
  }

  /** Returns each segment's maximum. */
  INDArray max(Scratch scratch, INDArray x) {
    return reduce(scratch, x, -Float.MAX_VALUE, (a, b) -> Nd4j.exec(new Max(a, b, a)));
  }

  private INDArray reduce(
      Scratch scratch, INDArray x, float identity, BiConsumer<INDArray, INDArray> foldInto) {
    if (levels.isEmpty()) {
      plan();
    }
    INDArray partial = x;
    for (INDArray level : levels) {
      INDArray source = scratch.array(partial.rows() + 1, x.columns());
      scratch.reshape(source, partial.rows(), x.columns()).assign(partial);
      scratch.rows(source, partial.rows(), 1).assign(identity);
      partial = scratch.pick(source, level);
      for (int fold = FAN; fold > 1; fold /= 2) {
        int half = partial.rows() / 2;
        INDArray upper = scratch.reshape(partial, half, x.columns());
        foldInto.accept(upper, scratch.rows(partial, half, half));
        partial = upper;
      }
    }
    return partial;
  }

  /** A level lists the first row of every group, then the second, and so on. */
  private void plan() {
    int[] starts = starts();
    int[] members = members();
    int count = size();
    do {
      int[] next = new int[starts.length];
      for (int s = 0; s < segments(); s++) {
        next[s + 1] = next[s] + Math.max(1, (starts[s + 1] - starts[s] + FAN - 1) / FAN);
      }
      int groups = padded(next[segments()]);
      int[] level = new int[FAN * groups];
      Arrays.fill(level, padded(count));
      for (int s = 0; s < segments(); s++) {
        for (int m = starts[s]; m < starts[s + 1]; m++) {
          int place = m - starts[s];
          level[place % FAN * groups + next[s] + place / FAN] = levels.isEmpty() ? members[m] : m;
        }
      }
      levels.add(Nd4j.createFromArray(level));
      starts = next;
      count = next[segments()];
    } while (count > segments());
  }

  void free() {
    levels.forEach(INDArray::close);
    levels.clear();
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }
}
