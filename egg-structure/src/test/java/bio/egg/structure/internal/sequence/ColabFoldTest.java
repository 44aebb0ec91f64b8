package bio.egg.structure.internal.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColabFoldTest {
  private static final String SEARCH =
      ">101\nACDEF\n>hit\nACkDE-\n\0>102\nGHIKLMN\n>hit\nGHI--MN\n>more\n-HIKLMN\n\0";

  @TempDir Path folder;

  private List<String> entries() throws IOException {
    return SequenceLibrary.alignments(List.of(folder)).entries().stream()
        .map(entry -> entry.sequence() + " " + entry.depth())
        .toList();
  }

  @Test
  void readsTheSearchesUnlessTheirMergedAlignmentIsThere() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("job_env")).resolve("uniref.a3m"), SEARCH);
    assertThat(entries()).containsExactly("ACDEF 2", "GHIKLMN 3");
    assertThat(SequenceLibrary.profiles(List.of(folder)).entries()).hasSize(2);
    Files.writeString(
        folder.resolve("job.a3m"), "#5,7\t1,1\n>101\t102\nACDEFGHIKLMN\n>hit\nACkDE--------\n");
    Files.writeString(folder.resolve("job.fasta"), ">job\nACDEF:GHIKLMN\n");
    assertThat(entries()).containsExactly("ACDEFGHIKLMN 2", "ACDEFGHIKLMN 1");
  }
}
