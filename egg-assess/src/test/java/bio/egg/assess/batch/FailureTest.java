package bio.egg.assess.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import bio.egg.structure.Status;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureTest {
  @TempDir Path folder;

  private static String message(ThrowingCallable work) {
    return Failure.of(catchThrowable(work)).message();
  }

  @Test
  void theManualExplainsEveryStatus() throws IOException {
    assertThat(Path.of(System.getProperty("egg.root"), "docs", "command-line.md"))
        .content()
        .contains(Stream.of(Status.values()).map(status -> "`" + status + "`").toList());
  }

  @Test
  void theSystemsFaultsArePutInWords() throws IOException {
    Path file = Files.write(folder.resolve("file"), new byte[] {(byte) 0xff});
    assertThat(message(() -> Files.readString(folder)))
        .isEqualTo("it is a folder, where a file is needed");
    assertThat(Failure.of(new NotDirectoryException(file.toString())).message())
        .isEqualTo(file + ": it is a file, where a folder is needed");
    assertThat(message(() -> Files.createDirectories(file)))
        .isEqualTo(file + ": a file of this name is in the way");
    assertThat(message(() -> Files.readString(file))).contains("not in UTF-8");
    assertThat(message(() -> new ObjectMapper().readValue("\n[", int[].class)))
        .startsWith("a JSON file is damaged")
        .endsWith("line 2");
    assertThat(Failure.of(new IOException(new IOException("stale handle"))).message())
        .isEqualTo("stale handle");
  }
}
