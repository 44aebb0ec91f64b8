package bio.egg.assess.table;

import bio.egg.structure.Status;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row to be written: values by column name. A column that is not set has no value. */
public final class Row {
  private final Map<String, Object> values = new HashMap<>();
  private @Nullable Status failure;

  /** Sets a number. Null, NaN and the infinities mean no value. */
  public Row put(String column, @Nullable Number value) {
    return set(column, value);
  }

  /** Sets a text. Null means no value. */
  public Row put(String column, @Nullable String value) {
    return set(column, value);
  }

  /** Sets the column {@code status}. */
  public Row status(Status status) {
    return put("status", status.toString());
  }

  /** Sets the column {@code status} to the cause of a failure, which a batch counts. */
  public Row fail(Status status) {
    failure = status;
    return status(status);
  }

  /** Whether the row stands for a failure. */
  public boolean failed() {
    return failure != null;
  }

  /** The cause, if the row stands for a failure. */
  public Optional<Status> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the column has been given a value. */
  public boolean has(String column) {
    return values.containsKey(column);
  }

  /** A column's number or text, or null. */
  public @Nullable Object get(String column) {
    return values.get(column);
  }

  private Row set(String column, @Nullable Object value) {
    if (value == null) {
      values.remove(column);
    } else {
      values.put(column, value);
    }
    return this;
  }
}
