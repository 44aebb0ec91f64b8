package bio.egg.core.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @Test
  void aFailedWriteKeepsTheOldFileAndLeavesNoDraft(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("new/table.tsv");
    AtomicFiles.write(file, out -> out.write('a'));
    assertThatIOException()
        .isThrownBy(
            () ->
                AtomicFiles.write(
                    file,
                    out -> {
                      out.write('b');
                      throw new IOException("disk full");
                    }));
    assertThat(file).hasContent("a");
    assertThat(file.getParent().toFile().list()).containsExactly("table.tsv");
  }
}
