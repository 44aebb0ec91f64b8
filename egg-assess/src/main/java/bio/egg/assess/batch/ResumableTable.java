package bio.egg.assess.batch;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A batch's TSV or CSV file, written so that a run that was stopped can go on.
 *
 * <p>Rows go to {@code FILE.partial}, each input's in one write, and that file becomes {@code FILE}
 * at the end. A hidden journal has a digest of the settings, then a line for each input: a digest
 * of its name, size and date, whether it failed, and where its rows end.
 */
public final class ResumableTable {
  private static final Logger LOG = LoggerFactory.getLogger(ResumableTable.class);
  private static final Pattern ENTRY = Pattern.compile("(\\S+) (true|false) (\\d{1,18});");

  /** How far an earlier run came. */
  private record Done(int inputs, int failures, long bytes, List<String> journal) {}

  private final Path file;
  private final Path journal;
  private final Format format;
  private final List<String> columns;
  private final String heading;

  /**
   * A table that is yet to be written.
   *
   * @param settings all that decides the rows besides the inputs; a run goes on only under the same
   */
  public ResumableTable(Path file, Format format, List<String> columns, String settings) {
    if (format == Format.JSON) {
      throw new IllegalArgumentException("only TSV and CSV can be resumed");
    }
    this.file = file;
    this.format = format;
    this.columns = List.copyOf(columns);
    journal = file.resolveSibling("." + file.getFileName() + ".journal");
    heading = "egg journal 1 " + digest(format + " " + columns + " " + settings);
  }

  /** Where the rows are until the batch ends. */
  public Path partial() {
    return file.resolveSibling(file.getFileName() + ".partial");
  }

  /** A text that changes when a file does: its size and date. */
  public static String stamp(Path file) {
    try {
      return Files.size(file) + " " + Files.getLastModifiedTime(file);
    } catch (IOException e) {
      return "unreadable";
    }
  }

  /**
   * Writes the table, and returns the number of inputs that failed.
   *
   * @param resume whether to keep an earlier run's rows, up to the first input that is new or
   *     changed
   * @param batch makes the batch for the inputs that are left
   */
  public int write(
      List<Input> inputs,
      boolean resume,
      Function<List<Input>, Batch> batch,
      Batch.Task<List<Row>> task)
      throws IOException {
    FileUtils.createParentDirectories(file.toAbsolutePath().toFile());
    int failures;
    try (FileChannel rows = FileChannel.open(partial(), CREATE, WRITE)) {
      claim(rows);
      Done done = earlier(resume ? inputs : List.of(), rows.size());
      Files.write(journal, done.journal());
      rows.truncate(done.bytes()).position(done.bytes());
      ByteArrayOutputStream buffer = new ByteArrayOutputStream();
      try (TableWriter table = TableWriter.open(buffer, format, columns);
          Writer notes = Files.newBufferedWriter(journal, APPEND)) {
        table.flush();
        if (done.inputs() > 0) {
          LOG.info("Going on after {} of {} inputs", done.inputs(), inputs.size());
          buffer.reset();
        }
        failures =
            done.failures()
                + batch
                    .apply(inputs.subList(done.inputs(), inputs.size()))
                    .tabulate(
                        task,
                        table,
                        (input, failed) -> {
                          drain(buffer, rows);
                          notes
                              .append(digest(input) + " " + failed + " " + rows.position() + ";\n")
                              .flush();
                        });
        drain(buffer, rows);
      }
    }
    Files.move(partial(), file, StandardCopyOption.ATOMIC_MOVE);
    Files.deleteIfExists(journal);
    return failures;
  }

  private void claim(FileChannel rows) throws IOException {
    boolean taken = false;
    try {
      taken = rows.tryLock() == null;
    } catch (IOException e) {
      LOG.debug("This file system has no locks, as on some clusters", e);
    }
    if (taken) {
      throw new IOException("another run is writing " + file);
    }
  }

  private static void drain(ByteArrayOutputStream buffer, FileChannel rows) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(buffer.toByteArray());
    while (bytes.hasRemaining()) {
      rows.write(bytes);
    }
    buffer.reset();
  }

  private Done earlier(List<Input> inputs, long bytesOnDisk) throws IOException {
    List<String> lines =
        inputs.isEmpty() || !Files.exists(journal)
            ? List.of()
            : Files.readAllLines(journal, StandardCharsets.ISO_8859_1);
    if (lines.size() < 2 || bytesOnDisk == 0) {
      return new Done(0, 0, 0, List.of(heading));
    }
    if (!lines.get(0).equals(heading)) {
      throw new IOException(
          partial()
              + " was made with other options or another build; give the same, or start again without --resume");
    }
    int count = 0;
    int failures = 0;
    long bytes = 0;
    for (; count < Math.min(inputs.size(), lines.size() - 1); count++) {
      Matcher entry = ENTRY.matcher(lines.get(count + 1));
      if (!entry.matches()
          || !entry.group(1).equals(digest(inputs.get(count)))
          || Long.parseLong(entry.group(3)) > bytesOnDisk) {
        break;
      }
      failures += Boolean.parseBoolean(entry.group(2)) ? 1 : 0;
      bytes = Long.parseLong(entry.group(3));
    }
    return new Done(count, failures, bytes, lines.subList(0, count + 1));
  }

  private static String digest(Input input) {
    return digest(input.name() + " " + stamp(input.path()));
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }
}
