package bio.egg.cli;

import picocli.CommandLine.Option;

/** {@code --seed}. */
final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of the random numbers (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  long value() {
    return seed;
  }
}
