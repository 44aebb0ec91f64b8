package bio.egg.structure.internal.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import bio.egg.structure.internal.io.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The stripped lines of a text file, for readers whose errors name the file and the line.
 *
 * @param name what errors call the file
 */
public record TextFile(String name, List<String> lines) {
  /** The largest file, unpacked. */
  public static final int MAX_BYTES = 1 << 29;

  private static final Pattern SPACE = Pattern.compile("\\h+");

  private static final Pattern NUL = Pattern.compile("(?<=\\n)\\x00+(?=>)");

  /** Copies the lines. */
  public TextFile {
    lines = List.copyOf(lines);
  }

  /** Reads a file, plain or packed. */
  public static TextFile read(Path file) throws SequenceException {
    return of(file.toString(), text(file));
  }

  /**
   * Reads a file whose parts are parted by NUL bytes, as MMseqs2 writes them. There is at least
   * one.
   */
  static List<TextFile> readParts(Path file) throws SequenceException {
    List<String> texts = NUL.splitAsStream(text(file)).filter(part -> !part.isBlank()).toList();
    return texts.size() <= 1
        ? List.of(of(file.toString(), String.join("", texts)))
        : IntStream.range(0, texts.size())
            .mapToObj(i -> of(file + ", part " + (i + 1), texts.get(i)))
            .toList();
  }

  private static String text(Path file) throws SequenceException {
    try {
      if (!Files.isRegularFile(file) || isWithinLimit(file)) {
        try (InputStream in = Compression.open(file)) {
          byte[] bytes = in.readNBytes(MAX_BYTES + 1);
          if (bytes.length <= MAX_BYTES) {
            return new String(bytes, UTF_8);
          }
        }
      }
    } catch (IOException e) {
      throw new SequenceException(file + ": " + Compression.explain(e));
    }
    throw new SequenceException(file + ": larger than " + (MAX_BYTES >> 20) + " MB");
  }

  /** Measures a file, unpacked, without holding it. */
  private static boolean isWithinLimit(Path file) throws IOException {
    try (InputStream in = Compression.open(file)) {
      byte[] buffer = new byte[1 << 16];
      long size = 0;
      for (int count = 0; count >= 0 && size <= MAX_BYTES; count = in.read(buffer)) {
        size += count;
      }
      return size <= MAX_BYTES;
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
