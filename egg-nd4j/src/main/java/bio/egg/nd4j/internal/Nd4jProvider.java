package bio.egg.nd4j.internal;

import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import bio.egg.core.EngineProvider;
import java.util.Set;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Offers ND4J to {@link Engine#open}: as {@code nd4j} on the backend that ND4J picks, and as {@code
 * cuda} on its CUDA backend or not at all.
 */
public final class Nd4jProvider implements EngineProvider {
  /** Called by the service loader. */
  public Nd4jProvider() {}

  @Override
  public Set<String> names() {
    return Set.of("nd4j", "cuda");
  }

  /** Starts the engine. ND4J's thread count is one setting for the whole process. */
  @Override
  public Engine open(String name, int threads) {
    boolean wantsCard = name.equals("cuda");
    if (CudaCard.isBackendInstalled()) {
      CudaCard.find().requireSupported();
    } else if (wantsCard) {
      throw new EngineException(
          "ND4J's CUDA backend is not on the class path: build egg-nd4j with -Dnd4j.cuda");
    }
    try {
      boolean onCard = !Nd4j.getEnvironment().isCPU();
      if (wantsCard && !onCard) {
        throw new EngineException("ND4J has started on its CPU backend, not on its CUDA backend");
      }
      if (onCard) {
        return new Nd4jEngine("nd4j: CUDA backend");
      }
      Nd4j.getEnvironment().setMaxMasterThreads(threads);
      Nd4j.factory().blas().setMaxThreads(threads);
      return new Nd4jEngine(
          "nd4j: native backend, " + threads + (threads == 1 ? " thread" : " threads"));
    } catch (LinkageError e) {
      throw new EngineException(
          "ND4J's native library did not load: " + (e.getCause() == null ? e : e.getCause()), e);
    }
  }
}
