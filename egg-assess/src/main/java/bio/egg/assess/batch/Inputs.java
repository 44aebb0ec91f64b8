package bio.egg.assess.batch;

import bio.egg.core.internal.io.OutputException;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structures;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The files that a command's paths stand for: those of {@link Input#find}, the members of zip and
 * tar archives, also of those in folders, and standard input for {@code -}. Close it when they have
 * been read.
 *
 * <p>Only a few archives are open or unpacked at a time, so there may be any number of them.
 */
public final class Inputs implements Closeable {
  private final List<Input> found = new ArrayList<>();
  private final Workspace workspace = new Workspace();

  private Inputs() {}

  /** Finds the files. An archive that cannot be read becomes an input with a fault. */
  public static Inputs open(List<String> paths) throws IOException {
    Inputs inputs = new Inputs();
    try {
      for (String name : paths) {
        inputs.found.addAll(inputs.expand(name));
      }
      return inputs;
    } catch (IOException | RuntimeException e) {
      inputs.close();
      throw e;
    }
  }

  /** The files, in the order of the paths. A member is named {@code archive.zip/folder/file}. */
  public List<Input> list() {
    return Collections.unmodifiableList(found);
  }

  private List<Input> expand(String name) throws IOException {
    if (name.equals("-")) {
      return List.of(new Input(name, copyOfStandardInput()));
    }
    Path path = Path.of(name);
    if (isArchive(path)) {
      List<Input> members = members(name, path);
      Failure empty =
          new Failure(
              Status.EMPTY_ARCHIVE,
              "no structure files in this archive (archives inside it are not opened)");
      return members.isEmpty() ? List.of(new Input(name, path, empty)) : members;
    }
    List<Input> below = new ArrayList<>();
    if (!name.isEmpty() && Files.isDirectory(path)) {
      for (Path file : Listing.structuresAndArchives(path)) {
        below.addAll(isArchive(file) ? members(file.toString(), file) : List.of(Input.of(file)));
      }
    }
    return below.isEmpty() ? List.of(new Input(name, path)) : below;
  }

  /** Whether this is a readable file with the name of a zip or tar archive. */
  public static boolean isArchive(Path path) {
    return Archive.isNamed(path.toString()) && Files.isRegularFile(path) && Files.isReadable(path);
  }

  private List<Input> members(String name, Path file) throws IOException {
    Archive archive = new Archive(file, workspace);
    Path root;
    try {
      root = archive.acquire();
    } catch (InputException | OutputException e) {
      return List.of(new Input(name, file, Failure.of(e)));
    }
    try {
      return Listing.structures(root).stream()
          .map(member -> Input.member(name, archive, root.relativize(member).toString()))
          .toList();
    } finally {
      archive.release();
    }
  }

  private Path copyOfStandardInput() throws IOException {
    Path copy = workspace.newFolder().resolve("stdin");
    try (OutputStream out = OutputException.guard(copy.toString(), Files.newOutputStream(copy))) {
      BoundedInputStream.builder()
          .setInputStream(System.in)
          .setMaxCount(Structures.MAX_TEXT_BYTES + 1L)
          .get()
          .transferTo(out);
    }
    return copy;
  }

  @Override
  public void close() throws IOException {
    workspace.close();
  }
}
