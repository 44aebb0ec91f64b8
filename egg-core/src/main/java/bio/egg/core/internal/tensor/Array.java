package bio.egg.core.internal.tensor;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable array of floats or integers with a shape, on the heap: what files hold. */
public final class Array {
  private final List<Integer> shape;
  private final float @Nullable [] floats;
  private final int @Nullable [] ints;

  private Array(float @Nullable [] floats, int @Nullable [] ints, int size, int[] shape) {
    if (Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact) != size) {
      throw new IllegalArgumentException(
          size + " values do not fill the shape " + Arrays.toString(shape));
    }
    this.shape = Arrays.stream(shape).boxed().toList();
    this.floats = floats;
    this.ints = ints;
  }

  /** Copies floats, in row-major order. With no shape they are a vector. */
  public static Array of(float[] values, int... shape) {
    return new Array(
        values.clone(), null, values.length, shape.length == 0 ? new int[] {values.length} : shape);
  }

  /** Copies integers, in row-major order. With no shape they are a vector. */
  public static Array of(int[] values, int... shape) {
    return new Array(
        null, values.clone(), values.length, shape.length == 0 ? new int[] {values.length} : shape);
  }

  /** Returns the size of each dimension. */
  public List<Integer> shape() {
    return shape;
  }

  /** Returns the size of the last dimension. */
  public int columns() {
    return shape.get(shape.size() - 1);
  }

  /** Returns the number of elements. */
  public int size() {
    return shape.stream().reduce(1, (a, b) -> a * b);
  }

  /** Returns whether it holds integers. */
  public boolean isIntegral() {
    return ints != null;
  }

  /** Returns a copy of its floats. */
  public float[] floats() {
    if (floats == null) {
      throw new IllegalArgumentException("expected floats, but the array holds integers");
    }
    return floats.clone();
  }

  /** Returns the floats of several arrays, one after another. */
  public static float[] join(List<Array> parts) {
    FloatBuffer all = FloatBuffer.allocate(parts.stream().mapToInt(Array::size).sum());
    parts.forEach(part -> all.put(part.floats()));
    return all.array();
  }

  /** Returns a copy of its integers. */
  public int[] ints() {
    if (ints == null) {
      throw new IllegalArgumentException("expected integers, but the array holds floats");
    }
    return ints.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Array array
        && shape.equals(array.shape)
        && Arrays.equals(floats, array.floats)
        && Arrays.equals(ints, array.ints);
  }

  @Override
  public int hashCode() {
    return Objects.hash(shape, Arrays.hashCode(floats), Arrays.hashCode(ints));
  }

  @Override
  public String toString() {
    return (isIntegral() ? "int" : "float") + shape;
  }
}
