package bio.egg.nd4j.internal;

import static bio.egg.nd4j.internal.Block.padded;

import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;

/**
 * The temporary arrays of one engine operation, and the steps that make them. All are dense and of
 * a {@linkplain Block#padded padded} height. Rows in the padding hold anything, unless a method
 * says otherwise. No step changes its inputs.
 */
final class Scratch implements AutoCloseable {
  private final Pool pool;
  private final List<Tensor> lent = new ArrayList<>();
  private final IdentityHashMap<INDArray, Block> blocks = new IdentityHashMap<>();

  Scratch(Pool pool) {
    this.pool = pool;
  }

  /** Returns an array of exactly this shape, with undefined content. */
  INDArray array(int rows, int columns) {
    Tensor tensor = pool.take(rows, columns);
    lent.add(tensor);
    return matrix(Block.of(tensor), rows, columns);
  }

  private INDArray matrix(Block block, int rows, int columns) {
    INDArray array = block.matrix(rows, columns);
    blocks.put(array, block);
    return array;
  }

  private Block blockOf(INDArray array) {
    return Objects.requireNonNull(blocks.get(array));
  }

  INDArray like(INDArray array) {
    return array(array.rows(), array.columns());
  }

  /** Returns the first elements of an array in another shape. */
  INDArray reshape(INDArray array, int rows, int columns) {
    return matrix(blockOf(array), rows, columns);
  }

  /** Returns a view of some rows, for use with ND4J's own methods. */
  INDArray rows(INDArray array, int from, int count) {
    int width = array.columns();
    return blockOf(array).view((long) from * width, count, width, width);
  }

  /** Returns a tensor's content, with no copy where it can. */
  INDArray read(Tensor tensor) {
    Block block = Block.of(tensor);
    return block.isWhole(tensor)
        ? matrix(block, padded(tensor.rows()), tensor.columns())
        : copy(tensor, array(padded(tensor.rows()), tensor.columns()));
  }

  /** Returns a tensor's content with zeros in the padding, for sums over rows. */
  INDArray readOverZeros(Tensor tensor) {
    return padded(tensor.rows()) == tensor.rows()
        ? read(tensor)
        : copy(tensor, array(padded(tensor.rows()), tensor.columns()).assign(0));
  }

  private INDArray copy(Tensor from, INDArray to) {
    copy(from, Tensor.dense(blockOf(to), from.rows(), from.columns()));
    return to;
  }

  /** Copies any number of rows as two ranges of rounded height, which may overlap. */
  private static void copy(Tensor from, Tensor to) {
    int head = Block.roundedDown(from.rows());
    int tail = padded(from.rows() - head);
    view(to, 0, head).assign(view(from, 0, head));
    if (tail > 0) {
      view(to, to.rows() - tail, tail).assign(view(from, to.rows() - tail, tail));
    }
  }

  private static INDArray view(Tensor tensor, int from, int count) {
    Block block = Block.of(tensor);
    return tensor.start(from) == 0 && tensor.isDense()
        ? block.matrix(count, tensor.columns())
        : block.view(tensor.start(from), count, tensor.columns(), tensor.stride());
  }

  /** Writes a result, which may broadcast, into a tensor. */
  void store(INDArray result, Tensor out, Write write) {
    int height = padded(out.rows());
    boolean whole = Block.of(out).isWhole(out);
    INDArray target = whole || write == Write.ADD ? read(out) : array(height, out.columns());
    if (write == Write.ADD) {
      run("add", target, target, result);
    } else if (result.equalShapes(target)) {
      target.assign(result);
    } else {
      run("add", target, target.assign(0), result);
    }
    if (!whole) {
      copy(Tensor.dense(blockOf(target), out.rows(), out.columns()), out);
    }
  }

  /** Copies values, already padded, from the host. */
  INDArray upload(float[] values, int rows, int columns) {
    INDArray array = array(rows, columns);
    try (INDArray host = Nd4j.create(values, new long[] {rows, columns}, 'c')) {
      array.assign(host);
      Nd4j.getExecutioner().commit();
    }
    return array;
  }

  /** Copies a tensor to the host. */
  float[] download(Tensor tensor) {
    float[] values = new float[tensor.size()];
    read(tensor).data().asNioFloat().get(values);
    return values;
  }

  private static INDArray run(String operation, INDArray out, INDArray... inputs) {
    return run(DynamicCustomOp.builder(operation).addInputs(inputs), out);
  }

  private static INDArray run(DynamicCustomOp.DynamicCustomOpsBuilder operation, INDArray out) {
    Nd4j.exec(operation.addOutputs(out).build());
    return out;
  }

  /** {@code a + b}, where b broadcasts. */
  INDArray plus(INDArray a, INDArray b) {
    return run("add", like(a), a, b);
  }

  /** {@code a - b}, where b broadcasts. */
  INDArray minus(INDArray a, INDArray b) {
    return run("subtract", like(a), a, b);
  }

  /** {@code a * b} element by element, where b broadcasts. */
  INDArray times(INDArray a, INDArray b) {
    return run("multiply", like(a), a, b);
  }

  /** {@code a / b} element by element, where b broadcasts. */
  INDArray over(INDArray a, INDArray b) {
    return run("divide", like(a), a, b);
  }

  /** {@code x * factor + shift}, in a new array. */
  INDArray scale(INDArray x, float factor, float shift) {
    INDArray out = like(x);
    x.muli(factor, out);
    return shift == 0 ? out : out.addi(shift);
  }

  INDArray product(INDArray a, boolean transposeA, INDArray b, boolean transposeB) {
    return run(
        DynamicCustomOp.builder("matmul")
            .addInputs(a, b)
            .addIntegerArguments(transposeA ? 1 : 0, transposeB ? 1 : 0, 0),
        array(transposeA ? a.columns() : a.rows(), transposeB ? b.rows() : b.columns()));
  }

  /** Each row's sum times a factor. As a product it is faster than ND4J's reduction. */
  INDArray rowSums(INDArray x, float factor) {
    return product(x, false, array(x.columns(), 1).assign(factor), false);
  }

  /** Each column's sum, padding included. */
  INDArray columnSums(INDArray x) {
    return product(array(1, x.rows()).assign(1), false, x, false);
  }

  /** The rows of {@code x} that a vector of integers names. */
  INDArray pick(INDArray x, INDArray rows) {
    return run(
        DynamicCustomOp.builder("gather").addInputs(x, rows).addIntegerArguments(0),
        array((int) rows.length(), x.columns()));
  }

  @Override
  public void close() {
    // Another thread, with a CUDA stream of its own, may be the next to use these blocks.
    Nd4j.getExecutioner().commit();
    lent.forEach(pool::give);
  }
}
