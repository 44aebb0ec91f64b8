package bio.egg.cli;

/** Arguments that parse but cannot be used. The command exits with status 2. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }
}
