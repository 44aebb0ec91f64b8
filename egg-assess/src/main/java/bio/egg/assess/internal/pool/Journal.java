package bio.egg.assess.internal.pool;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.batch.ResumableTable;
import bio.egg.assess.internal.read.Result;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;

/**
 * Keeps each file's candidates as they are made, so that a stopped ranking goes on without scoring
 * them again. After a heading, each line has a digest of a file's name, size and date and of those
 * of its confidence files, and then its candidates as JSON. Threads may share it.
 */
public final class Journal implements Closeable {
  private final Path file;
  private final FileChannel channel;
  private final Writer out;
  private final Map<String, List<Candidate>> earlier = new ConcurrentHashMap<>();

  /**
   * Opens a journal.
   *
   * @param settings all that decides the candidates besides the inputs
   * @param resume whether to keep what an earlier run has written
   */
  public Journal(Path file, String settings, boolean resume) throws IOException {
    this.file = file;
    FileUtils.createParentDirectories(file.toAbsolutePath().toFile());
    channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    out = Channels.newWriter(channel, StandardCharsets.UTF_8);
    String heading = "egg ranking 1 " + DigestUtils.sha256Hex(settings);
    try {
      if (isTaken()) {
        throw new InputException(Status.CHANGED, "another run is writing " + file);
      }
      if (resume && channel.size() > 0) {
        readEarlier(heading);
      } else {
        channel.truncate(0);
        out.append(heading).flush();
      }
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private void readEarlier(String heading) throws IOException {
    BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(Channels.newInputStream(channel), StandardCharsets.UTF_8));
    if (!heading.equals(lines.readLine())) {
      throw new InputException(
          Status.CHANGED,
          file
              + " was made with other options or another build; give the same, or start again without --resume");
    }
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      String[] parts = line.split("\t", -1);
      // A line that the stop cut short has no checksum, and its file is scored again.
      if (parts.length == 3 && parts[2].equals(DigestUtils.sha256Hex(parts[1]))) {
        earlier.put(parts[0], List.of(Json.read(parts[1], Candidate[].class)));
      }
    }
    LoggerFactory.getLogger(Journal.class).info("Going on after {} inputs", earlier.size());
  }

  /**
   * Returns a task that skips the files that are here, and records those in which nothing fails.
   */
  public Batch.Task<List<Result<Candidate>>> around(Batch.Task<List<Result<Candidate>>> task) {
    return new Batch.Task<>() {
      @Override
      public List<Result<Candidate>> apply(Path path) throws IOException {
        return apply(Input.of(path));
      }

      @Override
      public List<Result<Candidate>> apply(Input input) throws IOException {
        String key = ResumableTable.stamp(input, task);
        List<Candidate> kept = earlier.get(key);
        if (kept != null) {
          return kept.stream()
              .map(model -> new Result<>(model.name(), model.number(), model, null))
              .toList();
        }
        List<Result<Candidate>> results = task.apply(input);
        if (results.stream().allMatch(result -> result.value() != null)) {
          append(key, Json.write(results.stream().map(Result::value).toList()));
        }
        return results;
      }

      @Override
      public List<Status> failures(List<Result<Candidate>> results) {
        return task.failures(results);
      }
    };
  }

  /**
   * A journal that cannot be written costs only the chance to resume, which is no input's fault.
   */
  private synchronized void append(String key, String json) {
    try {
      out.append("\n" + key + "\t" + json + "\t" + DigestUtils.sha256Hex(json)).flush();
    } catch (IOException e) {
      LoggerFactory.getLogger(Journal.class).debug("Cannot write " + file, e);
    }
  }

  /** Removes it, once the results have been written. */
  public void delete() throws IOException {
    close();
    Files.deleteIfExists(file);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private boolean isTaken() {
    try {
      return channel.tryLock() == null;
    } catch (IOException noLocksOnThisFileSystem) {
      return false;
    }
  }
}
