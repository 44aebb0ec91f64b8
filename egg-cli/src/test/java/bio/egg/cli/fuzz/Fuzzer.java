package bio.egg.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Feeds a reader seeded, damaged copies of a valid file. It may refuse one with an {@link
 * IOException} that names the file. {@code -Degg.fuzz=N} sets the number of copies.
 */
final class Fuzzer {
  private static final int TRIALS = Integer.getInteger("egg.fuzz", 400);
  private static final byte[] LETTERS =
      " \n\r\t.,;:-019eEXxZ'\"#_>()?\0".getBytes(StandardCharsets.UTF_8);

  /** The reader under test. */
  @FunctionalInterface
  interface Reader<T> {
    T read(Path file) throws IOException;
  }

  /** Asserts that what was read from a damaged file is true to the whole one. */
  @FunctionalInterface
  interface Check<T> {
    void accept(T whole, T damaged, boolean cut);
  }

  private Fuzzer() {}

  /** Each copy has one byte replaced, flipped, added or removed, or is cut short. */
  static <T> void run(Path file, byte[] valid, Reader<T> reader, Check<T> check)
      throws IOException {
    run(file, valid, 0, valid.length, reader, check);
  }

  /** Damages only the bytes from {@code start} up to {@code end}. */
  static <T> void run(Path file, byte[] valid, int start, int end, Reader<T> reader, Check<T> check)
      throws IOException {
    T whole = reader.read(Files.write(file, valid));
    Random random = new Random(9);
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      int at = random.nextInt(start, end);
      int kind = trial % 5;
      ByteArrayOutputStream damaged = new ByteArrayOutputStream();
      damaged.write(valid, 0, at);
      if (kind < 3) {
        damaged.write(
            kind == 0
                ? valid[at] ^ 1 << random.nextInt(8)
                : LETTERS[random.nextInt(LETTERS.length)]);
      }
      int rest = kind == 2 ? at : kind == 4 ? valid.length : at + 1;
      damaged.write(valid, rest, valid.length - rest);
      Files.delete(file); // Overwriting makes some file systems wait for the disk.
      Files.write(file, damaged.toByteArray());
      try {
        check.accept(whole, reader.read(file), kind == 4);
      } catch (IOException e) {
        assertThat(e)
            .as("trial %d, byte %d", trial, at)
            .hasMessageContaining(file.getFileName().toString());
        refused++;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(
            "trial %d, byte %d of:%n%.2000s"
                .formatted(trial, at, damaged.toString(StandardCharsets.ISO_8859_1)),
            e);
      }
    }
    assertThat(refused).isPositive();
  }
}
