package bio.egg.assess.batch;

import bio.egg.core.EngineException;
import bio.egg.core.train.TrainingException;
import bio.egg.structure.InputFault;
import bio.egg.structure.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * Why an input has no result.
 *
 * @param message one line for a person to read
 */
public record Failure(Status status, String message) {
  /** Names the cause of an exception. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return of(unchecked.getCause());
    }
    String message = Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
    if (thrown instanceof InputFault fault) {
      return new Failure(fault.status(), message);
    }
    if (thrown instanceof EngineException || thrown instanceof TrainingException) {
      return new Failure(Status.FAILED, message);
    }

    if (thrown instanceof NoSuchFileException missing) {
      return new Failure(Status.NOT_FOUND, missing.getFile() + ": no such file or folder");
    }
    if (thrown instanceof AccessDeniedException denied) {
      return new Failure(Status.UNREADABLE, denied.getFile() + ": permission denied");
    }
    if (thrown instanceof FileSystemException other && other.getReason() == null) {
      return new Failure(Status.UNREADABLE, thrown.toString());
    }
    if (thrown instanceof IOException) {
      return new Failure(Status.UNREADABLE, message);
    }

    if (thrown instanceof OutOfMemoryError) {
      return new Failure(
          Status.OUT_OF_MEMORY,
          "out of memory; use fewer threads, or give Java more with JAVA_OPTS=-Xmx...");
    }
    return new Failure(Status.INTERNAL_ERROR, "internal error: " + thrown);
  }
}
