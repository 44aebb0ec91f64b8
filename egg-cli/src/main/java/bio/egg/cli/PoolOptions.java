package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Screen;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.jobs.DeclaredTargets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code rank} and {@code report} sort models into pools. */
final class PoolOptions {
  @Option(
      names = "--one-pool",
      description =
          "Take all models for those of one target (default: find the targets by their sequences).")
  private boolean onePool;

  @Option(
      names = "--targets",
      paramLabel = "TABLE",
      description =
          "A table with the columns model and target. Models that it lacks go by their sequences.")
  private @Nullable Path table;

  @Nullable Path table() {
    return table;
  }

  Screen.Builder screen(Egg egg, List<Input> inputs, int threads) throws IOException {
    if (onePool && table != null) {
      throw new UsageException("give --one-pool or --targets, not both");
    }
    Screen.Builder screen = Screen.with(egg).threads(threads);
    return table != null
        ? screen.targets(new DeclaredTargets(table).checkedAgainst(inputs)::of)
        : onePool ? screen.onePool() : screen;
  }
}
