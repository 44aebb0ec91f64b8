package bio.egg.cli;

import bio.egg.core.Engine;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** {@code --engine}. */
final class EngineOption {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "What computes: java, nd4j or cuda (default: ${DEFAULT-VALUE}).")
  private String name = "java";

  Engine open(int threads) {
    if (!List.of("java", "nd4j", "cuda").contains(name.toLowerCase(Locale.ROOT))) {
      throw new UsageException("there is no --engine " + name + "; there are java, nd4j and cuda");
    }
    return Engine.open(name, threads);
  }
}
