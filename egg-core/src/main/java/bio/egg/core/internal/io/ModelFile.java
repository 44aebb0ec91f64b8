package bio.egg.core.internal.io;

import bio.egg.core.internal.io.ModelFileException.Reason;
import bio.egg.core.internal.tensor.Array;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Anything that this library stores: a safetensors file that says what kind it is, in which format
 * version, with a checksum. It holds numbers and text, never code.
 *
 * @param kind what the content is, such as {@code network} or {@code checkpoint}
 * @param metadata text, usually JSON, by key
 * @param arrays numbers by name
 */
public record ModelFile(String kind, Map<String, String> metadata, Map<String, Array> arrays) {
  /** The format version that this release writes, and the newest that it reads. */
  public static final int VERSION = 1;

  private static final String KIND_KEY = "egg.kind";
  private static final String VERSION_KEY = "egg.version";
  private static final String CHECKSUM_KEY = "egg.crc32c";

  /** Copies the maps. */
  public ModelFile {
    metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    arrays = Collections.unmodifiableMap(new TreeMap<>(arrays));
  }

  /** Reads and checks a file of the given kind. */
  public static ModelFile read(Path file, String kind) throws IOException {
    try (Safetensors content = Safetensors.open(file)) {
      return read(content, kind);
    }
  }

  /** Reads and checks open content of the given kind. */
  public static ModelFile read(Safetensors content, String kind) throws IOException {
    Map<String, String> metadata = content.metadata();
    String foundKind = metadata.remove(KIND_KEY);
    String version = metadata.remove(VERSION_KEY);
    String checksum = metadata.remove(CHECKSUM_KEY);
    if (foundKind == null || version == null) {
      throw new ModelFileException(
          Reason.FOREIGN, content.name(), "a safetensors file, but not one that EGG wrote");
    }
    if (!version.matches("[1-9]\\d{0,8}")) {
      throw new ModelFileException(
          Reason.DAMAGED, content.name(), "its format version is '" + version + "'");
    }
    if (Integer.parseInt(version) > VERSION) {
      throw new ModelFileException(
          Reason.TOO_NEW,
          content.name(),
          "it has format version "
              + version
              + " and this release reads up to "
              + VERSION
              + "; upgrade EGG");
    }
    if (!foundKind.equals(kind)) {
      throw new ModelFileException(
          Reason.FOREIGN,
          content.name(),
          "its kind is '" + foundKind + "', where '" + kind + "' is needed");
    }
    ModelFile file = new ModelFile(kind, metadata, content.arrays());
    if (!file.checksum().equals(checksum)) {
      throw new ModelFileException(
          Reason.DAMAGED, content.name(), "its content does not match its checksum");
    }
    return file;
  }

  /** Writes the file atomically. */
  public void write(Path file) throws IOException {
    AtomicFiles.write(file, this::write);
  }

  /** Writes the file's bytes, and leaves the stream open. */
  public void write(OutputStream out) throws IOException {
    Map<String, String> all = new HashMap<>(metadata);
    all.put(KIND_KEY, kind);
    all.put(VERSION_KEY, Integer.toString(VERSION));
    all.put(CHECKSUM_KEY, checksum());
    Safetensors.write(out, all, arrays);
  }

  /** Returns the CRC-32C of the metadata, and of the arrays with their names and shapes. */
  public String checksum() {
    CRC32C crc = new CRC32C();
    metadata.forEach(
        (key, value) -> crc.update((key + '\0' + value + '\0').getBytes(StandardCharsets.UTF_8)));
    arrays.forEach(
        (name, array) -> {
          crc.update(
              (name + '\0' + (array.isIntegral() ? 'I' : 'F') + array.shape())
                  .getBytes(StandardCharsets.UTF_8));
          crc.update(Safetensors.encode(array));
        });
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  /** Returns the text under a key that must be there. */
  public String text(String key) {
    return present(metadata.get(key), key);
  }

  /** Returns an array that must be there. */
  public Array array(String name) {
    return present(arrays.get(name), name);
  }

  private <T> T present(@Nullable T value, String name) {
    if (value == null) {
      throw new IllegalArgumentException("the " + kind + " has no '" + name + "'");
    }
    return value;
  }

  /** Returns the arrays whose names begin with {@code prefix}, named without it. */
  public Map<String, Array> arraysUnder(String prefix) {
    Map<String, Array> found = new TreeMap<>();
    arrays.forEach(
        (name, array) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), array);
          }
        });
    return found;
  }

  /** Returns this with more arrays, whose names get {@code prefix} in front. */
  public ModelFile withArrays(String prefix, Map<String, Array> more) {
    Map<String, Array> all = new HashMap<>(arrays);
    more.forEach((name, array) -> all.put(prefix + name, array));
    return new ModelFile(kind, metadata, all);
  }
}
