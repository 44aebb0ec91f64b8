package bio.egg.assess.batch;

import bio.egg.assess.internal.CheckedFiles;
import bio.egg.core.internal.io.OutputException;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * A zip or tar archive that is opened whenever its members are needed. A zip archive is read in
 * place. A tar archive is unpacked into a temporary folder, because threads read its members out of
 * order.
 */
final class Archive {
  private static final Pattern NAME = Pattern.compile("(?is).*\\.(zip|tgz|tar(\\.gz|\\.zst)?)");

  private final Path file;
  private final Workspace workspace;
  private Path root = Path.of("");
  private boolean open;
  private int users;

  Archive(Path file, Workspace workspace) {
    this.file = file;
    this.workspace = workspace;
  }

  static boolean isNamed(String name) {
    return NAME.matcher(name).matches();
  }

  Path file() {
    return file;
  }

  /** Returns the folder that holds the members. It lasts at least until {@link #release}. */
  synchronized Path acquire() throws IOException {
    if (!open) {
      try {
        root = isZip() ? openZip() : unpack();
        open = true;
      } catch (InputException | OutputException e) {
        throw e;
      } catch (IOException | IllegalArgumentException e) {
        throw damaged(e);
      }
    }
    users++;
    return root;
  }

  synchronized Path lastRoot() {
    return root;
  }

  void release() {
    synchronized (this) {
      users--;
    }
    workspace.keep(this);
  }

  /** Gives back the file handle or the temporary folder, unless a task still needs it. */
  synchronized void closeIfIdle() {
    if (users == 0 && open) {
      if (CheckedFiles.isZipped(root)) {
        IOUtils.closeQuietly(root.getFileSystem());
      } else {
        FileUtils.deleteQuietly(root.toFile());
      }
      open = false;
    }
  }

  /** Compares a zip archive's member with its checksum, so that damage is not scored. */
  static void checkIfZipped(Path member) throws InputException {
    if (CheckedFiles.isZipped(member)) {
      try (InputStream in = CheckedFiles.open(member)) {
        // What is larger is refused when it is read.
        Unpacker.drain(in, Structures.MAX_TEXT_BYTES + 1L);
      } catch (IOException e) {
        throw damaged(e);
      }
    }
  }

  private static InputException damaged(Exception cause) {
    return new InputException(
        Status.BAD_ARCHIVE,
        "cannot be unpacked: " + Objects.requireNonNullElse(cause.getMessage(), "it ends early"));
  }

  private boolean isZip() {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  private Path openZip() throws IOException {
    try {
      return FileSystems.newFileSystem(file).getPath("/");
    } catch (ProviderNotFoundException | ZipException e) {
      if (String.valueOf(e.getMessage()).contains("compression method")) {
        return unpack();
      }
      throw new IOException(
          "it is cut off, damaged, protected by a password, or no zip archive", e);
    }
  }

  private Path unpack() throws IOException {
    Path folder = workspace.newFolder();
    try {
      Unpacker unpacker = new Unpacker(file, folder);
      if (isZip()) {
        unpacker.unpackZip();
      } else {
        unpacker.unpackTar();
      }
      return folder;
    } catch (IOException | RuntimeException e) {
      FileUtils.deleteQuietly(folder.toFile());
      throw e;
    }
  }
}
