package bio.egg.core.train;

/** Training cannot go on. The last checkpoint is untouched. */
public final class TrainingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one that names the cause. */
  public TrainingException(String message) {
    super(message);
  }
}
