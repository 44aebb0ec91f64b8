package bio.egg.cli;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.batch.Inputs;
import bio.egg.assess.batch.ResumableTable;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The arguments of a command that turns structure files into rows: the paths, the output and the
 * threads. {@link Main} closes it.
 */
final class BatchOptions implements Closeable {
  /** The options that have no bearing on the rows. */
  private static final Set<String> INCIDENTAL = Set.of("--resume", "--threads", "--output");

  /** Writes something other than a table. */
  @FunctionalInterface
  interface Output {
    /** Returns the number of inputs that failed. */
    int write(Batch batch, OutputStream out) throws IOException;
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Structure files (PDB, mmCIF or BinaryCIF, plain or gzipped), folders, zip or tar archives of them, or - for standard input.")
  private List<String> paths = new ArrayList<>();

  @Mixin private OutputOptions output = new OutputOptions();

  @Option(
      names = "--resume",
      description = "Go on with the TSV or CSV --output of a run that was stopped.")
  private boolean resume;

  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  private @Nullable Inputs opened;

  List<Input> inputs() throws IOException {
    if (opened == null) {
      opened = Inputs.open(paths);
    }
    return opened.list();
  }

  OutputOptions output() {
    return output;
  }

  int threads() {
    return threads.count();
  }

  /** Threads go to files first, and what is left over to each file's arithmetic. */
  int threadsPerInput() throws IOException {
    return Math.max(1, threads() / inputs().size());
  }

  /**
   * Writes the task's rows for every input, and returns the command's exit status.
   *
   * @param columns all columns, with {@code model} and {@code status}, which are filled in here
   * @param alsoRead the other files that the command reads; null stands for an option not given
   */
  int tabulate(List<String> columns, Batch.Task<List<Row>> task, @Nullable Path... alsoRead)
      throws IOException {
    Format format = output.format();
    Optional<Path> file = output.regularFile();
    if (file.isEmpty() || format == Format.JSON) {
      return write(
          (batch, out) -> {
            try (TableWriter table = TableWriter.open(out, format, columns)) {
              return batch.tabulate(task, table);
            }
          },
          alsoRead);
    }
    ResumableTable table = new ResumableTable(file.get(), format, columns, settings(alsoRead));
    List<Path> read = read(alsoRead);
    OutputOptions.checkTarget(file.get(), read);
    OutputOptions.checkTarget(table.partial(), read.stream().filter(Files::isRegularFile).toList());
    List<Input> inputs = inputs();
    try (Progress progress = new Progress("Models", inputs.size())) {
      Function<List<Input>, Batch> batch =
          left -> {
            progress.skip(inputs.size() - left.size());
            return new Batch(left, threads(), progress::step);
          };
      return table.write(inputs, resume, batch, task) == 0 ? 0 : 1;
    }
  }

  /** As {@link #tabulate}, for any output. */
  int write(Output content, @Nullable Path... alsoRead) throws IOException {
    if (resume) {
      throw new UsageException("--resume needs a TSV or CSV file as --output");
    }
    boolean rowsShowProgress = output.file().isEmpty() && Boolean.getBoolean("egg.terminal.out");
    int[] failures = {0};
    try (Progress progress = new Progress("Models", inputs().size())) {
      Batch batch = new Batch(inputs(), threads(), rowsShowProgress ? () -> {} : progress::step);
      output.write(read(alsoRead), out -> failures[0] = content.write(batch, out));
    }
    return failures[0] == 0 ? 0 : 1;
  }

  /** Every file that the command reads, archives included. */
  List<Path> read(@Nullable Path... alsoRead) throws IOException {
    List<Path> read = new ArrayList<>();
    inputs().forEach(input -> read.add(input.path()));
    paths.stream().map(Path::of).filter(Files::isRegularFile).forEach(read::add);
    Stream.of(alsoRead).filter(Objects::nonNull).forEach(read::add);
    return read;
  }

  /** The class path stands for the build, and so for the bundled models. */
  private String settings(@Nullable Path... alsoRead) {
    Stream<String> options =
        Objects.requireNonNull(command).commandLine().getParseResult().matchedOptionsSet().stream()
            .filter(option -> !INCIDENTAL.contains(option.longestName()))
            .map(option -> option.longestName() + option.originalStringValues())
            .sorted();
    Stream<String> files = Stream.of(alsoRead).filter(Objects::nonNull).map(ResumableTable::stamp);
    return Stream.concat(options, files).toList() + System.getProperty("java.class.path");
  }

  @Override
  public void close() throws IOException {
    if (opened != null) {
      opened.close();
    }
  }
}
