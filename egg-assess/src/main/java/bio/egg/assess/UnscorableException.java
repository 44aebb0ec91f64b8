package bio.egg.assess;

/** A structure is sound as a file, but is not a model of a complex. */
public final class UnscorableException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String status;

  UnscorableException(String status, String message) {
    super(message);
    this.status = status;
  }

  /**
   * Returns the cause as a table's status column shows it: {@code single_chain} or {@code
   * too_dense}.
   */
  public String status() {
    return status;
  }
}
