package bio.egg.cli;

import java.util.function.Supplier;

/** Arguments that parse but cannot be used. The command exits with status 2. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  /** Makes a value from arguments, and reports its refusal of them as wrong usage. */
  static <T> T checking(Supplier<T> value) {
    try {
      return value.get();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
