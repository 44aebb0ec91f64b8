package bio.egg.cuda.internal;

import static bio.egg.cuda.internal.Libraries.check;

import bio.egg.core.internal.tensor.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.cuda.cudart.CUmemPoolHandle_st;
import org.bytedeco.cuda.cudart.CUmemPoolProps_v1;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * The card's memory, from a stream-ordered pool of the driver's, and copies to and from it. An
 * upload waits only for itself, so that a batch can be staged while the last one is computed.
 */
final class Memory implements AutoCloseable {
  /** The four-byte words of one page-locked buffer. */
  private static final int CHUNK = 1 << 20;

  /** Some of the card's memory. */
  record Block(long address, long bytes) implements Tensor.Storage {}

  /** Page-locked memory, which the card copies from and to without the driver's help. */
  private static final class Pinned {
    final Pointer pointer = new Pointer();
    final ByteBuffer bytes;

    Pinned() {
      check(cudart.cuMemAllocHost(pointer, 4L * CHUNK), "locking host memory");
      bytes =
          new BytePointer(pointer).capacity(4L * CHUNK).asBuffer().order(ByteOrder.nativeOrder());
    }
  }

  /** Puts {@code count} words of a source, from word {@code from} on, at the start of a buffer. */
  private interface Filler {
    void fill(ByteBuffer buffer, int from, int count);
  }

  private final Card card;
  private final CUmemPoolHandle_st pool = new CUmemPoolHandle_st();
  private final Set<Block> blocks = ConcurrentHashMap.newKeySet();
  private final Pinned[] outgoing = {new Pinned(), new Pinned()};
  private final Pinned incoming = new Pinned();
  private int turn;

  Memory(Card card) {
    this.card = card;
    try (CUmemPoolProps_v1 properties = new CUmemPoolProps_v1();
        LongPointer keep = new LongPointer(1).put(Long.MAX_VALUE)) {
      properties.zero();
      properties
          .allocType(cudart.CU_MEM_ALLOCATION_TYPE_PINNED)
          .location()
          .type(cudart.CU_MEM_LOCATION_TYPE_DEVICE)
          .id(card.device);
      check(cudart.cuMemPoolCreate(pool, properties), "making a memory pool");
      check(
          cudart.cuMemPoolSetAttribute(pool, cudart.CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, keep),
          "making a memory pool");
    }
  }

  /** Returns where a tensor's first element lies. */
  static long address(Tensor tensor) {
    return block(tensor).address + 4L * tensor.offset();
  }

  static Block block(Tensor tensor) {
    if (tensor.storage() instanceof Block block) {
      return block;
    }
    throw new IllegalArgumentException("the tensor belongs to another engine");
  }

  private Block take(int words, CUstream_st stream) {
    card.enter();
    long bytes = 4L * Math.max(1, words);
    long[] address = new long[1];
    int status = cudart.cuMemAllocFromPoolAsync(address, bytes, pool, stream);
    if (status != 0) {
      check(status, "taking " + (bytes >> 20) + " MiB on top of " + (bytesInUse() >> 20) + " MiB");
    }
    Block block = new Block(address[0], bytes);
    blocks.add(block);
    return block;
  }

  Tensor allocate(int rows, int columns) {
    return Tensor.dense(take(Tensor.size(rows, columns), card.compute), rows, columns);
  }

  /** Frees a block once the work queued so far is done. */
  void release(Block block) {
    if (blocks.remove(block)) {
      card.enter();
      check(cudart.cuMemFreeAsync(block.address, card.compute), "freeing memory");
    }
  }

  long bytesInUse() {
    return blocks.stream().mapToLong(Block::bytes).sum();
  }

  /** Returns what the pool holds of the card, in use or not. */
  long bytesReserved() {
    card.enter();
    try (LongPointer bytes = new LongPointer(1)) {
      check(
          cudart.cuMemPoolGetAttribute(pool, cudart.CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, bytes),
          "asking about the pool");
      return bytes.get();
    }
  }

  Block upload(int[] values) {
    Block block = take(values.length, card.uploads);
    send(
        block.address,
        values.length,
        (buffer, from, count) -> buffer.asIntBuffer().put(values, from, count));
    card.await(card.uploads);
    return block;
  }

  Block upload(List<float[]> pieces, int size) {
    Block block = take(size, card.uploads);
    long at = block.address;
    for (float[] piece : pieces) {
      send(
          at,
          piece.length,
          (buffer, from, count) -> buffer.asFloatBuffer().put(piece, from, count));
      at += 4L * piece.length;
    }
    card.await(card.uploads);
    return block;
  }

  /** Fills one buffer while the card reads the other. */
  private void send(long address, int words, Filler source) {
    for (long from = 0; from < words; from += CHUNK) {
      int count = (int) Math.min(CHUNK, words - from);
      synchronized (outgoing) {
        turn = 1 - turn;
        source.fill(outgoing[turn].bytes, (int) from, count);
        card.await(card.uploads);
        check(
            cudart.cuMemcpyHtoDAsync(
                address + 4 * from, outgoing[turn].pointer, 4L * count, card.uploads),
            "copying to the card");
      }
    }
  }

  /** Waits for the work queued so far, and reads a dense tensor. */
  float[] download(Tensor tensor) {
    card.enter();
    float[] values = new float[tensor.size()];
    for (long from = 0; from < values.length; from += CHUNK) {
      int count = (int) Math.min(CHUNK, values.length - from);
      synchronized (incoming) {
        check(
            cudart.cuMemcpyDtoHAsync(
                incoming.pointer, address(tensor) + 4 * from, 4L * count, card.compute),
            "copying from the card");
        card.await(card.compute);
        incoming.bytes.asFloatBuffer().get(values, (int) from, count);
      }
    }
    return values;
  }

  @Override
  public void close() {
    blocks.forEach(this::release);
    card.await(card.compute);
    cudart.cuMemPoolDestroy(pool);
    for (Pinned pinned : List.of(outgoing[0], outgoing[1], incoming)) {
      cudart.cuMemFreeHost(pinned.pointer);
    }
  }
}
