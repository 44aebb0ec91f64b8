package bio.egg.assess.internal.confidence;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Reads JSON that holds matrices of millions of numbers. It cuts those out of the bytes, several
 * times faster than a general parser gets through them, and leaves all else to Jackson.
 */
final class LargeJson {
  /** Python writes NaN into JSON. */
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** The most bytes outside the matrices, not counting white space. */
  private static final int MAX_REST = 1 << 25;

  private static final int MAX_NUMBER_LENGTH = 64;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream rest = new ByteArrayOutputStream();
  private int at;
  private int end;

  LargeJson(InputStream in) {
    this.in = in;
  }

  Content read() throws IOException {
    PaeMatrix pae = null;
    String key = "";
    int objects = 0;
    while (fill(1)) {
      int next = buffer[at++];
      if (next == '"') {
        key = copyText();
      } else if (next == '[' && objects == 1 && Content.PAE_KEYS.contains(key)) {
        pae = matrix();
        key = "";
        rest.write('0');
      } else if (next == '[' && Content.UNUSED_KEYS.contains(key)) {
        skipArray();
        key = "";
        rest.write('0');
      } else if (next < 0 || next > ' ' || next == 0) {
        objects += next == '{' ? 1 : next == '}' ? -1 : 0;
        key = next == ':' ? key : "";
        copy(next);
      }
    }
    try {
      JsonNode tree = JSON.readTree(rest.toByteArray());
      if (!tree.isContainerNode()) {
        throw new IOException("it is empty, or not a JSON object");
      }
      // AlphaFold-Multimer puts its one object into a list.
      return new Content(tree.isArray() && pae != null ? tree.path(0) : tree, pae);
    } catch (JsonProcessingException e) {
      throw new IOException("it is damaged, or not JSON", e);
    }
  }

  /** Makes so many bytes available, and returns whether the stream had them. */
  private boolean fill(int wanted) throws IOException {
    if (end - at < wanted) {
      System.arraycopy(buffer, at, buffer, 0, end - at);
      end -= at;
      at = 0;
      end += in.readNBytes(buffer, end, buffer.length - end);
    }
    return end - at >= wanted;
  }

  private int next() throws IOException {
    if (!fill(1)) {
      throw new EOFException();
    }
    return buffer[at++];
  }

  private void copy(int value) throws IOException {
    rest.write(value);
    if (rest.size() > MAX_REST) {
      throw new IOException("it is far larger than a file of confidences");
    }
  }

  private String copyText() throws IOException {
    StringBuilder text = new StringBuilder();
    copy('"');
    for (int next = next(); next != '"'; next = next()) {
      text.append((char) next);
      copy(next);
      if (next == '\\') {
        copy(next());
      }
    }
    copy('"');
    return text.toString();
  }

  /** The arrays that are skipped hold numbers or chain ids, so every bracket counts. */
  private void skipArray() throws IOException {
    for (int depth = 1; depth > 0; ) {
      if (!fill(1)) {
        throw new EOFException();
      }
      int i = at;
      // Digits, signs and separators all lie below the brackets.
      while (i < end - 1 && buffer[i] < '[') {
        i++;
      }
      depth += buffer[i] == '[' ? 1 : buffer[i] == ']' ? -1 : 0;
      at = i + 1;
    }
  }

  private PaeMatrix matrix() throws IOException {
    PaeMatrix matrix = new PaeMatrix();
    boolean inRow = false;
    for (int depth = 1; depth > 0; ) {
      if (!fill(MAX_NUMBER_LENGTH) && at == end) {
        throw new EOFException();
      }
      int next = buffer[at];
      if (next >= '0' && next <= '9') {
        number(matrix);
        inRow = true;
        continue;
      }
      at++;
      if (next == '[') {
        depth++;
      } else if (next == ']') {
        depth--;
        if (inRow) {
          matrix.endRow();
        }
        inRow = false;
      } else if (next != ',' && !Character.isWhitespace(next)) {
        throw new IOException("its PAE holds something other than numbers from 0 up");
      }
    }
    return matrix;
  }

  private void number(PaeMatrix matrix) throws IOException {
    byte[] text = buffer;
    int last = Math.min(end, at + MAX_NUMBER_LENGTH) - 1;
    int i = at;
    int whole = 0;
    for (; i < last && isDigit(text[i]); i++) {
      whole = Math.min(1000, 10 * whole + text[i] - '0');
    }
    int thousandths = 1000 * whole;
    if (text[i] == '.') {
      for (int unit = 100; ++i < last && isDigit(text[i]); unit /= 10) {
        thousandths += unit * (text[i] - '0');
      }
    }
    if (i >= last) {
      throw last == end - 1
          ? new EOFException()
          : new IOException("its PAE holds a number of absurd length");
    }
    if (text[i] == 'e' || text[i] == 'E') {
      do {
        i++;
      } while (i < last && (isDigit(text[i]) || text[i] == '-' || text[i] == '+'));
      matrix.add(
          NumberUtils.toFloat(
              new String(text, at, i - at, StandardCharsets.ISO_8859_1), Float.NaN));
    } else {
      matrix.addThousandths(thousandths);
    }
    at = i;
  }

  private static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }
}
