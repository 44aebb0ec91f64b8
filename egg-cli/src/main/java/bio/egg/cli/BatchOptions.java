package bio.egg.cli;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.batch.Inputs;
import bio.egg.assess.batch.ResumableTable;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.structure.Status;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  private static final Set<String> INCIDENTAL =
      Set.of("--resume", "--threads", "--output", "--allow-failures");

  /** Writes something other than a table. */
  @FunctionalInterface
  interface Output {
    /** Returns the number of inputs that failed. */
    int write(Batch batch, OutputStream out) throws IOException;
  }

  /** Work on the inputs that writes its results itself, or afterwards. */
  @FunctionalInterface
  interface Job {
    /**
     * Returns the number of inputs that failed.
     *
     * @param batchOf makes the batch for all the inputs, or for those that an earlier run has left
     */
    int run(Function<List<Input>, Batch> batchOf) throws IOException;
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Structure files (PDB, mmCIF or BinaryCIF, plain or compressed), zip or tar archives, folders of either, or - for standard input.")
  private List<String> paths = new ArrayList<>();

  @Mixin private OutputOptions output = new OutputOptions();

  @Option(
      names = "--resume",
      description = "Go on with the TSV or CSV --output of a run that was stopped.")
  private boolean resume;

  @Option(
      names = "--allow-failures",
      description = "Exit with 0 even if some inputs cannot be scored, as a pipeline may need.")
  private boolean allowFailures;

  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  private @Nullable Inputs opened;
  private boolean onlyInputsFailed = true;

  List<Input> inputs() throws IOException {
    if (opened == null) {
      opened = Inputs.open(paths);
    }
    return opened.list();
  }

  OutputOptions output() {
    return output;
  }

  boolean resume() {
    return resume;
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
    checkOutput(task, alsoRead);
    Optional<Path> file = output.regularFile();
    if (file.isEmpty() || format == Format.JSON || output.isText()) {
      refuseResume();
      int longestName = inputs().stream().mapToInt(input -> input.name().length()).max().orElse(0);
      Map<String, Integer> widths =
          Map.of("model", longestName, "status", Status.SINGLE_CHAIN.toString().length());
      Job job =
          batchOf ->
              output.write(
                  columns,
                  widths,
                  List.of(),
                  table -> batchOf.apply(inputs()).tabulate(task, table));
      // On a terminal the rows themselves show the progress, and a bar would break into them.
      return output.isTerminal() ? exitStatus(job.run(all -> batch(all, () -> {}))) : run(job);
    }
    ResumableTable table = new ResumableTable(file.get(), format, columns, settings(alsoRead));
    OutputOptions.checkTarget(
        table.partial(), read(alsoRead).stream().filter(Files::isRegularFile).toList());
    return run(batchOf -> table.write(inputs(), resume, batchOf, task));
  }

  /** As {@link #tabulate}, for any output. */
  int write(Output content, @Nullable Path... alsoRead) throws IOException {
    refuseResume();
    return run(
        batchOf -> {
          Batch batch = batchOf.apply(inputs());
          int[] failures = {0};
          output.write(read(alsoRead), out -> failures[0] = content.write(batch, out));
          return failures[0];
        });
  }

  private void refuseResume() {
    if (resume) {
      throw new UsageException("--resume needs a TSV or CSV file as --output");
    }
  }

  /** Runs a job while showing its progress, and returns the command's exit status. */
  int run(Job job) throws IOException {
    int total = inputs().size();
    try (Progress progress = new Progress("Models", total)) {
      return exitStatus(
          job.run(
              left -> {
                progress.skip(total - left.size());
                return batch(left, progress::step);
              }));
    }
  }

  private Batch batch(List<Input> inputs, Runnable afterEach) {
    return new Batch(inputs, threads(), afterEach)
        .onFailure(status -> onlyInputsFailed &= Failure.isFaultOfInput(status));
  }

  private int exitStatus(int failures) {
    return failures == 0 || (allowFailures && onlyInputsFailed) ? 0 : 1;
  }

  /**
   * Refuses an output that must not be replaced, before any work is done.
   *
   * @param task names the confidence files beside the inputs
   */
  void checkOutput(Batch.Task<?> task, @Nullable Path... alsoRead) throws IOException {
    List<Path> read = read(alsoRead);
    Optional<Path> file = output.regularFile().filter(Files::exists);
    if (file.isPresent() && !OutputOptions.isOwnTable(file.get())) {
      inputs().stream()
          .map(Input::file)
          .distinct()
          .forEach(input -> read.addAll(task.companions(input)));
    }
    output.check(read);
  }

  /** Every file on disk that the command reads, but for confidence files. */
  List<Path> read(@Nullable Path... alsoRead) throws IOException {
    List<Path> read = new ArrayList<>();
    inputs().stream().map(Input::file).distinct().forEach(read::add);
    Stream.of(alsoRead).filter(Objects::nonNull).forEach(read::add);
    return read;
  }

  /**
   * All that decides the rows besides the inputs. The class path stands for the build, and so for
   * the bundled models.
   */
  String settings(@Nullable Path... alsoRead) {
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
