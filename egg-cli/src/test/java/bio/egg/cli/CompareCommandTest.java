package bio.egg.cli;

import static bio.egg.cli.Run.egg;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("egg.root"), "examples");
  private static final Path PROTEASE = EXAMPLES.resolve("1hpv.pdb.gz");
  private static final Path TOXIN = EXAMPLES.resolve("1tii.pdb.gz");

  @TempDir Path folder;

  @Test
  void scoresWhatItCanAndNamesWhatItCannot() {
    Run run = egg("compare", TOXIN, PROTEASE, "--reference", PROTEASE);
    assertThat(run.status()).isOne();
    assertThat(run.out()).startsWith("model\ttm_score\tqs_best\tqs_global\tdockq_wave\tstatus\t");
    assertThat(run.rows().get(0))
        .containsEntry("status", "no_shared_chain")
        .containsEntry("tm_score", "NA");
    assertThat(run.rows().get(1))
        .containsEntry("status", "ok")
        .containsEntry("qs_best", "1")
        .containsEntry("mapping", "A:A,B:B");
  }

  @Test
  void followsAGivenMapping() {
    Run run =
        egg("compare", PROTEASE, "-r", PROTEASE, "--mapping", "A:B,B:A", "--per", "interface");
    assertThat(run.rows()).hasSize(1);
    assertThat(run.rows().get(0)).containsEntry("model_chains", "B:A");
    assertThat(Double.parseDouble(run.rows().get(0).get("dockq"))).isStrictlyBetween(0.8, 1.0);
    assertThat(egg("compare", PROTEASE, "-r", PROTEASE, "--mapping", "A:Z").status()).isEqualTo(2);
  }

  @Test
  void takesEachSideAsOnePartner() {
    Run run =
        egg(
            "compare",
            EXAMPLES.resolve("1tii-wrong.cif.gz"),
            "-r",
            TOXIN,
            "--chains",
            "A+C:D+E+F+G+H",
            "--per",
            "interface");
    assertThat(run.rows())
        .extracting(row -> row.get("reference_chains"))
        .containsExactly("A+C:D+E+F+G+H");
    assertThat(egg("compare", TOXIN, "-r", TOXIN, "--chains", "A:Z").err())
        .contains("the reference has no chain Z");
  }

  @Test
  void findsEachModelsReferenceByAWordOfItsPath() throws IOException {
    Path table = folder.resolve("true.tsv");
    copy("1hpv-near.cif.gz", "runs/x1hpv/a.cif.gz");
    assertThat(egg("compare", runs(), "--references", natives(), "-o", table).status()).isOne();
    assertThat(new Run(0, Files.readString(table), "").rows())
        .extracting(row -> row.get("target") + " " + row.get("capri") + " " + row.get("status"))
        .containsExactly(
            "1hpv high ok", "1hpv incorrect ok", "1tii-assembly1 high ok", "NA NA no_reference");
    assertThat(egg("evaluate", table, "--truth", table, "--split").rows().get(0))
        .containsEntry("models", "3")
        .containsEntry("targets", "2");
  }

  @Test
  void findsReferencesInATable() throws IOException {
    natives();
    Path table =
        Files.writeString(
            folder.resolve("pairs.csv"),
            "Model,Reference,Target\nruns/fold_1HPV,natives/1hpv.pdb.gz,protease\nmy_1tii,natives/gone.pdb,\n");
    assertThat(egg("compare", runs(), "--references", table).rows())
        .extracting(row -> row.get("target") + " " + row.get("status"))
        .containsExactly("protease ok", "protease ok", "NA no_reference");
  }

  @Test
  void refusesToGuessBetweenTwoReferences() throws IOException {
    Path model = copy("1hpv.pdb.gz", "1hpv_vs_2abc.pdb.gz");
    copy("1hpv.pdb.gz", "natives/2abc.pdb.gz");
    assertThat(egg("compare", model, "--references", natives()).rows().get(0).get("note"))
        .contains("1hpv.pdb.gz or ");
  }

  @Test
  void givesEachTargetsFirstAndBestModelAndTheSuccessRates() throws IOException {
    runs();
    Path natives = natives();
    copy("1hpv-near.cif.gz", "runs/fold_1HPV/ranked_11.cif.gz");
    assertThat(egg("compare", folder, "--references", natives, "--per", "target").rows().get(0))
        .containsEntry("models", "2")
        .containsEntry("first_capri", "incorrect")
        .containsEntry("best_capri", "high")
        .containsEntry("best_model", folder.resolve("runs/fold_1HPV/ranked_10.cif.gz").toString())
        .containsEntry("ranked_by", "name");
    assertThat(egg("compare", folder, "--references", natives, "--summary").rows().get(0))
        .containsAllEntriesOf(
            Map.of("capri", "acceptable", "targets", "2", "top1", "0.5", "top5", "1"));
  }

  @Test
  void ranksByThePredictorsOwnScoreWhereItLeftOne() throws IOException {
    copy("1hpv-wrong.cif.gz", "job/fold_x_model_0.cif.gz");
    copy("1hpv-near.cif.gz", "job/fold_x_model_1.cif.gz");
    for (int i = 0; i < 2; i++) {
      Files.writeString(
          folder.resolve("job/fold_x_summary_confidences_" + i + ".json"),
          "{\"iptm\": 0.5, \"ptm\": 0.5, \"ranking_score\": 0." + (i + 3) + "}");
    }
    assertThat(egg("compare", folder, "-r", PROTEASE, "--per", "target").rows().get(0))
        .containsEntry("first_capri", "high")
        .containsEntry("ranked_by", "confidence");
  }

  @Test
  void fitsTheInhibitor() {
    assertThat(egg("compare", PROTEASE, "-r", PROTEASE, "--per", "ligand").rows())
        .extracting(
            row -> row.get("ligand") + " " + row.get("reference_chain") + " " + row.get("lrmsd"))
        .containsExactlyInAnyOrder("478 A 0", "478 B 0");
  }

  private Path runs() throws IOException {
    copy("1hpv-near.cif.gz", "runs/fold_1HPV/ranked_10.cif.gz");
    copy("1hpv-wrong.cif.gz", "runs/fold_1HPV/ranked_2.cif.gz");
    return copy("1tii.pdb.gz", "runs/my_1tii.pdb.gz").getParent();
  }

  private Path natives() throws IOException {
    copy("1hpv.pdb.gz", "natives/1hpv.pdb.gz");
    return copy("1tii.pdb.gz", "natives/1tii-assembly1.pdb.gz").getParent();
  }

  private Path copy(String example, String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.copy(EXAMPLES.resolve(example), folder.resolve(name));
  }

  @Test
  void listsResidues() {
    Run run = egg("compare", PROTEASE, "-r", PROTEASE, "--per", "residue");
    assertThat(run.rows()).hasSize(198);
    assertThat(run.rows().get(99))
        .containsEntry("reference_residue", "B:1")
        .containsEntry("lddt", "1");
  }
}
