package bio.egg.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a value that an operation picks as it goes, so that they are never copied out.
 *
 * @param value where the rows come from
 * @param index which row each one is, or null for all in order
 */
public record Rows(Value value, @Nullable Index index) {
  /** Checks that the index addresses the value's rows. */
  public Rows {
    if (index != null && index.segments() != value.rows()) {
      throw new IllegalArgumentException(
          "an index into " + index.segments() + " rows does not fit " + value);
    }
  }

  /** Returns all rows in order. */
  public static Rows of(Value value) {
    return new Rows(value, null);
  }

  /** Returns the number of rows picked. */
  public int count() {
    return index == null ? value.rows() : index.size();
  }

  /** Returns the rows as a value of their own. */
  public Value toValue() {
    return index == null ? value : Ops.add(List.of(this));
  }
}
