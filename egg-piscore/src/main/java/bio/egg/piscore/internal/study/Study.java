package bio.egg.piscore.internal.study;

import bio.egg.core.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * The PI-score paper's study. The module egg-study provides it as a service, so that scoring needs
 * neither DL4J nor Tribuo.
 */
public interface Study {
  /** Where interfaces come from. */
  enum Source {
    NATIVES,
    DECOYS,
    MODELS,
    POOLS;

    /** Its name in options and files. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** The table of its measured interfaces in a study's folder. */
    public Path measuredIn(Path folder) {
      return folder.resolve("interfaces-" + label() + ".tsv");
    }
  }

  /** Receives the progress of a part of the work. */
  @FunctionalInterface
  interface Listener {
    /** Called as a part begins, with nothing done, and after each of its steps. */
    void progressed(String part, int done, int total);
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

  /**
   * Measures the interfaces of the files that some tables list, into a folder.
   *
   * @param perTarget the most decoys near the native, and the most far from it, of one target
   * @return the number of files that failed
   */
  int measure(
      Map<Source, Path> tables,
      List<Path> alignments,
      int perTarget,
      Settings settings,
      Path folder)
      throws IOException;

  /** Writes the study's tables, and the models that it trains, beside the measured interfaces. */
  void run(Settings settings, Path folder) throws IOException;
}
