package bio.egg.spark;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.confidence.ConfidenceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** Lists and reads models on any Hadoop file system. */
final class HadoopFiles {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][\\w+.-]*:/");

  private HadoopFiles() {}

  /** Hadoop would take the part of a file's name before a colon for a scheme. */
  private static Path path(String name) {
    return SCHEME.matcher(name).lookingAt() ? new Path(name) : new Path(null, null, name);
  }

  /**
   * Lists the files that a file, a folder or a glob stands for. One that stands for none stands for
   * itself, and so gets a row.
   */
  static List<String> find(String name, Configuration hadoop) throws IOException {
    FileSystem system = path(name).getFileSystem(hadoop);
    Path top = system.makeQualified(path(name));

    List<String> files = new ArrayList<>();
    for (FileStatus match : matches(top, system)) {
      if (match.isDirectory()) {
        files.addAll(below(match.getPath(), system));
      } else if (Input.isListed(match.getPath().getName())) {
        files.add(match.getPath().toString());
      }
    }
    return files.isEmpty() ? List.of(top.toString()) : files;
  }

  /** Not Hadoop's globStatus, which fails on a folder that holds a name with a colon. */
  private static List<FileStatus> matches(Path glob, FileSystem system) throws IOException {
    if (system.exists(glob)) {
      return List.of(system.getFileStatus(glob));
    }
    List<FileStatus> found = new ArrayList<>();
    for (FileStatus folder :
        glob.isRoot() ? List.<FileStatus>of() : matches(glob.getParent(), system)) {
      if (folder.isDirectory()) {
        found.addAll(List.of(system.listStatus(folder.getPath(), new GlobFilter(glob.getName()))));
      }
    }
    return found;
  }

  private static List<String> below(Path folder, FileSystem system) throws IOException {
    // Hadoop's own listing of a local folder starts a process for each file, to learn its owner.
    if (system instanceof LocalFileSystem local) {
      return Input.find(List.of(local.pathToFile(folder).toString())).stream()
          .filter(input -> !Files.isDirectory(input.path()))
          .map(input -> local.makeQualified(new Path(input.path().toUri())).toString())
          .toList();
    }
    List<String> files = new ArrayList<>();
    for (RemoteIterator<LocatedFileStatus> all = system.listFiles(folder, true); all.hasNext(); ) {
      String file = all.next().getPath().toString();
      if (Input.isListed(file.substring(folder.toString().length()))) {
        files.add(file);
      }
    }
    return files;
  }

  /**
   * Runs a task on a file, which is first copied with its confidence files unless it is local. A
   * fault of the file system is thrown, so that Spark tries again.
   *
   * @param failed makes the result of a file that is no good
   */
  static <T> T apply(
      String name,
      Configuration hadoop,
      boolean withConfidences,
      Batch.Task<T> task,
      Function<Failure, T> failed)
      throws IOException {
    Path path = path(name);
    FileSystem system = path.getFileSystem(hadoop);
    if (system instanceof LocalFileSystem local) {
      return run(new Input(name, local.pathToFile(path).toPath()), task, failed);
    }
    var folder = Files.createTempDirectory("egg");
    try {
      var copy = folder.resolve(path.getName());
      if (!fetch(system, path, copy) && system.exists(path)) {
        Files.createDirectory(copy);
      }
      if (withConfidences) {
        new ConfidenceFiles()
            .files(
                Input.stem(copy),
                sibling -> {
                  try {
                    return fetch(
                            system,
                            new Path(path.getParent(), path(sibling)),
                            folder.resolve(sibling))
                        ? folder.resolve(sibling)
                        : null;
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
      }
      return run(new Input(name, copy), task, failed);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Copies a file, and returns whether there was one. */
  private static boolean fetch(FileSystem system, Path from, java.nio.file.Path to)
      throws IOException {
    if (!system.exists(from) || !system.getFileStatus(from).isFile()) {
      return false;
    }
    try (InputStream in = system.open(from)) {
      Files.copy(in, to, StandardCopyOption.REPLACE_EXISTING);
    }
    return true;
  }

  /** A batch of one, on this thread, names each fault as the command does. */
  private static <T> T run(Input input, Batch.Task<T> task, Function<Failure, T> failed)
      throws IOException {
    List<T> result = new ArrayList<>();
    new Batch(List.of(input), 1)
        .on(Runnable::run)
        .run(
            task,
            new Batch.Sink<>() {
              @Override
              public void accept(Input done, T value) {
                result.add(value);
              }

              @Override
              public void reject(Input done, Failure failure) {
                result.add(failed.apply(failure));
              }
            });
    return result.get(0);
  }
}
