package bio.egg.assess.batch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A file to work on, which may be a member of an archive. */
public final class Input {
  private static final Pattern EXTENSION =
      Pattern.compile("(?i)(?<=[^.])(\\.(pdb|ent|cif|mmcif|bcif))?(\\.gz|\\.zst)?$");

  private final String name;
  private final Path file;
  private final @Nullable Failure fault;
  private final @Nullable Archive archive;
  private final String member;

  /** A file that is yet to be tried. */
  public Input(String name, Path path) {
    this(name, path, null);
  }

  /** A file, with the reason why it cannot be read if that is known already. */
  public Input(String name, Path path, @Nullable Failure fault) {
    this(name, path, fault, null, "");
  }

  private Input(
      String name, Path file, @Nullable Failure fault, @Nullable Archive archive, String member) {
    this.name = name;
    this.file = file;
    this.fault = fault;
    this.archive = archive;
    this.member = member;
  }

  static Input member(String archiveName, Archive archive, String member) {
    return new Input(
        archiveName + "/" + FilenameUtils.separatorsToUnix(member),
        archive.file(),
        null,
        archive,
        member);
  }

  /** A file under its own name. */
  public static Input of(Path path) {
    return new Input(path.toString(), path);
  }

  /**
   * Lists the files that paths stand for, in the order given. {@link Inputs} also opens archives.
   *
   * <p>A folder stands for the files anywhere below it, sorted by path, less hidden ones and those
   * that are plainly not structures. Any other path stands for itself. So does a folder that is
   * unreadable or has no such files, so that a {@link Batch} reports it as it does a missing file.
   */
  public static List<Input> find(List<String> paths) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String name : paths) {
      Path path = Path.of(name);
      List<Path> found =
          !name.isEmpty() && Files.isDirectory(path) ? Listing.structures(path) : List.of();
      if (found.isEmpty()) {
        inputs.add(new Input(name, path));
      }
      found.forEach(file -> inputs.add(of(file)));
    }
    return inputs;
  }

  /** Whether a folder stands for the file at this path below it, written with slashes. */
  public static boolean isListed(String below) {
    return Listing.isListed(below);
  }

  /** A path's last part, less the extensions of a structure file, such as {@code .cif.zst}. */
  public static String stem(String path) {
    return EXTENSION.matcher(FilenameUtils.getName(path)).replaceFirst("");
  }

  /** As {@link #stem(String)}. */
  public static String stem(Path file) {
    return stem(file.toString());
  }

  /** The path as the user gave it, or as it was found below a folder or in an archive. */
  public String name() {
    return name;
  }

  /**
   * Where to read it, and the files beside it. For a member of an archive this may open the archive
   * again. The path then holds while a {@link Batch} works on this input, or else until a few other
   * archives have been opened: keep the input, not the path.
   *
   * @throws UncheckedIOException if the archive can no longer be opened
   */
  public Path path() {
    try {
      return whileOpen(path -> path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file on disk that holds it: its archive, or itself. */
  public Path file() {
    return file;
  }

  /** Why it cannot be read, if that is known already. */
  public @Nullable Failure fault() {
    return fault;
  }

  /** The path that {@link #path} last gave, without opening anything. */
  String lastPath() {
    return archive == null ? file.toString() : archive.lastRoot().resolve(member).toString();
  }

  boolean isMember() {
    return archive != null;
  }

  <T> T whileOpen(Batch.Task<T> work) throws IOException {
    if (archive == null) {
      return work.apply(file);
    }
    Path root = archive.acquire();
    try {
      return work.apply(root.resolve(member));
    } finally {
      archive.release();
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Input input && name.equals(input.name) && file.equals(input.file);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
