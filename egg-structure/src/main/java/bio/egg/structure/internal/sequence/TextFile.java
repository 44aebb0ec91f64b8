package bio.egg.structure.internal.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * The stripped lines of a text file, for readers whose errors name the file and the line.
 *
 * @param name what errors call the file
 */
public record TextFile(String name, List<String> lines) {
  /** The largest file, unpacked. */
  public static final int MAX_BYTES = 1 << 29;

  private static final Pattern SPACE = Pattern.compile("\\h+");

  /** Copies the lines. */
  public TextFile {
    lines = List.copyOf(lines);
  }

  /** Reads a file, which is unpacked if its name ends in {@code .gz}. */
  public static TextFile read(Path file) throws SequenceException {
    try {
      if (!Files.isRegularFile(file) || isWithinLimit(file)) {
        try (InputStream in = open(file)) {
          byte[] bytes = in.readNBytes(MAX_BYTES + 1);
          if (bytes.length <= MAX_BYTES) {
            return of(file.toString(), new String(bytes, UTF_8));
          }
        }
      }
    } catch (IOException e) {
      throw new SequenceException(
          file + ": " + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
    }
    throw new SequenceException(file + ": larger than " + (MAX_BYTES >> 20) + " MB");
  }

  /** Measures a file without holding it. Gzip shrinks data at most 1,032 times. */
  private static boolean isWithinLimit(Path file) throws IOException {
    if (!isGzipped(file) || Files.size(file) <= MAX_BYTES / 1032) {
      return Files.size(file) <= MAX_BYTES;
    }
    try (InputStream in = open(file)) {
      return in.skip(MAX_BYTES + 1) <= MAX_BYTES;
    }
  }

  private static boolean isGzipped(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  private static InputStream open(Path file) throws IOException {
    InputStream raw = Files.newInputStream(file);
    try {
      return isGzipped(file) ? new GZIPInputStream(raw, 1 << 16) : raw;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** Splits a text. */
  public static TextFile of(String name, String text) {
    return new TextFile(name, text.replace("\uFEFF", "").lines().map(String::trim).toList());
  }

  /** Returns the words of a line, numbered from 0. A blank line has one, which is empty. */
  public List<String> words(int line) {
    return List.of(SPACE.split(lines.get(line), -1));
  }

  /** Returns a word of a line as a finite number. */
  public float number(int line, String word) throws SequenceException {
    try {
      float value = Float.parseFloat(word);
      if (Float.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw error(line, "'" + word + "' is not a number");
    }
    throw error(line, "'" + word + "' is not a finite number");
  }

  /** Returns an error about a line, numbered from 0. */
  public SequenceException error(int line, String cause) {
    return new SequenceException(name + ", line " + (line + 1) + ": " + cause);
  }

  /** Returns an error about the whole file. */
  public SequenceException error(String cause) {
    return new SequenceException(name + ": " + cause);
  }
}
