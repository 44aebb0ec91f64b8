package bio.egg.assess.batch;

import bio.egg.assess.UnscorableException;
import bio.egg.core.EngineException;
import bio.egg.core.train.TrainingException;
import bio.egg.structure.StructureException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * Why an input has no result.
 *
 * @param status a short name for the cause, in lower case with underscores
 * @param message one line for a person to read
 */
public record Failure(String status, String message) {
  /** Names the cause of an exception. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return of(unchecked.getCause());
    }
    String message = Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
    if (thrown instanceof InputException named) {
      return new Failure(named.status(), message);
    }
    if (thrown instanceof UnscorableException unscorable) {
      return new Failure(unscorable.status(), message);
    }
    if (thrown instanceof EngineException || thrown instanceof TrainingException) {
      return new Failure("failed", message);
    }
    if (thrown instanceof StructureException fault) {
      return new Failure(fault.status(), message);
    }
    if (thrown instanceof NoSuchFileException missing) {
      return new Failure("not_found", missing.getFile() + ": no such file or folder");
    }
    if (thrown instanceof AccessDeniedException denied) {
      return new Failure("unreadable", denied.getFile() + ": permission denied");
    }
    if (thrown instanceof FileSystemException other && other.getReason() == null) {
      return new Failure("unreadable", thrown.toString());
    }
    if (thrown instanceof IOException) {
      return new Failure("unreadable", message);
    }
    if (thrown instanceof IllegalArgumentException) {
      return new Failure("invalid", message);
    }
    if (thrown instanceof OutOfMemoryError) {
      return new Failure(
          "out_of_memory",
          "out of memory; use fewer threads, or give Java more with JAVA_OPTS=-Xmx...");
    }
    return new Failure("internal_error", "internal error: " + thrown);
  }
}
