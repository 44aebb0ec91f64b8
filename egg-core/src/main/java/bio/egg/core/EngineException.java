package bio.egg.core;

/** An engine cannot start or go on. The message says what is missing, or what to lower. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one with no cause. */
  public EngineException(String message) {
    super(message);
  }

  /** Makes one with a cause. */
  public EngineException(String message, Throwable cause) {
    super(message, cause);
  }
}
