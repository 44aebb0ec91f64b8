package bio.egg.assess.batch;

import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

  /** A batch that runs on up to {@code threads} threads. */
  public Batch(List<Input> inputs, int threads) {
    this(inputs, threads, () -> {});
  }

  /** A batch that calls {@code afterEach} whenever an input is done, to show progress. */
  public Batch(List<Input> inputs, int threads, Runnable afterEach) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    this.inputs = List.copyOf(inputs);
    this.threads = threads;
    this.afterEach = afterEach;
  }

  /**
   * Writes each input's rows, with its name as {@code model} and, unless the task has set one,
   * {@code ok} as {@code status}. A failed input gets one row with the status of its failure.
   *
   * @return the number of inputs that failed
   */
  public int tabulate(Task<List<Row>> task, TableWriter table) throws IOException {
    return run(
        task,
        new Sink<>() {
          @Override
          public void accept(Input input, List<Row> rows) throws IOException {
            for (Row row : rows) {
              row.put("model", input.name());
              table.write(row.has("status") ? row : row.put("status", "ok"));
            }
            table.flush();
          }

          @Override
          public void reject(Input input, Failure failure) throws IOException {
            accept(input, List.of(new Row().put("status", failure.status())));
          }
        });
  }

  /**
   * Runs the task on every input.
   *
   * @return the number of inputs that failed
   */
  public <T> int run(Task<T> task, Sink<T> sink) throws IOException {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      Deque<Future<T>> pending = new ArrayDeque<>();
      Iterator<Input> waiting = inputs.iterator();
      int failures = 0;
      for (Input input : inputs) {
        while (waiting.hasNext() && pending.size() < (long) threads * RESULTS_PER_THREAD) {
          Path file = waiting.next().path();
          pending.add(workers.submit(() -> task.apply(requireFile(file))));
        }
        try {
          sink.accept(input, pending.remove().get());
        } catch (ExecutionException e) {
          failures++;
          sink.reject(input, report(input, Objects.requireNonNullElse(e.getCause(), e)));
        }
        afterEach.run();
      }
      return failures;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the batch was interrupted");
    } finally {
      workers.shutdownNow();
    }
  }

  private static Path requireFile(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    if (!Files.isReadable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    if (Files.isDirectory(path)) {
      throw new InputException("empty_folder", "no structure files in this folder");
    }
    return path;
  }

  private static Failure report(Input input, Throwable thrown) {
    Failure failure = Failure.of(thrown);
    boolean named = failure.message().startsWith(input.path().toString());
    LOG.warn("{}{}", named ? "" : input.name() + ": ", failure.message());
    LOG.debug("Caused by", thrown);
    return failure;
  }
}
