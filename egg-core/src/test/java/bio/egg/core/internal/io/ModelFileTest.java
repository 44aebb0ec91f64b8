package bio.egg.core.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.core.internal.io.ModelFileException.Reason;
import bio.egg.core.internal.tensor.Array;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
  private static final ModelFile MODEL =
      new ModelFile(
          "network",
          Map.of("note", "é \"quoted\""),
          Map.of(
              "w",
              Array.of(new float[] {1, -2, 3.5f, 0, 1e-30f, 6}, 2, 3),
              "i",
              Array.of(new int[] {7, -8}),
              "none",
              Array.of(new float[0])));

  @TempDir Path folder;

  private byte[] saved() throws IOException {
    MODEL.write(folder.resolve("model"));
    return Files.readAllBytes(folder.resolve("model"));
  }

  private static ModelFile read(byte[] bytes) throws IOException {
    return ModelFile.read(Safetensors.of("m.safetensors", bytes), "network");
  }

  private static void refused(byte[] bytes, Reason reason, String words) {
    assertThatThrownBy(() -> read(bytes))
        .isInstanceOfSatisfying(
            ModelFileException.class, e -> assertThat(e.reason()).isEqualTo(reason))
        .hasMessageStartingWith("m.safetensors: ")
        .hasMessageContaining(words);
  }

  private static byte[] replace(byte[] bytes, String old, String with) {
    return new String(bytes, StandardCharsets.ISO_8859_1)
        .replace(old, with)
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  @Test
  void readsWhatItWrote() throws IOException {
    assertThat(read(saved()))
        .isEqualTo(MODEL)
        .isEqualTo(ModelFile.read(folder.resolve("model"), "network"));
  }

  @Test
  void namesTheCauseOfARefusal() throws IOException {
    byte[] good = saved();
    refused(new byte[0], Reason.FOREIGN, "empty");
    refused(
        "ATOM      1  N   MET A   1".getBytes(StandardCharsets.UTF_8),
        Reason.FOREIGN,
        "not a safetensors");
    refused(replace(good, "egg.kind", "any.kind"), Reason.FOREIGN, "not one that EGG wrote");
    refused(replace(good, "network", "svmfile"), Reason.FOREIGN, "svmfile");
    refused(
        replace(good, "\"egg.version\":\"1\"", "\"egg.version\":\"9\""),
        Reason.TOO_NEW,
        "version 9");
    refused(Arrays.copyOf(good, good.length - 1), Reason.DAMAGED, "cut off");
    refused(replace(good, "quoted", "quotes"), Reason.DAMAGED, "checksum");
  }

  @Test
  void noFlippedBitIsMisread() throws IOException {
    byte[] good = saved();
    int refusals = 0;
    for (int bit = 0; bit < 8 * good.length; bit++) {
      byte[] changed = good.clone();
      changed[bit / 8] = (byte) (changed[bit / 8] ^ (1 << (bit % 8)));
      try {
        assertThat(read(changed)).isEqualTo(MODEL);
      } catch (ModelFileException e) {
        refusals++;
      }
    }
    assertThat(refusals).isGreaterThan(7 * good.length);
  }

  @Test
  void readsHalfPrecision() throws IOException {
    byte[] header =
        "{\"h\":{\"dtype\":\"F16\",\"shape\":[3],\"data_offsets\":[0,6]},\"b\":{\"dtype\":\"BF16\",\"shape\":[],\"data_offsets\":[6,8]}}"
            .getBytes(StandardCharsets.UTF_8);
    byte[] bytes = new byte[16 + header.length];
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(header.length)
        .put(header)
        .putShort((short) 0xC100)
        .putShort((short) 1)
        .putShort((short) 0x7C00)
        .putShort((short) 0xBFC0);
    try (Safetensors file = Safetensors.of("half", bytes)) {
      assertThat(file.array("h").floats())
          .containsExactly(-2.5f, 0x1p-24f, Float.POSITIVE_INFINITY);
      assertThat(file.array("b").floats()).containsExactly(-1.5f);
    }
  }
}
