package bio.egg.structure;

/** A structure was read, but cannot be given the score that was asked for. */
public final class UnscorableException extends IllegalArgumentException implements InputFault {
  private static final long serialVersionUID = 1;

  private final Status status;

  /** A fault with its whole message. */
  public UnscorableException(Status status, String message) {
    super(message);
    this.status = status;
  }

  @Override
  public Status status() {
    return status;
  }
}
