package bio.egg.assess.internal.confidence;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Reads a number from NumPy's {@code .npz}, which is a zip archive of {@code .npy} arrays. */
final class Npz {
  private static final int MAX_BYTES = 1 << 12;

  /** The magic word and header of one little-endian float, by {@code numpy.lib.format}. */
  private static final Pattern ONE_FLOAT =
      Pattern.compile("(?s)\\x93NUMPY.*'descr': '<f([48])'.*'shape': \\((?:1,)?\\), \\} *\n");

  private Npz() {}

  /** The value of an array that holds one float, or NaN if there is no array of that name. */
  static double number(InputStream in, String name) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(in, StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().equals(name + ".npy")) {
          return oneFloat(zip.readNBytes(MAX_BYTES));
        }
      }
    }
    return Double.NaN;
  }

  private static double oneFloat(byte[] array) throws IOException {
    Matcher header = ONE_FLOAT.matcher(new String(array, StandardCharsets.ISO_8859_1));
    if (!header.lookingAt() || array.length != header.end() + Integer.parseInt(header.group(1))) {
      throw new IOException("the array is not one float");
    }
    ByteBuffer value = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN).position(header.end());
    return value.remaining() == Float.BYTES ? value.getFloat() : value.getDouble();
  }
}
