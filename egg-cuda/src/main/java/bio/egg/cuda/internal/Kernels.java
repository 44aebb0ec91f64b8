package bio.egg.cuda.internal;

import static bio.egg.cuda.internal.Libraries.check;

import bio.egg.core.Activation;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;

/** Launches the kernels of {@code kernels.cu} on the card's computing stream. */
final class Kernels implements AutoCloseable {
  /** Threads in a block. */
  static final int BLOCK = 256;

  /** Elements for each thread of an element-wise kernel. */
  static final int EACH = 4;

  /** Terms that one launch of {@code gather} adds. */
  static final int TERMS = 3;

  /** Stands for a matrix that a kernel is to do without. */
  static final Tensor ABSENT = Tensor.dense(new Memory.Block(0, 0), 1, 1);

  private static final int MAX_ARGUMENTS = 12;
  private static final int SLOT_BYTES = 32;

  /** The kernels' {@code Output}. */
  record Output(Tensor tensor, Write write) {}

  private final Card card;
  private final CUmod_st module = new CUmod_st();
  private final Map<String, CUfunc_st> functions = new HashMap<>();
  private final BytePointer slots = new BytePointer(MAX_ARGUMENTS * SLOT_BYTES);
  private final ByteBuffer buffer = slots.asBuffer().order(ByteOrder.nativeOrder());
  private final PointerPointer<BytePointer> addresses = new PointerPointer<>(MAX_ARGUMENTS);

  Kernels(Card card, byte[] image) {
    this.card = card;
    try (BytePointer code = new BytePointer(image)) {
      check(cudart.cuModuleLoadData(module, code), "loading the kernels");
    }
    for (int slot = 0; slot < MAX_ARGUMENTS; slot++) {
      addresses.put(slot, new BytePointer(slots).position((long) slot * SLOT_BYTES));
    }
  }

  @SuppressWarnings("EnumOrdinal") // The kernels are compiled with these very numbers.
  static int code(Activation function) {
    return function.ordinal();
  }

  /** Runs a kernel that fills each element of its last argument, the output. */
  void elements(String name, Tensor out, Write write, Object... inputs) {
    launch(name, (out.size() + BLOCK * EACH - 1L) / (BLOCK * EACH), inputs, new Output(out, write));
  }

  /** Runs a kernel with a team of threads for each of {@code sums} sums of about {@code terms}. */
  void teams(String name, long sums, int terms, Tensor out, Write write, Object... inputs) {
    // A power of two, at most a warp, that leaves each thread three terms or more.
    int team = Math.min(32, Integer.highestOneBit(Math.max(1, terms / 3)));
    launch(name, (sums * team + BLOCK - 1) / BLOCK, inputs, new Output(out, write), team);
  }

  synchronized void launch(String name, long blocks, Object[] inputs, Object... last) {
    if (blocks == 0) {
      return;
    }
    card.enter();
    for (int i = 0; i < inputs.length + last.length; i++) {
      buffer.position(i * SLOT_BYTES);
      put(i < inputs.length ? inputs[i] : last[i - inputs.length]);
    }
    check(
        cudart.cuLaunchKernel(
            functions.computeIfAbsent(name, this::find),
            Math.toIntExact(blocks),
            1,
            1,
            BLOCK,
            1,
            1,
            0,
            card.compute,
            addresses,
            null),
        name);
  }

  private void put(Object argument) {
    if (argument instanceof Tensor tensor) {
      buffer
          .putLong(Memory.address(tensor))
          .putInt(tensor.rows() == 1 ? 0 : tensor.stride())
          .putInt(tensor.columns() == 1 ? 0 : 1);
    } else if (argument instanceof Output out) {
      put(out.tensor);
      buffer
          .putInt(out.tensor.rows())
          .putInt(out.tensor.columns())
          .putInt(out.write == Write.ADD ? 1 : 0);
    } else if (argument instanceof Long address) {
      buffer.putLong(address);
    } else if (argument instanceof Float number) {
      buffer.putFloat(number);
    } else {
      buffer.putInt((Integer) argument);
    }
  }

  private CUfunc_st find(String name) {
    CUfunc_st function = new CUfunc_st();
    check(cudart.cuModuleGetFunction(function, module, name), "finding the kernel " + name);
    return function;
  }

  @Override
  public void close() {
    cudart.cuModuleUnload(module);
    addresses.close();
    slots.close();
  }
}
