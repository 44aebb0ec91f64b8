package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("egg.root"), "examples");

  @TempDir Path folder;

  private Run run(String command, String rows, Object... more) throws IOException {
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"),
            "model,target,tm_score,qs_best\n1hpv,a,1,1\n1hpv-wrong,b,0.5,0\n" + rows);
    return Run.egg(
        Stream.concat(
                Stream.of(
                    command,
                    EXAMPLES,
                    "--labels",
                    labels,
                    "--blocks",
                    "amino-acid,frame",
                    "--epochs",
                    2),
                Stream.of(more))
            .toArray());
  }

  @Test
  void trainsAModelThatScoresAndLeavesOnlyItsCurve() throws IOException {
    Path model = folder.resolve("m.safetensors");
    Run run = run("train", "lost,c,1,1\n1tii,d,1,1\n", "-o", model);
    assertThat(run.status()).as("one model is missing").isOne();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("labels.csv", "m.safetensors", "m.safetensors.curve.tsv");
    assertThat(Files.readAllLines(folder.resolve("m.safetensors.curve.tsv"))).hasSize(9);
    assertThat(Run.egg("score", EXAMPLES.resolve("1hpv.pdb.gz"), "--model", model).rows().get(0))
        .containsEntry("status", "ok");
    Path recipe =
        Files.writeString(
            folder.resolve("recipe.json"), Run.egg("info", "--model", model, "--recipe").out());
    run(
        "train",
        "lost,c,1,1\n1tii,d,1,1\n",
        "--config",
        recipe,
        "-o",
        folder.resolve("again.safetensors"));
    assertThat(folder.resolve("again.safetensors")).hasSameBinaryContentAs(model);
  }

  @Test
  void anUnfinishedRunIsNeverDiscardedUnasked() throws IOException {
    Files.createDirectories(folder.resolve("m.work/checkpoints"));
    assertThat(run("train", "", "-o", folder.resolve("m")).err())
        .contains("unfinished run", "--resume");
    assertThat(run("train", "", "-o", folder.resolve("m"), "--resume").status()).isZero();
  }

  @Test
  void faultsAreNamed() throws IOException {
    Path model = folder.resolve("m");
    assertThat(run("train", "1tii,c,1,1.5\n", "-o", model).err())
        .contains("line 4", "between 0 and 1");
    assertThat(run("train", "", "-o", folder.resolve("labels.csv")).err())
        .contains("overwrite an input");
    assertThat(run("train", "", "-o", model, "--preset", "best").err())
        .contains("no preset named 'best'");
    assertThat(run("train", "", "-o", model, "--learning-rate", 1e30).err())
        .contains("turned NaN", "lower the learning rate");
    assertThat(model).doesNotExist();
  }

  @Test
  void tuneWritesItsTable() throws IOException {
    assertThat(run("tune", "1tii,c,1,1\n", "--trials", 2, "-o", folder.resolve("search")).status())
        .isZero();
    assertThat(Files.readAllLines(folder.resolve("search/trials.tsv")))
        .hasSize(3)
        .first()
        .asString()
        .startsWith("trial\tloss\twidth");
  }

  @Test
  void twoTrainingsCannotShareAWorkFolder() throws IOException {
    FolderLock lock = new FolderLock(folder.resolve("m.work"));
    try (lock) {
      assertThat(run("train", "", "-o", folder.resolve("m"), "--resume").err())
          .contains("another training is using");
    }
    assertThat(folder.resolve("m")).doesNotExist();
  }

  @Test
  void crossValidatesAndAblatesInOneCommand() throws IOException {
    Run run =
        run("train", "1tii,c,1,1\n", "-o", folder.resolve("m"), "--cross-validate", 2, "--ablate");
    assertThat(run.rows())
        .extracting(row -> row.get("without") + " " + row.get("examples"))
        .containsExactly(
            "nothing 3", "nothing 3", "amino-acid 3", "amino-acid 3", "frame 3", "frame 3");
    assertThat(Model.read(folder.resolve("m")).members()).hasSize(2);
  }

  @Test
  void fineTunesTheBundledModelOnOneScore() throws IOException {
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"), "model,family,qs_best\n1hpv,a,1\n1hpv-wrong,b,0\n");
    Run run =
        Run.egg(
            "train",
            EXAMPLES,
            "--labels",
            labels,
            "--from",
            "bundled",
            "--epochs",
            1,
            "-o",
            folder.resolve("m"));
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("no better than a constant");
    assertThat(Model.read(folder.resolve("m")).members()).hasSameSizeAs(Model.bundled().members());
  }
}
