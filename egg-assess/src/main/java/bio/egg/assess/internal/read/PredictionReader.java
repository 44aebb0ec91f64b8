package bio.egg.assess.internal.read;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Row;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a file into predictions, one at a time, and does some work on each. A model that fails is
 * logged, and costs only its own result. Threads may share it.
 */
public final class PredictionReader {
  private static final Logger LOG = LoggerFactory.getLogger(PredictionReader.class);

  /** The work on one prediction. Several threads call it at once. */
  @FunctionalInterface
  public interface Work<T> {
    /** Computes the result, or throws what {@link Failure#of} will name. */
    T apply(Prediction prediction) throws IOException;
  }

  private PredictionReader() {}

  /** A reader that looks at no file but the structure's. */
  public static PredictionReader structuresOnly() {
    return new PredictionReader();
  }

  /** Returns a result for each of the file's models, or throws if the file fails as a whole. */
  public <T> List<Result<T>> read(Input input, Work<T> work) throws IOException {
    List<Result<T>> results = new ArrayList<>();
    Structures.readEach(
        input.path(),
        new Structures.ModelAction() {
          @Override
          public void accept(Structure structure) {
            int number = results.size() + 1;
            try {
              results.add(
                  new Result<>(
                      input.name(),
                      number,
                      work.apply(new Prediction(input.name(), number, input.path(), structure)),
                      null));
            } catch (IOException | RuntimeException e) {
              results.add(failed(input, number, e));
            }
          }

          @Override
          public void reject(StructureException fault) {
            results.add(failed(input, results.size() + 1, fault));
          }
        });
    return results;
  }

  private static <T> Result<T> failed(Input input, int number, Exception thrown) {
    Failure failure = Failure.of(thrown);
    LOG.warn("{}, model {}: {}", input.name(), number, failure.message());
    LOG.debug("Caused by", thrown);
    return new Result<>(input.name(), number, null, failure);
  }

  /** Returns the task of a batch that gives each file's results. */
  public <T> Batch.Task<List<Result<T>>> results(Work<T> work) {
    return task(work, results -> results);
  }

  /** Returns the task of a batch that writes a table. A model that fails gets one row. */
  public Batch.Task<List<Row>> rows(Work<List<Row>> work) {
    return task(
        work,
        results -> results.stream().flatMap(result -> result.rows(rows -> rows).stream()).toList());
  }

  private <T, R> Batch.Task<R> task(Work<T> work, Function<List<Result<T>>, R> finish) {
    return new Batch.Task<>() {
      @Override
      public R apply(Path file) throws IOException {
        return apply(Input.of(file));
      }

      @Override
      public R apply(Input input) throws IOException {
        return finish.apply(read(input, work));
      }
    };
  }
}
