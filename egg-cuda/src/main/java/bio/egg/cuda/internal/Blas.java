package bio.egg.cuda.internal;

import bio.egg.core.EngineException;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.nio.charset.StandardCharsets;
import org.bytedeco.cuda.cublas.cublasContext;
import org.bytedeco.cuda.global.cublas;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.FloatPointer;

/** Matrix products by cuBLAS. */
final class Blas implements AutoCloseable {
  private final Card card;
  private final cublasContext handle = new cublasContext();
  private final FloatPointer zero = new FloatPointer(1).put(0f);
  private final FloatPointer one = new FloatPointer(1).put(1f);

  /** Points into the card's memory. */
  private static final class DevicePointer extends FloatPointer {
    DevicePointer(Tensor tensor) {
      address = Memory.address(tensor);
    }
  }

  Blas(Card card) {
    this.card = card;
    check(cublas.cublasCreate_v2(handle));
    check(cublas.cublasSetStream_v2(handle, card.compute));
  }

  /** cuBLAS reads columns where tensors have rows, so it is asked for the transpose, b' a'. */
  synchronized void product(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out, Write write) {
    card.enter();
    check(
        cublas.cublasSgemm_v2(
            handle,
            operation(transposeB),
            operation(transposeA),
            out.columns(),
            out.rows(),
            transposeA ? a.rows() : a.columns(),
            one,
            new DevicePointer(b),
            b.stride(),
            new DevicePointer(a),
            a.stride(),
            write == Write.ADD ? one : zero,
            new DevicePointer(out),
            out.stride()));
  }

  /** As {@link #product}, on tensors whose words each hold two half-precision numbers. */
  synchronized void productOfHalves(
      Tensor a, boolean transposeA, Tensor b, boolean transposeB, Tensor out) {
    card.enter();
    check(
        cublas.cublasGemmEx(
            handle,
            operation(transposeB),
            operation(transposeA),
            out.columns(),
            out.rows(),
            transposeA ? a.rows() : 2 * a.columns(),
            one,
            new DevicePointer(b),
            cudart.CUDA_R_16F,
            2 * b.stride(),
            new DevicePointer(a),
            cudart.CUDA_R_16F,
            2 * a.stride(),
            zero,
            new DevicePointer(out),
            cudart.CUDA_R_32F,
            out.stride(),
            cublas.CUBLAS_COMPUTE_32F,
            cublas.CUBLAS_GEMM_DEFAULT));
  }

  private static int operation(boolean transpose) {
    return transpose ? cublas.CUBLAS_OP_T : cublas.CUBLAS_OP_N;
  }

  private static void check(int status) {
    if (status == cublas.CUBLAS_STATUS_ALLOC_FAILED) {
      throw new EngineException(Libraries.outOfMemory("running cuBLAS"));
    }
    if (status != 0) {
      throw new EngineException(
          "cuBLAS failed: "
              + cublas.cublasGetStatusString(status).getString(StandardCharsets.UTF_8));
    }
  }

  @Override
  public void close() {
    cublas.cublasDestroy_v2(handle);
    zero.close();
    one.close();
  }
}
