package bio.egg.core.internal.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** An output cannot be written, which is never the fault of an input. The message names it. */
public final class OutputException extends IOException {
  private static final long serialVersionUID = 1;

  /** Makes one for the output called {@code name}. */
  public OutputException(String name, String reason) {
    super("cannot write " + name + ": " + reason);
  }

  /** Puts a failure of the system in the user's words. */
  public OutputException(String name, IOException cause) {
    this(name, reason(cause));
    initCause(cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied; choose another folder";
    }
    if (cause instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is a file, where a folder is needed";
    }
    if (cause instanceof NoSuchFileException) {
      return "its folder does not exist, or takes no files";
    }
    String reason =
        cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
    return reason == null ? "the system refused" : reason.toLowerCase(Locale.ROOT);
  }

  /** Returns a stream that reports each failure of {@code stream} as this exception. */
  public static OutputStream guard(String name, OutputStream stream) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        during(name, () -> stream.write(value));
      }

      @Override
      public void write(byte[] bytes, int from, int count) throws IOException {
        during(name, () -> stream.write(bytes, from, count));
      }

      @Override
      public void flush() throws IOException {
        during(name, stream::flush);
      }

      @Override
      public void close() throws IOException {
        during(name, stream::close);
      }
    };
  }

  interface Action {
    void run() throws IOException;
  }

  static void during(String name, Action action) throws OutputException {
    try {
      action.run();
    } catch (IOException e) {
      throw new OutputException(name, e);
    }
  }
}
