package bio.egg.structure.internal.sequence;

import bio.egg.structure.InputException;
import bio.egg.structure.Status;

/** A file about a sequence cannot be read, or fits no chain. The message says where and why. */
public final class SequenceException extends InputException {
  private static final long serialVersionUID = 1;

  /** A fault with its whole message. */
  public SequenceException(String message) {
    super(Status.MALFORMED, message);
  }
}
