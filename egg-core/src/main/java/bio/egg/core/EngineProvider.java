package bio.egg.core;

import java.util.Set;

/** The service through which an optional module offers its engine to {@link Engine#open}. */
public interface EngineProvider {
  /** Returns the names that it answers to. Several providers may answer to {@code cuda}. */
  Set<String> names();

  /**
   * Starts the engine. Nothing native is loaded before this call.
   *
   * @throws EngineException that says what is missing
   */
  Engine open(String name, int threads);
}
