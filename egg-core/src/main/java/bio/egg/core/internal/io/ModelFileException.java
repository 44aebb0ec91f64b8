package bio.egg.core.internal.io;

import java.io.IOException;

/** A file cannot be used as a model, a checkpoint or a set of arrays. The message names it. */
public final class ModelFileException extends IOException {
  private static final long serialVersionUID = 1;

  /** What is wrong with the file. */
  public enum Reason {
    /** It is cut off, or its content has changed since it was written. */
    DAMAGED,
    /** It is some other kind of file. */
    FOREIGN,
    /** A later release wrote it. */
    TOO_NEW
  }

  private final Reason reason;

  /** Makes one for the file called {@code name}. */
  public ModelFileException(Reason reason, String name, String cause) {
    super(name + ": " + (reason == Reason.DAMAGED ? "the file is damaged: " : "") + cause);
    this.reason = reason;
  }

  /** Returns what is wrong. */
  public Reason reason() {
    return reason;
  }
}
