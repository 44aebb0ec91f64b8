package bio.egg.cli;

import bio.egg.assess.Model;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --model}. */
final class ModelOption {
  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "A model file from 'egg train' (default: the bundled model).")
  private @Nullable Path file;

  @Nullable Path file() {
    return file;
  }

  Model read() throws IOException {
    return file == null ? Model.bundled() : Model.read(file);
  }
}
