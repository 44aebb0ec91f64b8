package bio.egg.core;

import java.util.Locale;
import java.util.ServiceLoader;
import java.util.StringJoiner;

/** Finds engines by name. */
final class Engines {
  private static final EngineProvider JAVA = javaProvider();

  private Engines() {}

  /**
   * By name, since this package must not depend on an engine. Not as a service like the others, so
   * that the default engine survives in a merged jar that has lost its service files.
   */
  private static EngineProvider javaProvider() {
    try {
      return Class.forName("bio.egg.core.internal.cpu.JavaProvider")
          .asSubclass(EngineProvider.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("egg-core lacks its Java engine", e);
    }
  }

  static Engine open(String name, int threads) {
    String key = name.toLowerCase(Locale.ROOT);
    if (JAVA.names().contains(key)) {
      return JAVA.open(key, threads);
    }
    StringJoiner reasons = new StringJoiner("; ", "the " + key + " engine cannot start: ", "");
    reasons.setEmptyValue(
        key.equals("nd4j") || key.equals("cuda")
            ? "the "
                + key
                + " engine is not installed: bio.egg:egg-"
                + key
                + " is not on the class path"
            : "there is no engine named '" + name + "'; the engines are java, nd4j and cuda");
    for (EngineProvider provider : ServiceLoader.load(EngineProvider.class)) {
      if (provider.names().contains(key)) {
        try {
          return provider.open(key, threads);
        } catch (EngineException e) {
          reasons.add(e.getMessage());
        }
      }
    }
    throw new EngineException(reasons.toString());
  }
}
