package bio.egg.assess.internal.read;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.confidence.ConfidenceFiles;
import bio.egg.assess.table.Row;
import bio.egg.structure.Confidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

  private final @Nullable ConfidenceFiles beside;

  private PredictionReader(@Nullable ConfidenceFiles beside) {
    this.beside = beside;
  }

  /** A reader that also takes the confidences that a predictor left beside a model. */
  public static PredictionReader withConfidences() {
    return new PredictionReader(new ConfidenceFiles());
  }

  /** A reader that looks at no file but the structure's. */
  public static PredictionReader structuresOnly() {
    return new PredictionReader(null);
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
                      work.apply(prediction(input, number, structure)),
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

  /** The files beside a model describe one structure, so they go with the first. */
  public Prediction prediction(Input input, int number, Structure structure) {
    Path file = input.path();
    Confidence confidence =
        beside == null || number > 1
            ? Confidence.NONE
            : beside.read(Input.stem(file), ConfidenceFiles.Folder.of(file), structure);
    confidence.problem().ifPresent(problem -> LOG.warn("{}: {}", input.name(), problem));
    return new Prediction(input.name(), number, file, structure, confidence);
  }

  private static <T> Result<T> failed(Input input, int number, Exception thrown) {
    Failure failure = Failure.of(thrown);
    LOG.warn("{}, model {}: {}", input.name(), number, failure.message());
    LOG.debug("Caused by", thrown);
    return new Result<>(input.name(), number, null, failure);
  }

  /** Returns the task of a batch that gives each file's results. */
  public <T> Batch.Task<List<Result<T>>> results(Work<T> work) {
    return new Reading<>() {
      @Override
      public List<Result<T>> apply(Input input) throws IOException {
        return read(input, work);
      }

      @Override
      public List<Status> failures(List<Result<T>> results) {
        return results.stream()
            .flatMap(result -> Stream.ofNullable(result.failure()))
            .map(Failure::status)
            .toList();
      }
    };
  }

  /** Returns the task of a batch that writes a table. A model that fails gets one row. */
  public Batch.Task<List<Row>> rows(Work<List<Row>> work) {
    return new Reading<>() {
      @Override
      public List<Row> apply(Input input) throws IOException {
        return read(input, work).stream()
            .flatMap(result -> result.rows(rows -> rows).stream())
            .toList();
      }
    };
  }

  /** A task that knows its input's name, and the confidence files that it reads. */
  private abstract class Reading<R> implements Batch.Task<R> {
    @Override
    public abstract R apply(Input input) throws IOException;

    @Override
    public R apply(Path file) throws IOException {
      return apply(Input.of(file));
    }

    @Override
    public List<Path> companions(Path file) {
      return beside == null
          ? List.of()
          : beside.files(Input.stem(file), ConfidenceFiles.Folder.of(file));
    }
  }
}
