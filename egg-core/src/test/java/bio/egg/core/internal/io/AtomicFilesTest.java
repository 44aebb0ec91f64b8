package bio.egg.core.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsModeAndTheLinksToIt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private.tsv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.tsv"), file);
    AtomicFiles.write(link, out -> out.write('a'));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("a");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void whatCannotBeWrittenIsNamedAndLeftAlone(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("kept.tsv"), "old");
    assertThat(file.toFile().setReadOnly()).isTrue();
    Map.of(
            file,
            "it is write-protected",
            folder,
            "it is a folder",
            file.resolve("below.tsv"),
            file + " is a file")
        .forEach(
            (path, reason) ->
                assertThatExceptionOfType(OutputException.class)
                    .isThrownBy(() -> AtomicFiles.write(path, out -> out.write('a')))
                    .withMessageStartingWith("cannot write " + path + ": " + reason));
    assertThat(file).hasContent("old");
  }

  @Test
  void aFullDiskIsToldApartFromAnInputThatCannotBeRead(@TempDir Path folder) {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    assertThatExceptionOfType(OutputException.class)
        .isThrownBy(() -> OutputException.guard("a.tsv", full).write(new byte[3]))
        .withMessage("cannot write a.tsv: no space left on device");
    assertThatExceptionOfType(NoSuchFileException.class)
        .isThrownBy(
            () ->
                AtomicFiles.write(
                    folder.resolve("a.tsv"), out -> Files.copy(folder.resolve("absent"), out)));
  }
}
