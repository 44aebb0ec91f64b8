package bio.egg.assess.batch;

import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a task on many files in parallel, and hands the results over in the order of the files.
 *
 * <p>Only a few results for each thread are held at a time. A file that fails is logged and
 * reported, and the rest go on.
 */
public final class Batch {
  private static final Logger LOG = LoggerFactory.getLogger(Batch.class);

  /** How far the workers may run ahead of a slow input. */
  private static final int RESULTS_PER_THREAD = 16;

  /** The work on one file. Several threads call it at once. */
  @FunctionalInterface
  public interface Task<T> {
    /** Computes the file's result, or throws what {@link Failure#of} will name. */
    T apply(Path file) throws IOException;

    /** What a batch calls. Override it for the name under which the user knows the file. */
    default T apply(Input input) throws IOException {
      return apply(input.path());
    }

    /**
     * The other files that the result for this one rests on, so that a resumed run sees changes.
     */
    default List<Path> companions(Path file) {
      return List.of();
    }

    /** The failures inside a result, such as that of one of the file's models. */
    default List<Status> failures(T result) {
      return List.of();
    }
  }

  /** Receives what became of each input, on the calling thread. An exception ends the batch. */
  @FunctionalInterface
  public interface Sink<T> {
    /** Takes a result. */
    void accept(Input input, T result) throws IOException;

    /** Takes a failure, which has been logged already. */
    default void reject(Input input, Failure failure) throws IOException {}
  }

  private final List<Input> inputs;
  private final int threads;
  private final Runnable afterEach;
  private final @Nullable Executor executor;
  private final Consumer<Status> onFailure;

  /** A batch that runs on up to {@code threads} threads. */
  public Batch(List<Input> inputs, int threads) {
    this(inputs, threads, () -> {});
  }

  /** A batch that calls {@code afterEach} whenever an input is done, to show progress. */
  public Batch(List<Input> inputs, int threads, Runnable afterEach) {
    this(inputs, threads, afterEach, null, status -> {});
  }

  private Batch(
      List<Input> inputs,
      int threads,
      Runnable afterEach,
      @Nullable Executor executor,
      Consumer<Status> onFailure) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    this.inputs = List.copyOf(inputs);
    this.threads = threads;
    this.afterEach = afterEach;
    this.executor = executor;
    this.onFailure = onFailure;
  }

  /**
   * The same batch on the caller's executor, which it never shuts down. The number of threads then
   * only limits how far the work runs ahead.
   */
  public Batch on(Executor workers) {
    return new Batch(inputs, threads, afterEach, workers, onFailure);
  }

  /**
   * The same batch, which also tells a listener the cause of each failure, on the calling thread.
   */
  public Batch onFailure(Consumer<Status> listener) {
    return new Batch(inputs, threads, afterEach, executor, listener);
  }

  /**
   * Writes each input's rows, with its name as {@code model} and, unless the task has set one,
   * {@code ok} as {@code status}. A failed input gets one row with the status of its failure.
   *
   * @return the number of inputs that failed
   */
  public int tabulate(Task<List<Row>> task, TableWriter table) throws IOException {
    return tabulate(task, table, (input, failed) -> {});
  }

  int tabulate(Task<List<Row>> task, TableWriter table, Sink<Boolean> written) throws IOException {
    int[] failures = {0};
    run(
        task,
        new Sink<>() {
          @Override
          public void accept(Input input, List<Row> rows) throws IOException {
            rows.forEach(row -> row.failure().ifPresent(onFailure));
            write(input, rows);
          }

          private void write(Input input, List<Row> rows) throws IOException {
            for (Row row : rows) {
              row.put("model", input.name());
              table.write(row.has("status") ? row : row.status(Status.OK));
            }
            table.flush();
            boolean failed = rows.stream().anyMatch(Row::failed);
            failures[0] += failed ? 1 : 0;
            written.accept(input, failed);
          }

          @Override
          public void reject(Input input, Failure failure) throws IOException {
            write(input, List.of(new Row().fail(failure.status())));
          }
        });
    return failures[0];
  }

  /**
   * Runs the task on every input. An interrupt cancels the work, and ends the batch with an {@link
   * InterruptedIOException}.
   *
   * @return the number of inputs that failed
   */
  public <T> int run(Task<T> task, Sink<T> sink) throws IOException {
    if (executor != null) {
      return run(task, sink, executor);
    }
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      return run(task, sink, workers);
    } finally {
      stop(workers);
    }
  }

  private <T> int run(Task<T> task, Sink<T> sink, Executor workers) throws IOException {
    Deque<Future<T>> pending = new ArrayDeque<>();
    try {
      Iterator<Input> waiting = inputs.iterator();
      int failures = 0;
      for (Input input : inputs) {
        while (waiting.hasNext() && pending.size() < (long) threads * RESULTS_PER_THREAD) {
          Input next = waiting.next();
          FutureTask<T> work = new FutureTask<>(() -> apply(task, next));
          pending.add(work);
          workers.execute(work);
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        try {
          T result = pending.element().get();
          task.failures(result).forEach(onFailure);
          sink.accept(input, result);
        } catch (ExecutionException e) {
          failures++;
          Failure failure = report(input, Objects.requireNonNullElse(e.getCause(), e));
          onFailure.accept(failure.status());
          sink.reject(input, failure);
        }
        pending.remove();
        afterEach.run();
      }
      return failures;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the batch was interrupted");
    } finally {
      pending.forEach(work -> work.cancel(true));
    }
  }

  /** Waits for tasks that are under way, so that none outlives what it works with. */
  private static void stop(ExecutorService workers) {
    workers.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      workers.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static <T> T apply(Task<T> task, Input input) throws IOException {
    Failure fault = input.fault();
    if (fault != null) {
      throw new InputException(fault.status(), fault.message());
    }
    return input.whileOpen(
        path -> {
          check(path);
          return task.apply(input);
        });
  }

  private static void check(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    if (!Files.isReadable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    if (Files.isDirectory(path)) {
      throw new InputException(Status.EMPTY_FOLDER, "no structure files in this folder");
    }
    Archive.checkIfZipped(path);
  }

  private static Failure report(Input input, Throwable thrown) {
    Failure failure = Failure.of(thrown);
    String path = input.lastPath();
    String message = failure.message();
    LOG.warn(
        "{}{}",
        input.name(),
        message.startsWith(path) ? message.substring(path.length()) : ": " + message);
    LOG.debug("Caused by", thrown);
    return failure;
  }
}
