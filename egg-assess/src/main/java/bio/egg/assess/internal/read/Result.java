package bio.egg.assess.internal.read;

import bio.egg.assess.batch.Failure;
import bio.egg.assess.table.Row;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of one model of a file: a value, or else a failure.
 *
 * @param name the file's name, as the user knows it
 * @param number which model of the file it is, from 1
 */
public record Result<T>(String name, int number, @Nullable T value, @Nullable Failure failure) {
  /** Returns the value's rows, or one that names the failure; each with the model's number. */
  public List<Row> rows(Function<T, List<Row>> ofValue) {
    List<Row> rows =
        value != null
            ? ofValue.apply(value)
            : List.of(
                new Row()
                    .fail(Objects.requireNonNull(failure).status())
                    .put("note", failure.message()));
    rows.forEach(row -> row.put("model_number", number));
    return rows;
  }
}
