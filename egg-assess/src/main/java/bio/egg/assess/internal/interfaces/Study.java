package bio.egg.assess.internal.interfaces;

import bio.egg.core.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * The PI-score paper's study. The module egg-study provides it as a service, so that scoring needs
 * neither DL4J nor Tribuo.
 */
public interface Study {
  /** Receives the number of steps done, and of all steps. */
  @FunctionalInterface
  interface Listener {
    /** Called after each step. */
    void progressed(int done, int total);
  }

  /**
   * How to run it.
   *
   * @param engine what the SVMs run on
   * @param splits how many times 30% are held out; the paper has 10
   */
  record Settings(Engine engine, int splits, long seed, int threads, Listener listener) {}

  /** The installed study, if there is one. */
  static Optional<Study> find() {
    return ServiceLoader.load(Study.class).findFirst();
  }

  /** Writes the study's tables, and the models that it trains, into a folder. */
  void run(List<LabelledInterface> interfaces, Settings settings, Path folder) throws IOException;
}
