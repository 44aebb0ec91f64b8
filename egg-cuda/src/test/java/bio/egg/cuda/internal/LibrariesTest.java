package bio.egg.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import org.junit.jupiter.api.Test;

class LibrariesTest {
  @Test
  void namesWhatIsMissing() {
    assertThat(Libraries.missing(linkError("libcuda.so.1"))).contains("no NVIDIA driver");
    assertThat(Libraries.missing(linkError("libcublas.so.13")))
        .contains("libcublas", "CUDA toolkit");
    assertThat(Libraries.explain(100, "starting")).contains("no card");
    assertThat(Libraries.explain(2, "training")).contains("out of memory", "--batch-size");
  }

  private static Throwable linkError(String library) {
    return new UnsatisfiedLinkError("no jnicudart in java.library.path")
        .initCause(
            new UnsatisfiedLinkError(
                "/cache/libjnicudart.so: " + library + ": cannot open shared object file"));
  }

  @Test
  void startsOnTheCardOrSaysWhyAndNeverFallsBack() {
    for (int attempt = 0; attempt < 2; attempt++) {
      try (Engine engine = Engine.open("cuda", 1)) {
        assertThat(engine).isInstanceOf(CudaEngine.class);
      } catch (EngineException e) {
        assertThat(e.getMessage())
            .startsWith("the cuda engine cannot start: ")
            .containsAnyOf("NVIDIA driver", "CUDA 13", "CUDA bindings");
      }
    }
  }
}
