package bio.egg.core.internal.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Writes a file so that a reader sees its old content or all of the new, never a part. */
public final class AtomicFiles {
  private static final int BUFFER_BYTES = 65_536;
  private static final Set<PosixFilePermission> WRITE_PERMISSIONS =
      PosixFilePermissions.fromString("-w--w--w-");

  private AtomicFiles() {}

  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    /** Writes to a buffered stream, which it may close. */
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Creates or replaces {@code file}, and any folders missing above it. A file that is replaced
   * keeps its mode, and a symbolic link to it stays a link. A device or a pipe is written to
   * directly.
   *
   * @throws OutputException if the file cannot be written; what {@code content} itself throws is
   *     passed on as it is
   */
  public static void write(Path file, Content content) throws IOException {
    checkWritable(file);
    String name = file.toString();
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      fill(name, file, content);
      return;
    }
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Objects.requireNonNull(target.getParent());
    Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
    OutputException.during(
        name,
        () -> {
          if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
          }
          Files.createFile(draft);
        });
    try {
      // Before the content, so that a private file's new content is never open to others.
      OutputException.during(name, () -> copyMode(target, draft));
      fill(name, draft, content);
      OutputException.during(name, () -> Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE));
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Refuses a folder or a write-protected file, which lets a caller do so before long work. */
  public static void checkWritable(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new OutputException(file.toString(), "it is a folder; give the name of a file");
    }
    // The administrator may write to any file, so the mode is looked at too.
    if (Files.exists(file)
        && (!Files.isWritable(file)
            || (hasMode(file)
                && Collections.disjoint(Files.getPosixFilePermissions(file), WRITE_PERMISSIONS)))) {
      throw new OutputException(
          file.toString(), "it is write-protected; give another name, or delete it first");
    }
  }

  private static boolean hasMode(Path file) {
    return Files.getFileAttributeView(file, PosixFileAttributeView.class) != null;
  }

  private static void copyMode(Path from, Path to) throws IOException {
    if (!Files.exists(from) || !hasMode(from)) {
      return;
    }
    // Some disks have one mode for all files, and refuse any call to set it.
    Set<PosixFilePermission> mode = Files.getPosixFilePermissions(from);
    if (!mode.equals(Files.getPosixFilePermissions(to))) {
      Files.setPosixFilePermissions(to, mode);
    }
  }

  private static void fill(String name, Path file, Content content) throws IOException {
    OutputStream stream;
    try {
      stream = Files.newOutputStream(file);
    } catch (IOException e) {
      throw new OutputException(name, e);
    }
    try (OutputStream out =
        new BufferedOutputStream(OutputException.guard(name, stream), BUFFER_BYTES)) {
      content.writeTo(out);
    }
  }
}
