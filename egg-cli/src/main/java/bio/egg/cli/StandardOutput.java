package bio.egg.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** {@code System.out}, but its write errors are thrown instead of being noted. */
final class StandardOutput extends OutputStream {
  /** The reader of standard output has gone, as {@code head} does. This needs no message. */
  static final class ClosedException extends IOException {
    private static final long serialVersionUID = 1;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    System.out.write(bytes, from, length);
    check();
  }

  /** Throws if anything that was printed to {@code System.out} is lost. */
  static void check() throws IOException {
    if (System.out.checkError()) {
      throw isPipe()
          ? new ClosedException()
          : new IOException("cannot write to standard output; is the disk full?");
    }
  }

  /** A file or a device has a position, and a pipe has none. */
  private static boolean isPipe() {
    try {
      return new FileOutputStream(FileDescriptor.out).getChannel().position() < 0;
    } catch (IOException e) {
      return true;
    }
  }
}
