package bio.egg.assess.table;

import java.io.IOException;
import java.nio.file.Path;

/** A table that cannot be used. The message names the file, the line and the cause. */
public final class TableException extends IOException {
  private static final long serialVersionUID = 1;

  /** A fault of the whole file. */
  public TableException(Path file, String cause) {
    super(file + ": " + cause);
  }

  /** A fault at a line, counted from 1. */
  public TableException(Path file, long line, String cause) {
    super(file + ", line " + line + ": " + cause);
  }
}
