package bio.egg.assess.batch;

import bio.egg.core.EngineException;
import bio.egg.core.internal.io.OutputException;
import bio.egg.core.train.TrainingException;
import bio.egg.structure.InputFault;
import bio.egg.structure.Status;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Why an input has no result.
 *
 * @param message one line for a person to read
 */
public record Failure(Status status, String message) {
  /** What Java puts before the message of an exception that is wrapped in another. */
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\b(java|com|org|bio)\\.[\\w.$]+Exception: ");

  /** Names the cause of an exception. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return of(unchecked.getCause());
    }
    Status status = statusOf(thrown);
    if (status == Status.INTERNAL_ERROR) {
      return new Failure(status, "internal error: " + thrown);
    }
    return new Failure(
        status,
        CLASS_NAME
            .matcher(describe(thrown))
            .replaceAll("")
            .replace("Is a directory", "it is a folder, where a file is needed"));
  }

  /** Whether such a failure lies with the input, and not with the machine, the output or EGG. */
  public static boolean isFaultOfInput(Status status) {
    return switch (status) {
      case UNWRITABLE, WOULD_OVERWRITE, FAILED, OUT_OF_MEMORY, INTERNAL_ERROR -> false;
      default -> true;
    };
  }

  private static Status statusOf(Throwable thrown) {
    if (thrown instanceof InputFault fault) {
      return fault.status();
    } else if (thrown instanceof OutputException) {
      return Status.UNWRITABLE;
    } else if (thrown instanceof EngineException || thrown instanceof TrainingException) {
      return Status.FAILED;
    } else if (thrown instanceof NoSuchFileException || thrown instanceof InvalidPathException) {
      return Status.NOT_FOUND;
    } else if (thrown instanceof IOException) {
      return Status.UNREADABLE;
    }
    return thrown instanceof OutOfMemoryError ? Status.OUT_OF_MEMORY : Status.INTERNAL_ERROR;
  }

  private static String describe(Throwable thrown) {
    if (thrown instanceof FileSystemException fault && fault.getReason() == null) {
      return fault.getFile() + ": " + reason(fault);
    } else if (thrown instanceof InvalidPathException invalid) {
      return invalid.getInput() + ": no file can have this name here; is the locale set to UTF-8?";
    } else if (thrown instanceof JsonProcessingException json) {
      JsonLocation at = json.getLocation();
      return "a JSON file is damaged, or is not of the kind needed"
          + (at == null || at.getLineNr() < 1 ? "" : ", at line " + at.getLineNr());
    } else if (thrown instanceof CharacterCodingException) {
      return "a text file is not in UTF-8; save it in that encoding";
    } else if (thrown instanceof OutOfMemoryError) {
      return "out of memory; use fewer threads, or give Java more with JAVA_OPTS=-Xmx...";
    }
    return Objects.requireNonNullElse(
        thrown.getMessage(),
        thrown instanceof EOFException ? "the file ends early" : "the file cannot be read");
  }

  /** For these, Java gives the cause by the exception's class alone. */
  private static String reason(FileSystemException fault) {
    if (fault instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (fault instanceof AccessDeniedException) {
      return "permission denied";
    } else if (fault instanceof NotDirectoryException) {
      return "it is a file, where a folder is needed";
    } else if (fault instanceof FileAlreadyExistsException) {
      return "a file of this name is in the way";
    }
    return fault instanceof DirectoryNotEmptyException
        ? "the folder is not empty"
        : "it cannot be opened";
  }
}
