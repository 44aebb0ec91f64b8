package bio.egg.cli;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps a second training out of a work folder. The system lets go of it however the process ends.
 */
final class FolderLock implements AutoCloseable {
  private final Path file;
  private final FileChannel channel;

  FolderLock(Path folder) throws IOException {
    file = Files.createDirectories(folder).resolve("lock");
    channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    // A run that ended between the opening and the locking has deleted the file.
    if (!lock() || !Files.exists(file)) {
      channel.close();
      throw new UsageException(
          "another training is using " + folder + "; wait for it to end, or name another --output");
    }
  }

  private boolean lock() throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      Files.deleteIfExists(file);
    }
  }
}
