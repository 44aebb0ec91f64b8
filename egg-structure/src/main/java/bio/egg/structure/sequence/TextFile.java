package bio.egg.structure.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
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
    byte[] bytes;
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new SequenceException(
          file + ": " + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
    }
    if (bytes.length > MAX_BYTES) {
      throw new SequenceException(file + ": larger than " + (MAX_BYTES >> 20) + " MB");
    }
    return of(file.toString(), new String(bytes, UTF_8));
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
