package bio.egg.assess.batch;

import bio.egg.core.internal.io.OutputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** What a run's inputs hold while they are read: a temporary folder, and the archives last used. */
final class Workspace implements AutoCloseable {
  /** How many archives stay open besides those that a task is reading. */
  static final int IDLE_ARCHIVES = 16;

  /** The one that has rested longest comes first. */
  private final Set<Archive> recent = new LinkedHashSet<>();

  private final Thread atExit = new Thread(this::deleteFolder);
  private volatile @Nullable Path folder;

  /** Leaves an archive open for the next task, and closes the oldest if there are too many. */
  void keep(Archive archive) {
    Archive oldest;
    synchronized (this) {
      recent.remove(archive);
      recent.add(archive);
      if (recent.size() <= IDLE_ARCHIVES) {
        return;
      }
      oldest = recent.iterator().next();
      recent.remove(oldest);
    }
    oldest.closeIfIdle();
  }

  /** Makes a temporary folder, which is deleted on closing or when Java exits. */
  synchronized Path newFolder() throws OutputException {
    try {
      Path parent = folder;
      if (parent == null) {
        parent = Files.createTempDirectory("egg").toAbsolutePath().normalize();
        folder = parent;
        Runtime.getRuntime().addShutdownHook(atExit);
      }
      return Files.createTempDirectory(parent, "input");
    } catch (IOException e) {
      throw new OutputException(System.getProperty("java.io.tmpdir"), e);
    }
  }

  private void deleteFolder() {
    Path made = folder;
    if (made != null) {
      FileUtils.deleteQuietly(made.toFile());
    }
  }

  @Override
  public void close() {
    List<Archive> open;
    synchronized (this) {
      open = List.copyOf(recent);
    }
    open.forEach(Archive::closeIfIdle);
    if (folder != null) {
      deleteFolder();
      Runtime.getRuntime().removeShutdownHook(atExit);
    }
  }
}
