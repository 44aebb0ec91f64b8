package bio.egg.structure.sequence;

import java.io.IOException;

/** A file about a sequence cannot be read, or fits no chain. The message says where and why. */
public final class SequenceException extends IOException {
  private static final long serialVersionUID = 1;

  /** A fault with its whole message. */
  public SequenceException(String message) {
    super(message);
  }
}
