package bio.egg.assess.internal.confidence;

import bio.egg.core.internal.io.HalfFloats;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads NumPy's arrays of floats, as {@code numpy.lib.format} describes them. Others, such as
 * pickles, are passed over.
 */
final class Numpy {
  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1);
  private static final Pattern TYPE = Pattern.compile("'descr': *'<f([248])'");
  private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?:\\d{1,9},? *){0,4})\\)");
  private static final int MAX_HEADER_BYTES = 1 << 16;

  /** The most numbers in an array other than the PAE. */
  private static final int MAX_SMALL = 1 << 20;

  private Numpy() {}

  /** An array of at most two dimensions, leading ones of size 1 aside. */
  private record Header(int bytes, int rank, int rows, int columns, boolean byColumns) {}

  /** Reads an {@code .npz} file, which is a zip archive of arrays. */
  static Content readArchive(InputStream in) throws IOException {
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    PaeMatrix pae = null;
    try (ZipInputStream zip = new ZipInputStream(in, StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        String key = FilenameUtils.removeExtension(entry.getName());
        Header header = Content.UNUSED_KEYS.contains(key) ? null : header(zip);
        if (Content.PAE_KEYS.contains(key)) {
          pae = matrix(zip, header);
        } else if (header != null && (long) header.rows * header.columns <= MAX_SMALL) {
          fields.set(key, small(zip, header));
        }
      }
    } catch (IllegalArgumentException damagedName) {
      throw new ZipException();
    }
    if (pae == null && fields.isEmpty()) {
      throw new IOException("it is not a NumPy archive of numbers");
    }
    return new Content(fields, pae);
  }

  /** Reads an {@code .npy} file that holds a PAE. */
  static Content readPae(InputStream in) throws IOException {
    return new Content(JsonNodeFactory.instance.objectNode(), matrix(in, header(in)));
  }

  private static @Nullable Header header(InputStream in) throws IOException {
    byte[] start = IOUtils.readFully(in, MAGIC.length + 2);
    if (!Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new IOException("it is not a NumPy array");
    }
    int length = start[MAGIC.length] == 1 ? next(in, 2).getChar() : next(in, 4).getInt();
    if (length < 0 || length > MAX_HEADER_BYTES) {
      throw new IOException("its header is damaged");
    }
    String text = new String(IOUtils.readFully(in, length), StandardCharsets.ISO_8859_1);
    Matcher type = TYPE.matcher(text);
    Matcher shape = SHAPE.matcher(text);
    if (!type.find() || !shape.find()) {
      return null;
    }
    int[] sizes =
        Pattern.compile("\\d{1,9}")
            .matcher(shape.group(1))
            .results()
            .mapToInt(size -> Integer.parseInt(size.group()))
            .dropWhile(size -> size == 1)
            .toArray();
    return sizes.length > 2
        ? null
        : new Header(
            Integer.parseInt(type.group(1)),
            sizes.length,
            sizes.length == 2 ? sizes[0] : 1,
            sizes.length == 0 ? 1 : sizes[sizes.length - 1],
            text.contains("'fortran_order': True"));
  }

  private static PaeMatrix matrix(InputStream in, @Nullable Header header) throws IOException {
    if (header == null || header.rank != 2 || header.columns > PaeMatrix.MAX_TOKENS) {
      throw new IOException(
          "its PAE is not a matrix of numbers for at most " + PaeMatrix.MAX_TOKENS + " tokens");
    }
    PaeMatrix matrix = new PaeMatrix();
    for (int row = 0; row < header.rows; row++) {
      for (float value : row(in, header)) {
        matrix.add(value);
      }
      matrix.endRow();
    }
    if (header.byColumns) {
      matrix.transpose();
    }
    return matrix;
  }

  /** A matrix stored by columns comes out transposed; only the larger of its two halves is used. */
  private static JsonNode small(InputStream in, Header header) throws IOException {
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    for (int i = 0; i < header.rows && header.columns > 0; i++) {
      ArrayNode row = rows.addArray();
      for (float value : row(in, header)) {
        row.add(value);
      }
    }
    return header.rank == 2 ? rows : header.rank == 1 ? rows.path(0) : rows.path(0).path(0);
  }

  private static float[] row(InputStream in, Header header) throws IOException {
    ByteBuffer bytes = next(in, header.columns * header.bytes);
    float[] row = new float[header.columns];
    for (int i = 0; i < row.length; i++) {
      row[i] =
          header.bytes == 4
              ? bytes.getFloat()
              : header.bytes == 8
                  ? (float) bytes.getDouble()
                  : HalfFloats.toFloat(bytes.getShort());
    }
    return row;
  }

  private static ByteBuffer next(InputStream in, int count) throws IOException {
    return ByteBuffer.wrap(IOUtils.readFully(in, count)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
