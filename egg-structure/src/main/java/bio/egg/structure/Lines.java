package bio.egg.structure;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A text file's lines, one at a time, as ranges of a buffer: no string is made for a line. */
final class Lines {
  private static final int MAX_LINE = 1 << 22;
  private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

  byte[] bytes = new byte[1 << 16];

  /** The current line, without its line end. */
  int start;

  int end;

  private final InputStream in;
  private final ModelCollector collector;
  private int next;
  private int filled;
  private long total;
  private long number;
  private boolean terminated = true;
  private boolean hasNul;

  Lines(InputStream in, ModelCollector collector) {
    this.in = in;
    this.collector = collector;
  }

  /** Moves to the next line, which may end in LF, CR LF or CR. False at the end of the file. */
  boolean advance() throws IOException {
    boolean afterReturn = number > 0 && terminated && bytes[end] == '\r';
    if (next == filled && !refill()) {
      return false;
    }
    if (afterReturn && bytes[next] == '\n' && ++next == filled && !refill()) {
      return false;
    }
    int length = 0;
    hasNul = false;
    do {
      length = lineEnd(next + length) - next;
      terminated = next + length < filled;
    } while (!terminated && refill());
    start = next;
    end = next + length;
    next = terminated ? end + 1 : end;
    number++;
    return true;
  }

  /** False for a last line with no line end. */
  boolean terminated() {
    return terminated;
  }

  /** Whether the line has a NUL byte, which is what an interrupted copy leaves for lost text. */
  boolean hasNul() {
    return hasNul;
  }

  /** The fault of a line with NUL bytes. */
  StructureException nulFault() {
    return terminated
        ? fault(Status.MALFORMED, "NUL bytes stand in place of some text; copy the file again")
        : fault(
            Status.CUT_OFF,
            "the file ends in NUL bytes, so it was not written or copied to its end");
  }

  /** Whether the line starts with an upper-case word, in either case. */
  boolean startsWith(String word) {
    return matches(start, word);
  }

  /** Whether the line is a PDB record of this name. */
  boolean isRecord(String name) {
    int after = start + name.length();
    return startsWith(name) && (after == end || bytes[after] < 'A');
  }

  /** Whether the line has an upper-case word at this position, in either case. */
  boolean matches(int position, String word) {
    if (end - position < word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      int letter = bytes[position + i];
      if ((letter >= 'a' ? letter - ('a' - 'A') : letter) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The first position from here on that is not white space, or the line's end. */
  int skipSpace(int position) {
    while (position < end && isSpace(bytes[position])) {
      position++;
    }
    return position;
  }

  static boolean isSpace(byte letter) {
    return letter == ' ' || letter == '\t';
  }

  StructureException fault(Status status, String cause) {
    return collector.fault(status, "line " + number, cause);
  }

  static String text(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, StandardCharsets.UTF_8).strip();
  }

  /** A decimal number between optional spaces, or NaN. */
  static double number(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end && bytes[i] == ' ') {
      i++;
    }
    boolean negative = i < end && bytes[i] == '-';
    int first = negative ? i + 1 : i;
    int point = -1;
    long digits = 0;
    for (i = first; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (bytes[i] == '.' && point < 0) {
        point = i;
      } else {
        return unusualNumber(text(bytes, start, end));
      }
    }
    if (end - first > POWERS_OF_TEN.length || end - first <= (point < 0 ? 0 : 1)) {
      return unusualNumber(text(bytes, start, end));
    }
    return (negative ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
  }

  /** Exponents, a plus sign and long fractions, but not Java's "1f" or hexadecimal. */
  private static double unusualNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      if ("0123456789+-.eE".indexOf(text.charAt(i)) < 0) {
        return Double.NaN;
      }
    }
    try {
      return text.isEmpty() ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException notANumber) {
      return Double.NaN;
    }
  }

  private int lineEnd(int from) {
    byte[] buffer = bytes;
    for (int i = from; i < filled; i++) {
      if (buffer[i] <= '\r') {
        if (buffer[i] == '\n' || buffer[i] == '\r') {
          return i;
        }
        hasNul |= buffer[i] == 0;
      }
    }
    return filled;
  }

  private boolean refill() throws IOException {
    filled -= next;
    System.arraycopy(bytes, next, bytes, 0, filled);
    next = 0;
    if (filled == MAX_LINE) {
      throw collector.fault(Status.NOT_A_STRUCTURE, "a line is longer than 4 MB");
    } else if (filled == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * filled);
    }
    int count = in.read(bytes, filled, bytes.length - filled);
    if (count < 0) {
      terminated = false;
      return false;
    }
    total += count;
    if (total > Structures.MAX_TEXT_BYTES) {
      throw collector.fault(Status.TOO_LARGE, "more than 1 GB of text");
    }
    filled += count;
    // A run of NULs is kept as one, so that it cannot pass for a long line.
    while (filled > 1 && bytes[filled - 1] == 0 && bytes[filled - 2] == 0) {
      filled--;
    }
    return true;
  }
}
