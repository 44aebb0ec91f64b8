package bio.egg.core.internal.cpu;

import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.DropoutMask;
import org.slf4j.LoggerFactory;

/**
 * The inner loops of the Java engine, on runs of {@code n} floats. They are few and small so that
 * the JIT compiles them early. Where {@code add} is set, the result is added to the output.
 */
interface Kernels {
  /**
   * The rows of a product tile. The JIT loads all of a step's operands before it multiplies, so
   * with two vectors a row, more rows would spill out of AVX2's 16 registers.
   */
  int TILE_ROWS = 4;

  /** The fastest kernels that this JVM can run; a constant, so that calls are inlined. */
  Kernels BEST = choose();

  private static Kernels choose() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      LoggerFactory.getLogger(JavaEngine.class)
          .warn(
              "Using plain loops. For full speed, start Java with --add-modules jdk.incubator.vector");
      return new PlainKernels();
    }
    try {
      // By name, because it is compiled apart, against the incubating module.
      return Class.forName("bio.egg.core.internal.cpu.VectorKernels")
          .asSubclass(Kernels.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("egg-core was built without its vector kernels", e);
    }
  }

  String description();

  /** The columns of a product tile, and so of a packed panel. */
  int tileColumns();

  /** One tile of c from rows of a, {@code aStride} apart, and a panel of {@code depth} rows. */
  void tile(
      float[] a,
      int aAt,
      int aStride,
      float[] panel,
      int panelAt,
      int depth,
      float[] c,
      int cAt,
      int cStride,
      boolean add);

  /** As {@link #tile}, for an a that is stored transposed. */
  void tileOfTransposed(
      float[] a,
      int aAt,
      int aStride,
      float[] panel,
      int panelAt,
      int depth,
      float[] c,
      int cAt,
      int cStride,
      boolean add);

  float dot(float[] a, int aAt, float[] b, int bAt, int n);

  float sum(float[] x, int at, int n);

  /** x * factor + shift. */
  void scale(
      float[] x, int at, float factor, float shift, float[] out, int outAt, int n, boolean add);

  /** a + b, and no less than {@code floor}. */
  void plus(float[] a, int aAt, float[] b, int bAt, float floor, float[] out, int outAt, int n);

  /**
   * For each of {@code count} rows of the output, {@code outStride} apart: the run of x that begins
   * at its entry of {@code starts}, added on request, and then no less than {@code floor}. Here and
   * below, {@code shift} is added to each start.
   */
  void pick(
      float[] x,
      int[] starts,
      int shift,
      int count,
      float floor,
      float[] out,
      int outAt,
      int outStride,
      int n,
      boolean add);

  /** The sum of {@code count} runs of x, which begin at {@code starts}, each times its factor. */
  void combine(
      float[] x,
      int[] starts,
      int shift,
      float[] factors,
      int count,
      float[] out,
      int outAt,
      int n,
      boolean add);

  void multiply(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n, boolean add);

  void max(float[] a, int aAt, float[] b, int bAt, float[] out, int outAt, int n);

  void relu(float[] x, int at, float[] out, int outAt, int n);

  void reluGradient(
      float[] x,
      int at,
      float[] gradient,
      int gradientAt,
      float[] out,
      int outAt,
      int n,
      boolean add);

  void exp(float[] x, int at, float[] out, int outAt, int n);

  void gelu(float[] x, int at, float[] out, int outAt, int n);

  /** Multiplies by the mask's elements from number {@code first} on. */
  void dropout(
      float[] x, int at, DropoutMask mask, int first, float[] out, int outAt, int n, boolean add);

  /** One step on elements {@code from} to {@code to} of each array. */
  void adamW(
      AdamWStep step,
      float[] gradient,
      float[] mean,
      float[] square,
      float[] weights,
      int from,
      int to);
}
