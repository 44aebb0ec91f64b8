package bio.egg.core.internal.cpu;

import bio.egg.core.Engine;
import bio.egg.core.EngineProvider;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;

/** Offers the default engine, whose further threads are those of the common pool. */
public final class JavaProvider implements EngineProvider {
  /** For {@link Engine#java}. */
  public JavaProvider() {}

  @Override
  public Set<String> names() {
    return Set.of("java");
  }

  @Override
  public Engine open(String name, int threads) {
    return new JavaEngine(threads, ForkJoinPool.commonPool());
  }
}
