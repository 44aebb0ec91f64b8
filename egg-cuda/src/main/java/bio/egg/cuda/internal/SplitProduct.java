package bio.egg.cuda.internal;

import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * A large single-precision product on the tensor cores, several times as fast as on the others
 * (after Markidis et al. 2018). Each matrix is scaled by a power of two and written as the sum of a
 * high and a low half-precision part, which together keep 22 of a float's 24 bits. One product then
 * sums low x high, high x low and high x high, in single precision.
 */
final class SplitProduct {
  /** Each dimension is padded to this, so that cuBLAS can take its fastest kernels. */
  private static final int MULTIPLE = 8;

  private final Memory memory;
  private final Kernels kernels;
  private final Blas blas;
  private final List<Tensor> scratch = new ArrayList<>();

  SplitProduct(Memory memory, Kernels kernels, Blas blas) {
    this.memory = memory;
    this.kernels = kernels;
    this.blas = blas;
  }

  /** Returns whether a product is large enough in every dimension to repay the splitting. */
  static boolean pays(Tensor out, int depth) {
    int widest = Math.max(out.rows(), out.columns());
    // At least 2^31 multiply-adds, and operands small enough for int indices once split in three.
    return Math.min(depth, Math.min(out.rows(), out.columns())) >= 256
        && (long) out.size() * depth >= 1L << 31
        && (long) widest * depth < 1 << 29;
  }

  void run(Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    try {
      Tensor largest = allocate(1, 2);
      kernels.elements("fill", largest, Write.SET, 0f);
      Tensor left = split(a, !transposeA, 0, largest.columns(0, 1));
      Tensor right = split(b, transposeB, 1, largest.columns(1, 1));
      Tensor product = allocate(padded(out.rows()), padded(out.columns()));
      blas.productOfHalves(left, transposeA, right, transposeB, product);
      kernels.elements("unstretch", out, write, product, Memory.address(largest));
    } finally {
      scratch.forEach(tensor -> memory.release(Memory.block(tensor)));
    }
  }

  /** Returns the three planes, joined along the dimension that the product sums over. */
  private Tensor split(Tensor x, boolean sideBySide, int lowPlane, Tensor largest) {
    kernels.launch(
        "largest_size",
        Math.min(x.rows(), 2048),
        new Object[] {x, x.rows(), x.columns(), Memory.address(largest)});
    int rows = padded(x.rows());
    int words = padded(x.columns()) / 2;
    Tensor planes = sideBySide ? allocate(rows, 3 * words) : allocate(3 * rows, words);
    kernels.elements(
        "split",
        planes.rows(0, rows).columns(0, words),
        Write.SET,
        x,
        x.rows(),
        x.columns(),
        Memory.address(largest),
        lowPlane,
        sideBySide ? words : rows * words);
    return planes;
  }

  private static int padded(int size) {
    return (size + MULTIPLE - 1) / MULTIPLE * MULTIPLE;
  }

  private Tensor allocate(int rows, int columns) {
    scratch.add(memory.allocate(rows, columns));
    return scratch.get(scratch.size() - 1);
  }
}
