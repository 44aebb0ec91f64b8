package bio.egg.assess.batch;

import java.io.IOException;

/** Thrown by a batch's task to give its input a status of the task's own. */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1;

  private final String status;

  /** The status is a short name for the cause, in lower case with underscores. */
  public InputException(String status, String message) {
    super(message);
    this.status = status;
  }

  /** The short name of the cause. */
  public String status() {
    return status;
  }
}
