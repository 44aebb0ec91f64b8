package bio.egg.cuda.internal;

import bio.egg.core.Activation;
import bio.egg.core.EngineException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.cuda.global.nvrtc;
import org.bytedeco.cuda.nvrtc._nvrtcProgram;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Compiles {@code kernels.cu} with NVRTC, once in a process for each kind of card. */
final class KernelCompiler {
  private static final Map<Integer, byte[]> IMAGES = new ConcurrentHashMap<>();

  private KernelCompiler() {}

  /** Returns machine code or, for a card newer than NVRTC, PTX that the driver finishes. */
  static byte[] image(int capability) {
    return IMAGES.computeIfAbsent(capability, KernelCompiler::compile);
  }

  private static byte[] compile(int capability) {
    int[] count = new int[1];
    check(nvrtc.nvrtcGetNumSupportedArchs(count));
    int[] known = new int[count[0]];
    check(nvrtc.nvrtcGetSupportedArchs(known));
    int target =
        Arrays.stream(known)
            .filter(architecture -> architecture <= capability)
            .max()
            .orElseThrow(
                () ->
                    new EngineException(
                        "the card's compute capability, "
                            + capability / 10.0
                            + ", is too old for CUDA 13; use ND4J's CUDA backend"));
    boolean exact = target == capability;
    List<String> options =
        new ArrayList<>(
            List.of(
                "--gpu-architecture=" + (exact ? "sm_" : "compute_") + target,
                "-DBLOCK=" + Kernels.BLOCK,
                "-DEACH=" + Kernels.EACH,
                "-DTERMS=" + Kernels.TERMS));
    for (Activation function : Activation.values()) {
      options.add("-D" + function + "=" + Kernels.code(function));
    }
    _nvrtcProgram program = new _nvrtcProgram();
    try (BytePointer source = new BytePointer(source(), StandardCharsets.UTF_8);
        BytePointer name = new BytePointer("kernels.cu", StandardCharsets.UTF_8);
        PointerPointer<BytePointer> arguments =
            new PointerPointer<>(options.toArray(String[]::new));
        SizeTPointer size = new SizeTPointer(1)) {
      check(nvrtc.nvrtcCreateProgram(program, source, name, 0, (PointerPointer<?>) null, null));
      if (nvrtc.nvrtcCompileProgram(program, options.size(), arguments) != 0) {
        check(nvrtc.nvrtcGetProgramLogSize(program, size));
        byte[] log = new byte[(int) size.get()];
        check(nvrtc.nvrtcGetProgramLog(program, log));
        throw new EngineException(
            "NVRTC could not compile the kernels: "
                + new String(log, StandardCharsets.UTF_8).trim());
      }
      check(exact ? nvrtc.nvrtcGetCUBINSize(program, size) : nvrtc.nvrtcGetPTXSize(program, size));
      byte[] image = new byte[(int) size.get()];
      check(exact ? nvrtc.nvrtcGetCUBIN(program, image) : nvrtc.nvrtcGetPTX(program, image));
      return image;
    } finally {
      nvrtc.nvrtcDestroyProgram(program);
    }
  }

  private static String source() {
    try (InputStream in =
        Objects.requireNonNull(KernelCompiler.class.getResourceAsStream("kernels.cu"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void check(int status) {
    if (status != 0) {
      throw new EngineException(
          "NVRTC failed: " + nvrtc.nvrtcGetErrorString(status).getString(StandardCharsets.UTF_8));
    }
  }
}
