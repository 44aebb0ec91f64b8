package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateCommandTest {
  @TempDir Path folder;
  private Path truth;
  private Path ours;

  @BeforeEach
  void writeTables() throws IOException {
    truth =
        Files.writeString(
            folder.resolve("truth.csv"),
            "model,target,chains,tm_score\na,T,2,0.9\nb,T,2,0.5\nc,U,3,0.4\nd,U,3,0.8\n");
    ours =
        Files.writeString(
            folder.resolve("ours.tsv"),
            "model\ttm_score\nrun/a.pdb.gz\t0.8\nb\t0.6\nc\t0.7\nd\t0.5\n");
  }

  @Test
  void reproducesTheTableOfThePaper() throws IOException {
    Path casp = Path.of(System.getProperty("egg.shared"), "casp15");
    assumeTrue(Files.isDirectory(casp));
    List<Map<String, String>> expected =
        new Run(0, Files.readString(casp.resolve("expected.tsv")), "").rows();
    List<Object> args = new ArrayList<>(List.of("evaluate", "--truth", casp.resolve("truth.tsv")));
    expected.stream()
        .map(row -> casp.resolve("predictions/" + row.get("predictor") + ".tsv"))
        .distinct()
        .forEach(args::add);
    List<Map<String, String>> found = Run.egg(args.toArray()).rows();
    assertThat(found).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      for (Map.Entry<String, String> cell : expected.get(i).entrySet()) {
        String value = found.get(i).get(cell.getKey());
        if (Character.isDigit(cell.getValue().charAt(0))) {
          assertThat(Double.parseDouble(value))
              .as("row %d, %s", i, cell.getKey())
              .isCloseTo(Double.parseDouble(cell.getValue()), within(1e-4));
        } else {
          assertThat(value).isEqualTo(cell.getValue());
        }
      }
    }
  }

  @Test
  void splitsTargetsAndAddsTheConstant() {
    Run run = Run.egg("evaluate", ours, "--truth", truth, "--split", "--baseline");
    assertThat(run.rows())
        .extracting(
            row ->
                String.join(
                    " ",
                    row.get("predictor"),
                    row.get("subset"),
                    row.get("l1"),
                    row.get("top1_loss")))
        .containsExactly(
            "ours all 0.2 0.2",
            "ours two_chains 0.1 0",
            "ours larger 0.3 0.4",
            "constant all 0.2 0.2",
            "constant two_chains 0.2 0.2",
            "constant larger 0.2 0.2");
  }

  @Test
  void namesMatchHoweverTheirAccentsAreStored(@TempDir Path other) throws IOException {
    Path known =
        Files.writeString(other.resolve("t.csv"), "model,target,qs_best\nmod\u00e8le,t,1\nb,t,0\n");
    Path guessed =
        Files.writeString(other.resolve("p.csv"), "model,qs_best\nmode\u0300le,0.5\nb,0\n");
    assertThat(Run.egg("evaluate", guessed, "--truth", known).rows().get(0))
        .containsEntry("models", "2")
        .containsEntry("l1", "0.25");
  }

  @Test
  void theConstantCoversTheSameModelsAsThePredictor() throws IOException {
    Path some = Files.writeString(folder.resolve("some.csv"), "model,tm_score\na,0.9\nd,0.1\n");
    assertThat(Run.egg("evaluate", some, ours, "--truth", truth, "--baseline").rows())
        .extracting(row -> row.get("predictor") + " " + row.get("models") + " " + row.get("l1"))
        .containsExactly(
            "some 2 0.35", "ours 4 0.2", "constant for some 2 0.05", "constant for ours 4 0.2");
  }

  @Test
  void aTargetIsOneHoweverItsAccentsAreStored() throws IOException {
    Files.writeString(truth, "model,target,chains,tm_score\na,\u00e9,2,0.9\nc,e\u0301,2,0.4\n");
    assertThat(Run.egg("evaluate", ours, "--truth", truth, "--split").rows().get(0))
        .containsEntry("targets", "1");
  }

  @Test
  void refusesPredictionsFromZeroToAHundred() throws IOException {
    Files.writeString(ours, "model\ttm_score\na\t0\nb\t81\n");
    Run run = Run.egg("evaluate", ours, "--truth", truth);
    assertThat(run.rows().get(0)).containsEntry("status", "bad_table");
    assertThat(run.err()).contains("3", "divide the column by 100");
  }

  @Test
  void readsTheLinesOfCasp17() throws IOException {
    Files.writeString(
        ours,
        "PFRMAT QA\nTARGET T\nAUTHOR 1\nMETHOD 2 ways\nMODEL 1\na 0.8 AB:0.72, AC:0.68,\nBC:0.1\nb 0.6\nEND\n");
    assertThat(Run.egg("evaluate", ours, "--truth", truth).rows().get(0))
        .containsEntry("models", "2")
        .containsEntry("l1", "0.1");
  }

  @Test
  void tellsAFilesModelsApartAndPassesOverCopiesAndFailures() throws IOException {
    Files.writeString(
        truth, "model,model_number,target,tm_score\na,1,T,0.9\na,2,T,0.5\nb,1,T,0.9\nc,NA,NA,NA\n");
    Files.writeString(
        ours,
        "model\tmodel_number\ttm_score\tcopy_of\na\t2\t0.4\tNA\na\t1\t0.8\tNA\nb\t1\t0.8\ta\n");
    assertThat(Run.egg("evaluate", ours, "--truth", truth).rows().get(0))
        .containsEntry("models", "2")
        .containsEntry("l1", "0.1")
        .containsEntry("under_0.1", "1");
  }

  @Test
  void goesOnAfterAMissingTable() {
    Run run = Run.egg("evaluate", folder.resolve("absent.tsv"), ours, "--truth", truth);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.rows()).extracting(row -> row.get("status")).containsExactly("not_found", "ok");
    assertThat(run.err()).hasLineCount(1).contains("absent.tsv: no such file");
  }

  @Test
  void neverOverwritesAnInput() throws IOException {
    String before = Files.readString(ours);
    Path link = Files.createSymbolicLink(folder.resolve("link.tsv"), ours);
    assertThat(Run.egg("evaluate", ours, "--truth", truth, "-o", link).status()).isEqualTo(2);
    assertThat(ours).hasContent(before);
  }

  @Test
  void takesTheFormatFromTheExtension() {
    Path json = folder.resolve("new/metrics.JSON");
    assertThat(Run.egg("evaluate", ours, "--truth", truth, "-o", json).out()).isEmpty();
    assertThat(json).content().contains("\"l1\" : 0.2,");
  }

  @Test
  void wrongUsageIsOneLineAndStatusTwo() {
    for (Run run :
        List.of(
            Run.egg("evaluate", ours),
            Run.egg("evalute"),
            Run.egg("evaluate", ours, "--truth", truth, "--format", "xml"))) {
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).hasLineCount(1);
    }
    assertThat(Run.egg("evaluate", "--help").out()).contains("Examples:");
  }
}
