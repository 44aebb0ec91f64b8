package bio.egg.structure;

import java.io.IOException;

/** An input cannot be read or used. The message names the file, the line and the cause. */
public non-sealed class InputException extends IOException implements InputFault {
  private static final long serialVersionUID = 1;

  private final Status status;

  /** A fault with its whole message. */
  public InputException(Status status, String message) {
    super(message);
    this.status = status;
  }

  @Override
  public Status status() {
    return status;
  }
}
