package bio.egg.core;

import java.util.Locale;
import java.util.ServiceLoader;
import java.util.StringJoiner;

/** Finds engines by name. */
final class Engines {
  private Engines() {}

  static Engine open(String name, int threads) {
    String key = name.toLowerCase(Locale.ROOT);
    if (key.equals("java")) {
      return Engine.java(threads);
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
