package bio.egg.assess.batch;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.core.internal.io.OutputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A batch's TSV or CSV file, written so that a run that was stopped can go on.
 *
 * <p>Rows are appended to {@code FILE.partial}, each input's in one write. A hidden journal has a
 * digest of the settings, and then a line for each write: the input's {@link #stamp(Input,
 * Batch.Task) stamp}, and where its rows end. At the end, each input's latest rows are copied to
 * {@code FILE}.
 */
public final class ResumableTable {
  private static final Logger LOG = LoggerFactory.getLogger(ResumableTable.class);
  private static final Pattern ENTRY = Pattern.compile("(\\S+) (\\d{1,18});");

  /** Stands in the journal for the stamp of rows that no later run takes over. */
  private static final String UNSTAMPED = "-";

  /** One write to the partial file. */
  private record Entry(String stamp, long start, long end) {
    String line() {
      return stamp + " " + end + ";\n";
    }
  }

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
    heading = "egg journal 2 " + digest(format + " " + columns + " " + settings);
  }

  /** Where the rows are until the batch ends. */
  public Path partial() {
    return file.resolveSibling(file.getFileName() + ".partial");
  }

  /** A text that changes when a file does: its size and date. */
  public static String stamp(Path file) {
    try {
      return Files.isReadable(file)
          ? Files.size(file) + " " + Files.getLastModifiedTime(file)
          : "unreadable";
    } catch (IOException e) {
      return "unreadable";
    }
  }

  /**
   * A word that changes when an input's name or file does, or when one of the task's companions for
   * it changes, appears or goes. Take it before the input is read. It opens no archive.
   */
  public static String stamp(Input input, Batch.Task<?> task) {
    List<Path> companions = input.isMember() ? List.of() : task.companions(input.file());
    return digest(
        input.name()
            + " "
            + stamp(input.file())
            + companions.stream().sorted().map(other -> other + " " + stamp(other)).toList());
  }

  /**
   * Writes the table, and returns the number of inputs that failed.
   *
   * @param resume whether to keep an earlier run's rows for each input that has not changed and did
   *     not fail
   * @param batch makes the batch for the inputs that are left
   */
  public int write(
      List<Input> inputs,
      boolean resume,
      Function<List<Input>, Batch> batch,
      Batch.Task<List<Row>> task)
      throws IOException {
    AtomicFiles.checkWritable(file);
    int failures;
    try (FileChannel rows = openPartial()) {
      claim(rows);
      List<Entry> entries = resume ? earlier(rows.size()) : new ArrayList<>();
      Map<Input, Entry> latest = unchanged(entries, inputs, task);
      List<Input> left = inputs.stream().filter(input -> !latest.containsKey(input)).toList();
      if (!latest.isEmpty()) {
        LOG.info("Going on after {} of {} inputs", inputs.size() - left.size(), inputs.size());
      }
      failures = append(batch.apply(left), task, rows, entries, latest);
      AtomicFiles.write(
          file,
          out -> {
            WritableByteChannel target = Channels.newChannel(out);
            copy(rows, entries.get(0), target);
            for (Input input : inputs) {
              copy(rows, Objects.requireNonNull(latest.get(input)), target);
            }
          });
      Files.deleteIfExists(journal);
    }
    Files.deleteIfExists(partial());
    return failures;
  }

  /** Runs the batch. The first of the entries is the header's, and is added if there is none. */
  private int append(
      Batch batch,
      Batch.Task<List<Row>> task,
      FileChannel rows,
      List<Entry> entries,
      Map<Input, Entry> latest)
      throws IOException {
    long kept = entries.isEmpty() ? 0 : entries.get(entries.size() - 1).end();
    AtomicFiles.write(
        journal,
        out ->
            out.write(
                bytes(
                    heading
                        + "\n"
                        + entries.stream().map(Entry::line).collect(Collectors.joining()))));
    rows.truncate(kept).position(kept);
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    Map<Input, String> stamps = new ConcurrentHashMap<>();
    try (TableWriter table = TableWriter.open(buffer, format, columns);
        OutputStream notes =
            OutputException.guard(journal.toString(), Files.newOutputStream(journal, APPEND))) {
      table.flush();
      if (entries.isEmpty()) {
        entries.add(drain(buffer, UNSTAMPED, rows, notes));
      }
      buffer.reset();
      return batch.tabulate(
          stamping(task, stamps),
          table,
          (input, failed) -> {
            String stamp = stamps.remove(input);
            latest.put(
                input, drain(buffer, failed || stamp == null ? UNSTAMPED : stamp, rows, notes));
          });
    }
  }

  /** Stamps each input before it is read, so that a change during the work is seen later. */
  private static Batch.Task<List<Row>> stamping(
      Batch.Task<List<Row>> task, Map<Input, String> stamps) {
    return new Batch.Task<>() {
      @Override
      public List<Row> apply(Path file) throws IOException {
        return apply(Input.of(file));
      }

      @Override
      public List<Row> apply(Input input) throws IOException {
        stamps.put(input, stamp(input, task));
        return task.apply(input);
      }
    };
  }

  private FileChannel openPartial() throws OutputException {
    try {
      FileUtils.createParentDirectories(file.toAbsolutePath().toFile());
      return FileChannel.open(partial(), CREATE, READ, WRITE);
    } catch (IOException e) {
      throw new OutputException(file.toString(), e);
    }
  }

  /** Locks the partial file, and makes it as private as the file that it will replace. */
  private void claim(FileChannel rows) throws IOException {
    boolean taken = false;
    try {
      if (Files.exists(file)) {
        Files.setPosixFilePermissions(partial(), Files.getPosixFilePermissions(file));
      }
    } catch (IOException | UnsupportedOperationException e) {
      LOG.debug("This file system has no modes", e);
    }
    try {
      taken = rows.tryLock() == null;
    } catch (IOException e) {
      LOG.debug("This file system has no locks, as on some clusters", e);
    }
    if (taken) {
      throw new IOException("another run is writing " + file);
    }
  }

  /** Moves the buffer's bytes to the partial file, and then notes them in the journal. */
  private Entry drain(
      ByteArrayOutputStream buffer, String stamp, FileChannel rows, OutputStream notes)
      throws IOException {
    long start = rows.position();
    buffer.writeTo(OutputException.guard(partial().toString(), Channels.newOutputStream(rows)));
    buffer.reset();
    Entry entry = new Entry(stamp, start, rows.position());
    notes.write(bytes(entry.line()));
    return entry;
  }

  private void copy(FileChannel rows, Entry entry, WritableByteChannel target) throws IOException {
    long at = entry.start();
    while (at < entry.end()) {
      long copied = rows.transferTo(at, entry.end() - at, target);
      if (copied == 0) {
        throw new IOException(partial() + " was cut short during the run; run again with --resume");
      }
      at += copied;
    }
  }

  /** The journal's entries, as far as they are whole and their bytes are on disk. */
  private List<Entry> earlier(long bytesOnDisk) throws IOException {
    List<String> lines =
        Files.exists(journal)
            ? Files.readAllLines(journal, StandardCharsets.ISO_8859_1)
            : List.of();
    List<Entry> entries = new ArrayList<>();
    long start = 0;
    for (String line : lines.stream().skip(1).toList()) {
      Matcher entry = ENTRY.matcher(line);
      long end = entry.matches() ? Long.parseLong(entry.group(2)) : -1;
      if (end < start || end > bytesOnDisk) {
        break;
      }
      entries.add(new Entry(entry.group(1), start, end));
      start = end;
    }
    if (entries.size() < 2) {
      return new ArrayList<>();
    }
    if (!lines.get(0).equals(heading)) {
      throw new IOException(
          partial()
              + " was made with other options or another build; give the same, or start again without --resume");
    }
    return entries;
  }

  private static Map<Input, Entry> unchanged(
      List<Entry> entries, List<Input> inputs, Batch.Task<?> task) {
    Map<String, Entry> byStamp = new HashMap<>();
    entries.forEach(entry -> byStamp.put(entry.stamp(), entry));
    Map<Input, Entry> unchanged = new HashMap<>();
    if (!entries.isEmpty()) {
      inputs.forEach(
          input -> unchanged.computeIfAbsent(input, key -> byStamp.get(stamp(input, task))));
    }
    return unchanged;
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(bytes(text)).toString();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
