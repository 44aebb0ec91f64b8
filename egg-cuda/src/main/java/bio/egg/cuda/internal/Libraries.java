package bio.egg.cuda.internal;

import bio.egg.core.EngineException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bytedeco.cuda.global.cublas;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.cuda.global.nvrtc;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;

/** Loads NVIDIA's libraries, and turns their failures into messages that say what is missing. */
final class Libraries {
  private static final int OUT_OF_MEMORY = 2;
  private static final int NO_DEVICE = 100;
  private static final int DRIVER_VERSION = 13_000;

  /** A class whose library failed to load gives no reason the second time. */
  private static @Nullable String failure;

  private Libraries() {}

  static synchronized void load() {
    if (failure != null) {
      throw new EngineException(failure);
    }
    try {
      for (Class<?> library : List.of(cudart.class, nvrtc.class, cublas.class)) {
        Loader.load(library);
      }
    } catch (LinkageError e) {
      failure = missing(e);
      throw new EngineException(failure, e);
    }
    check(cudart.cuInit(0), "starting the driver");
    int[] version = new int[1];
    check(cudart.cuDriverGetVersion(version), "asking for the driver's version");
    if (version[0] < DRIVER_VERSION) {
      throw new EngineException(
          "the NVIDIA driver supports CUDA "
              + version[0] / 1000
              + " only; CUDA 13 needs driver 580 or later");
    }
  }

  static String missing(Throwable error) {
    String messages =
        Stream.iterate(error, Objects::nonNull, Throwable::getCause)
            .map(cause -> String.valueOf(cause.getMessage()))
            .collect(Collectors.joining("; "));
    if (messages.contains("libcuda.so")) {
      return "no NVIDIA driver is installed (libcuda.so.1 was not found)";
    }
    return Stream.of("libcudart", "libnvrtc", "libcublas")
        .filter(library -> messages.contains(library))
        .findFirst()
        .map(
            library ->
                "CUDA 13's "
                    + library
                    + " was not found; install the CUDA toolkit, or put its libraries on LD_LIBRARY_PATH")
        .orElse("the CUDA bindings for " + Loader.getPlatform() + " did not load: " + messages);
  }

  static void check(int status, String action) {
    if (status != 0) {
      throw new EngineException(explain(status, action));
    }
  }

  static String outOfMemory(String action) {
    return "the card ran out of memory while "
        + action
        + "; lower the batch size (--batch-size), the network's width, or the threads that score at once (--threads)";
  }

  static String explain(int status, String action) {
    if (status == OUT_OF_MEMORY) {
      return outOfMemory(action);
    }
    if (status == NO_DEVICE) {
      return "the NVIDIA driver finds no card; check nvidia-smi and CUDA_VISIBLE_DEVICES";
    }
    BytePointer name = new BytePointer();
    return "CUDA failed while "
        + action
        + ": "
        + (cudart.cuGetErrorName(status, name) == 0
            ? name.getString(StandardCharsets.UTF_8)
            : "error " + status);
  }
}
