package bio.egg.structure;

/** A structure cannot be read or used. The message names the file, the line and the cause. */
public final class StructureException extends InputException {
  private static final long serialVersionUID = 1;

  /** A fault with its whole message. */
  public StructureException(Status status, String message) {
    super(status, message);
  }
}
