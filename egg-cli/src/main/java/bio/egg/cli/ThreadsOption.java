package bio.egg.cli;

import picocli.CommandLine.Option;

/** {@code --threads}. */
final class ThreadsOption {
  private static final int MAX_THREADS = 4096;

  @Option(
      names = {"-j", "--threads"},
      paramLabel = "N",
      description = "Threads to use (default: all ${DEFAULT-VALUE} processors).")
  private int threads = Runtime.getRuntime().availableProcessors();

  int count() {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new UsageException("--threads must be from 1 to " + MAX_THREADS + ", not " + threads);
    }
    return threads;
  }
}
