package bio.egg.assess.batch;

import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structures;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a command's paths stand for: those of {@link Input#find}, the members of zip and
 * tar archives, and standard input for {@code -}. Close it when they have been read.
 *
 * <p>A zip archive is read in place. A tar archive and standard input are copied to a temporary
 * folder, because threads read them out of order.
 */
public final class Inputs implements Closeable {
  private static final Pattern TAR = Pattern.compile("(?is).*\\.(tar|tar\\.gz|tgz)");

  private final List<Input> found = new ArrayList<>();
  private final List<FileSystem> zips = new ArrayList<>();
  private final Thread atExit = new Thread(this::deleteCopies);
  private volatile @Nullable Path copies;

  private Inputs() {}

  /** Finds the files. An archive that cannot be read becomes an input with a fault. */
  public static Inputs open(List<String> paths) throws IOException {
    Inputs inputs = new Inputs();
    try {
      for (String name : paths) {
        inputs.add(name);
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

  private void add(String name) throws IOException {
    Path path = Path.of(name);
    boolean zip = name.toLowerCase(Locale.ROOT).endsWith(".zip");
    if (name.equals("-")) {
      Path copy = newFolder().resolve("stdin");
      Files.copy(limited(System.in, Structures.MAX_TEXT_BYTES + 1L), copy);
      found.add(new Input(name, copy));
    } else if (Files.isRegularFile(path) && (zip || TAR.matcher(name).matches())) {
      try {
        addMembers(name, zip ? openZip(path) : unpackTar(path));
      } catch (InputException e) {
        found.add(new Input(name, path, Failure.of(e)));
      } catch (IOException | IllegalArgumentException e) {
        String cause = Objects.requireNonNullElse(e.getMessage(), "it ends early");
        found.add(
            new Input(name, path, new Failure(Status.BAD_ARCHIVE, "cannot be unpacked: " + cause)));
      }
    } else {
      found.addAll(Input.find(List.of(name)));
    }
  }

  private void addMembers(String name, Path root) throws IOException {
    List<Path> members = Input.filesBelow(root);
    if (members.isEmpty()) {
      throw new InputException(Status.EMPTY_ARCHIVE, "no structure files in this archive");
    }
    for (Path member : members) {
      found.add(
          new Input(
              name + "/" + FilenameUtils.separatorsToUnix(root.relativize(member).toString()),
              member));
    }
  }

  private Path openZip(Path archive) throws IOException {
    try {
      FileSystem zip = FileSystems.newFileSystem(archive);
      zips.add(zip);
      return zip.getPath("/");
    } catch (ProviderNotFoundException e) {
      throw new ZipException("it is not a zip archive, or is cut off");
    }
  }

  private Path unpackTar(Path archive) throws IOException {
    Path root = newFolder();
    Archives.unpackTar(archive, root);
    return root;
  }

  private static InputStream limited(InputStream in, long bytes) throws IOException {
    return BoundedInputStream.builder().setInputStream(in).setMaxCount(bytes).get();
  }

  private Path newFolder() throws IOException {
    Path parent = copies;
    if (parent == null) {
      parent = Files.createTempDirectory("egg").toAbsolutePath().normalize();
      copies = parent;
      Runtime.getRuntime().addShutdownHook(atExit);
    }
    return Files.createTempDirectory(parent, "input");
  }

  private void deleteCopies() {
    Path folder = copies;
    if (folder != null) {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  @Override
  public void close() throws IOException {
    if (copies != null) {
      deleteCopies();
      Runtime.getRuntime().removeShutdownHook(atExit);
    }
    IOUtils.close(zips.toArray(new Closeable[0]));
  }
}
