package bio.egg.structure.internal.io;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Unpacks gzip and Zstandard, which the content tells from plain data. Reading packed data that end
 * early throws an {@link EOFException}; damaged data throw a {@link ZipException}.
 */
public final class Compression {
  private Compression() {}

  /** Opens a file, unpacked. The stream is buffered. */
  public static InputStream open(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    try {
      return unpacked(in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** A stream's content, unpacked and buffered. Closing it closes {@code in}. */
  public static InputStream unpacked(InputStream in) throws IOException {
    InputStream plain = new BufferedInputStream(in);
    if (startsWith(plain, 0x1f, 0x8b)) {
      return new BufferedInputStream(new Unpacked(new GZIPInputStream(plain, 1 << 15)));
    }
    return startsWith(plain, 0x28, 0xb5, 0x2f, 0xfd)
        ? new BufferedInputStream(new Unpacked(new ZstdInputStream(plain)))
        : plain;
  }

  /** Why a file could not be opened or unpacked, in the user's words and without its name. */
  public static String explain(IOException e) {
    if (e instanceof EOFException) {
      return "the packed data end early";
    } else if (e instanceof ZipException) {
      return "the packed data are damaged: " + e.getMessage();
    } else if (e instanceof NoSuchFileException) {
      return "no such file";
    } else if (e instanceof AccessDeniedException) {
      return "no permission to read it";
    }
    return "cannot be read: "
        + (e instanceof FileSystemException named ? named.getReason() : e.getMessage());
  }

  /** Whether a stream that supports marks goes on with these bytes. It is left where it was. */
  public static boolean startsWith(InputStream in, int... bytes) throws IOException {
    in.mark(bytes.length);
    boolean found = true;
    for (int expected : bytes) {
      found &= in.read() == expected;
    }
    in.reset();
    return found;
  }

  /** Gives Zstandard's faults the types that gzip's have. Only a buffer reads from it. */
  private static final class Unpacked extends FilterInputStream {
    Unpacked(InputStream in) {
      super(in);
    }

    /** Else the buffer reads ahead, and loses the good data that it holds when that fails. */
    @Override
    public int available() {
      return 0;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
      try {
        return in.read(bytes, start, length);
      } catch (RuntimeException e) {
        throw (ZipException) new ZipException("not valid Zstandard").initCause(e);
      } catch (IOException e) {
        throw "Not enough input bytes".equals(e.getMessage()) ? new EOFException() : e;
      }
    }
  }
}
