package bio.egg.core.internal.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file so that a reader sees its old content or all of the new, never a part. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    /** Writes to a buffered stream, which it may close. */
    void writeTo(OutputStream out) throws IOException;
  }

  /** Creates or replaces {@code file}, and any folders missing above it. */
  public static void write(Path file, Content content) throws IOException {
    Path draft = file.toAbsolutePath().resolveSibling("." + UUID.randomUUID() + ".tmp");
    Path folder = draft.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
        content.writeTo(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
