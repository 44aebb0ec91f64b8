package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No result replaces what cannot be made again, and no failure to write goes unnoticed. */
class WritingTest {
  @TempDir Path folder;
  private byte[] dimer;
  private Path model;

  @BeforeEach
  void writeAModel() throws IOException {
    dimer = ScoreFilesTest.dimer(4.5, "");
    model = Files.write(folder.resolve("model.pdb"), dimer);
  }

  private Path zip(Path file) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("model.pdb"));
      zip.write(dimer);
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "score",
        "rank",
        "report",
        "piscore",
        "compare -r MODEL",
        "features",
        "fit",
        "train --natives"
      })
  void aStructureOrArchiveIsNeverReplaced(String command) throws IOException {
    for (Path other :
        List.of(
            Files.write(folder.resolve("H1106TS001_1"), dimer), zip(folder.resolve("job.zip")))) {
      byte[] before = Files.readAllBytes(other);
      Stream<Object> words =
          Stream.of(command.split(" ", -1)).map(word -> word.equals("MODEL") ? model : word);
      Run run = Run.egg(Stream.concat(words, Stream.of(model, "--output", other)).toArray());
      assertThat(run.status()).as(run.err()).isEqualTo(2);
      assertThat(other).hasBinaryContent(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"scores.tsv", "scores.json", "scores"})
  void anEarlierResultIsReplacedAndKeepsItsModeUnlessProtected(String name) throws IOException {
    Path output = folder.resolve(name);
    Path table = Files.createDirectory(folder.resolve("data_1")).resolve("ATOM.pdb");
    assertThat(Run.egg("score", Files.copy(model, table), "-o", output).status()).isZero();
    Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("rw-r-----"));
    assertThat(Run.egg("score", model, "-o", output).status()).isZero();
    assertThat(Files.getPosixFilePermissions(output))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));

    Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("r--r--r--"));
    Run refused = Run.egg("score", table, "-o", output);
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("write-protected");
    assertThat(output).content().contains("model.pdb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"score", "rank"})
  void aConfidenceFileIsNeverReplaced(String command) throws IOException {
    Path confidence = Files.writeString(folder.resolve("model.json"), "{\"iptm\": 0.9}");
    assertThat(Run.egg(command, folder, "-o", confidence).status()).isEqualTo(2);
    assertThat(confidence).content().contains("0.9");

    Files.delete(confidence);
    assertThat(Run.egg(command, folder, "-o", confidence).status()).isZero();
    String first = Files.readString(confidence);
    assertThat(Run.egg(command, folder, "-o", confidence).status()).isZero();
    assertThat(confidence).hasContent(first);
  }

  @Test
  void textIsAlignedAndRounded() {
    List<String> lines = Run.egg("score", model, "--format", "text").out().lines().toList();
    assertThat(lines.get(1).indexOf(" ok")).isEqualTo(lines.get(0).indexOf(" status"));
    assertThat(lines.get(1).substring(model.toString().length()))
        .matches("( +[01]\\.\\d\\d){6} .*");
  }

  @Test
  void aFullDiskOnStandardOutputIsReported() throws Exception {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.exists(full));
    for (Run run :
        List.of(Run.process(full, "--version"), Run.process(full, "compare", model, "-r", model))) {
      assertThat(run.status()).isOne();
      assertThat(run.err()).containsOnlyOnce("is the disk full?");
    }
  }

  @Test
  void onlyFaultsOfInputsMayBeAllowed() throws IOException {
    Path empty = Files.createFile(folder.resolve("empty.pdb"));
    assertThat(Run.egg("score", model, empty).status()).isOne();
    Run allowed = Run.egg("score", model, empty, "--allow-failures");
    assertThat(allowed.status()).isZero();
    assertThat(allowed.rows()).extracting(row -> row.get("status")).containsExactly("ok", "empty");

    Run unwritable =
        Run.egg("score", model, "--allow-failures", "--annotate", empty.resolve("below"));
    assertThat(unwritable.status()).isOne();
    assertThat(unwritable.rows().get(0)).containsEntry("status", "unwritable");
  }

  @Test
  void modelsOfOneNameInManyArchivesAreAnnotatedApartAndNotReadAgain() throws IOException {
    for (int job = 0; job < 20; job++) {
      zip(folder.resolve(job + ".zip"));
    }
    Run first = Run.egg("score", folder, "--annotate", folder.resolve("scored"));
    assertThat(first.status()).as(first.err()).isZero();
    assertThat(Run.egg("score", folder.resolve("scored")).rows()).hasSize(21);
    assertThat(Run.egg("score", folder).out()).isEqualTo(first.out());
  }

  @Test
  void aFolderInThePlaceOfAFileIsNamedWithItsOption() {
    assertThat(Run.egg("score", model, "--model", folder).err())
        .contains("--model " + folder + " is a folder");
  }
}
