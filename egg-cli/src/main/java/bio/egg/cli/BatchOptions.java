package bio.egg.cli;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/**
 * The arguments of a command that turns structure files into rows: the paths, the output and the
 * threads.
 */
final class BatchOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Structure files (PDB, mmCIF or BinaryCIF, plain or gzipped), or folders of them.")
  private List<String> paths = new ArrayList<>();

  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private ThreadsOption threads = new ThreadsOption();

  List<Input> inputs() throws IOException {
    return Input.find(paths);
  }

  OutputOptions output() {
    return output;
  }

  int threads() {
    return threads.count();
  }

  /**
   * Writes the task's rows for every input, and returns the command's exit status.
   *
   * @param columns all columns, with {@code model} and {@code status}, which are filled in here
   * @param alsoRead the other files that the command reads; null stands for an option not given
   */
  int tabulate(List<String> columns, Batch.Task<List<Row>> task, @Nullable Path... alsoRead)
      throws IOException {
    List<Input> inputs = inputs();
    List<Path> read =
        Stream.concat(
                inputs.stream().map(Input::path), Stream.of(alsoRead).filter(Objects::nonNull))
            .toList();
    boolean rowsShowProgress = output.file().isEmpty() && Boolean.getBoolean("egg.terminal.out");
    try (Progress progress = new Progress("Models", inputs.size())) {
      Batch batch = new Batch(inputs, threads(), rowsShowProgress ? () -> {} : progress::step);
      return output.write(columns, read, table -> batch.tabulate(task, table));
    }
  }
}
