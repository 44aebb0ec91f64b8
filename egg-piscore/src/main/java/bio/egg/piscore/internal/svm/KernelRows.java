package bio.egg.piscore.internal.svm;

import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of a training set's kernel matrix, computed on an engine when first needed. */
final class KernelRows implements AutoCloseable {
  private static final long CACHED_FLOATS = 64 << 20;

  private final Engine engine;
  private final Kernel kernel;
  private final Tensor left;
  private final Tensor right;
  private final Tensor row;

  /** From the least recently used row to the most. */
  private final Map<Integer, float[]> cache = new LinkedHashMap<>(1024, 0.75f, true);

  KernelRows(Engine engine, Kernel kernel, List<float[]> points) {
    this.engine = engine;
    this.kernel = kernel;
    left = kernel.left(engine, points, points.get(0).length);
    right = kernel.right(engine, points, points.get(0).length);
    row = engine.allocate(1, points.size());
  }

  float[] get(int point) {
    float[] values = cache.get(point);
    if (values == null) {
      if ((long) cache.size() * row.columns() > CACHED_FLOATS) {
        cache.remove(cache.keySet().iterator().next());
      }
      kernel.evaluate(engine, left.rows(point, 1), right, row);
      values = engine.download(row);
      cache.put(point, values);
    }
    return values;
  }

  @Override
  public void close() {
    List.of(left, right, row).forEach(engine::release);
  }
}
