package bio.egg.core.internal.io;

import bio.egg.core.internal.io.ModelFileException.Reason;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads and writes the safetensors format: the header's length in 8 little-endian bytes, a JSON
 * header, and the raw arrays. Arrays are read on request, so a file may be larger than the heap.
 * F16, BF16 and F64 are read as floats, and I64 as integers.
 */
public final class Safetensors implements Closeable {
  private static final String METADATA = "__metadata__";
  private static final long MAX_HEADER = 100_000_000;
  private static final Map<String, Integer> BYTES =
      Map.of("F32", 4, "F64", 8, "F16", 2, "BF16", 2, "I32", 4, "I64", 8);

  private interface Source {
    ByteBuffer read(long position, int length) throws IOException;
  }

  private final String name;
  private final Source source;
  private final Closeable resource;
  private final long size;
  private final long dataStart;
  private final JsonNode header;

  private Safetensors(String name, long size, Source source, Closeable resource)
      throws IOException {
    this.name = name;
    this.size = size;
    this.source = source;
    this.resource = resource;
    long length = size < 10 ? -1 : bytes(0, 8).getLong();
    if (length < 2 || length > MAX_HEADER || bytes(8, 1).get() != '{') {
      throw new ModelFileException(
          Reason.FOREIGN, name, size == 0 ? "the file is empty" : "not a safetensors file");
    }
    dataStart = 8 + length;
    ByteBuffer buffer = bytes(8, length);
    byte[] json = new byte[buffer.remaining()];
    buffer.get(json);
    try {
      header = Json.read(json, JsonNode.class);
    } catch (IllegalArgumentException e) {
      throw new ModelFileException(Reason.DAMAGED, name, "its header is not JSON");
    }
  }

  /** Opens a file and reads its header. */
  public static Safetensors open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new ModelFileException(Reason.FOREIGN, file.toString(), "a folder, not a file");
    }
    FileChannel channel = FileChannel.open(file);
    try {
      return new Safetensors(
          file.toString(),
          channel.size(),
          (position, length) -> {
            ByteBuffer buffer = ByteBuffer.allocate(length);
            while (buffer.hasRemaining()) {
              if (channel.read(buffer, position + buffer.position()) < 0) {
                throw new EOFException(file + ": the file shrank while it was read");
              }
            }
            return buffer.flip();
          },
          channel);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** Reads the header of a file held in memory; {@code name} is for messages. */
  public static Safetensors of(String name, byte[] content) throws IOException {
    return new Safetensors(
        name,
        content.length,
        (position, length) -> ByteBuffer.wrap(content, (int) position, length),
        () -> {});
  }

  private ByteBuffer bytes(long position, long length) throws IOException {
    if (position < 0 || length < 0 || length > size - position) {
      throw new ModelFileException(Reason.DAMAGED, name, "it is cut off after " + size + " bytes");
    }
    if (length > Tensor.MAX_SIZE) {
      throw new ModelFileException(Reason.FOREIGN, name, "it holds an array of over 2 GB");
    }
    return source.read(position, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the file's name, as messages give it. */
  public String name() {
    return name;
  }

  /** Returns the header's free text. */
  public Map<String, String> metadata() {
    Map<String, String> metadata = new TreeMap<>();
    header
        .path(METADATA)
        .properties()
        .forEach(entry -> metadata.put(entry.getKey(), entry.getValue().asText()));
    return metadata;
  }

  /** Returns the names of the arrays. */
  public List<String> names() {
    return header.properties().stream()
        .map(Map.Entry::getKey)
        .filter(key -> !key.equals(METADATA))
        .toList();
  }

  /** Reads every array. */
  public Map<String, Array> arrays() throws IOException {
    Map<String, Array> arrays = new LinkedHashMap<>();
    for (String key : names()) {
      arrays.put(key, array(key));
    }
    return arrays;
  }

  /** Reads one array. */
  public Array array(String key) throws IOException {
    JsonNode entry = header.get(key);
    if (entry == null) {
      throw new ModelFileException(Reason.FOREIGN, name, "it has no array named " + key);
    }
    String type = entry.path("dtype").asText();
    Integer width = BYTES.get(type);
    if (width == null) {
      throw new ModelFileException(
          Reason.FOREIGN, name, key + " has the unsupported type '" + type + "'");
    }
    int[] shape = new int[entry.path("shape").size()];
    Arrays.setAll(shape, i -> entry.path("shape").path(i).asInt(-1));
    long from = entry.path("data_offsets").path(0).asLong(-1);
    long length = entry.path("data_offsets").path(1).asLong(-1) - from;
    if (from < 0
        || Arrays.stream(shape).anyMatch(n -> n < 0)
        || Arrays.stream(shape).asDoubleStream().reduce(width, (a, b) -> a * b)
            != (double) length) {
      throw new ModelFileException(
          Reason.DAMAGED, name, "the shape of " + key + " does not match its bytes");
    }
    ByteBuffer data = bytes(dataStart + from, length);
    int count = data.remaining() / width;
    if (type.startsWith("I")) {
      int[] values = new int[count];
      for (int i = 0; i < count; i++) {
        long value = width == 4 ? data.getInt() : data.getLong();
        values[i] = (int) value;
        if (values[i] != value) {
          throw new ModelFileException(
              Reason.FOREIGN, name, key + " holds an integer beyond 32 bits");
        }
      }
      return Array.of(values, shape);
    }
    return Array.of(floats(type, data, count), shape);
  }

  private static float[] floats(String type, ByteBuffer data, int count) {
    float[] values = new float[count];
    if (type.equals("F32")) {
      data.asFloatBuffer().get(values);
      return values;
    }
    for (int i = 0; i < count; i++) {
      values[i] =
          switch (type) {
            case "F64" -> (float) data.getDouble();
            // A bfloat is the upper half of a float.
            case "BF16" -> Float.intBitsToFloat(data.getShort() << 16);
            default -> HalfFloats.toFloat(data.getShort());
          };
    }
    return values;
  }

  /** Writes a file atomically. The same content gives the same bytes. */
  public static void write(Path file, Map<String, String> metadata, Map<String, Array> arrays)
      throws IOException {
    AtomicFiles.write(file, out -> write(out, metadata, arrays));
  }

  /** Writes to a stream, and leaves it open. */
  public static void write(
      OutputStream out, Map<String, String> metadata, Map<String, Array> arrays)
      throws IOException {
    Map<String, Array> sorted = new TreeMap<>(arrays);
    Map<String, Object> header = new HashMap<>(Map.of(METADATA, metadata));
    long at = 0;
    for (Map.Entry<String, Array> entry : sorted.entrySet()) {
      Array array = entry.getValue();
      long end = at + 4L * array.size();
      header.put(
          entry.getKey(),
          Map.of(
              "dtype",
              array.isIntegral() ? "I32" : "F32",
              "shape",
              array.shape(),
              "data_offsets",
              List.of(at, end)));
      at = end;
    }
    byte[] json = Json.write(header).getBytes(StandardCharsets.UTF_8);
    // The arrays start at a multiple of 8 bytes.
    int padding = Math.floorMod(-json.length, 8);
    out.write(
        ByteBuffer.allocate(8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong((long) json.length + padding)
            .array());
    out.write(json);
    out.write(" ".repeat(padding).getBytes(StandardCharsets.UTF_8));
    for (Array array : sorted.values()) {
      out.write(encode(array));
    }
  }

  static byte[] encode(Array array) {
    byte[] bytes = new byte[Math.multiplyExact(4, array.size())];
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (array.isIntegral()) {
      buffer.asIntBuffer().put(array.ints());
    } else {
      buffer.asFloatBuffer().put(array.floats());
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    resource.close();
  }
}
