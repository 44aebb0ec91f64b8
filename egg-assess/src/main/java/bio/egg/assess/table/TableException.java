package bio.egg.assess.table;

import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.nio.file.Path;

/** A table that cannot be used. The message names the file, the line and the cause. */
public final class TableException extends InputException {
  private static final long serialVersionUID = 1;

  /** A fault of the whole file. */
  public TableException(Path file, String cause) {
    super(Status.BAD_TABLE, file + ": " + cause);
  }

  /** A fault at a line, counted from 1. */
  public TableException(Path file, long line, String cause) {
    super(Status.BAD_TABLE, file + ", line " + line + ": " + cause);
  }
}
