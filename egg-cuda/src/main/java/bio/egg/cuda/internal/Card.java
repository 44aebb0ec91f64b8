package bio.egg.cuda.internal;

import static bio.egg.cuda.internal.Libraries.check;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;

/** The first visible card, with one stream that computes and one that uploads meanwhile. */
final class Card implements AutoCloseable {
  final int device;
  final CUstream_st compute = new CUstream_st();
  final CUstream_st uploads = new CUstream_st();
  private final CUctx_st context = new CUctx_st();
  private volatile boolean closed;

  Card() {
    int[] found = new int[1];
    check(cudart.cuDeviceGet(found, 0), "finding a card");
    device = found[0];
    check(cudart.cuDevicePrimaryCtxRetain(context, device), "opening the card");
    enter();
    for (CUstream_st stream : List.of(compute, uploads)) {
      check(cudart.cuStreamCreate(stream, cudart.CU_STREAM_NON_BLOCKING), "making a stream");
    }
  }

  /** Binds the calling thread to the card; each entry into the driver needs it. */
  void enter() {
    if (closed) {
      throw new IllegalStateException("the engine is closed");
    }
    check(cudart.cuCtxSetCurrent(context), "binding a thread to the card");
  }

  String name() {
    try (BytePointer name = new BytePointer(256)) {
      check(cudart.cuDeviceGetName(name, 256, device), "asking for the card's name");
      return name.capacity(0).limit(0).getString(StandardCharsets.UTF_8);
    }
  }

  /** Returns the compute capability, such as 90 for 9.0. */
  int capability() {
    return 10 * attribute(cudart.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
        + attribute(cudart.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  }

  private int attribute(int attribute) {
    int[] value = new int[1];
    check(cudart.cuDeviceGetAttribute(value, attribute, device), "asking about the card");
    return value[0];
  }

  void await(CUstream_st stream) {
    check(cudart.cuStreamSynchronize(stream), "computing");
  }

  boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    cudart.cuStreamDestroy(compute);
    cudart.cuStreamDestroy(uploads);
    cudart.cuDevicePrimaryCtxRelease(device);
  }
}
