package bio.egg.cuda.internal;

import bio.egg.core.Engine;
import bio.egg.core.EngineProvider;
import java.util.Set;

/** Offers this module's engine to {@link Engine#open} as {@code cuda}. */
public final class CudaProvider implements EngineProvider {
  /** Called by the service loader. */
  public CudaProvider() {}

  @Override
  public Set<String> names() {
    return Set.of("cuda");
  }

  @Override
  public Engine open(String name, int threads) {
    Libraries.load();
    return new CudaEngine();
  }
}
