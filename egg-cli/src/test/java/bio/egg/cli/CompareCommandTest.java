package bio.egg.cli;

import static bio.egg.cli.Run.egg;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CompareCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("egg.root"), "examples");
  private static final Path PROTEASE = EXAMPLES.resolve("1hpv.pdb.gz");
  private static final Path TOXIN = EXAMPLES.resolve("1tii.pdb.gz");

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
  void listsResidues() {
    Run run = egg("compare", PROTEASE, "-r", PROTEASE, "--per", "residue");
    assertThat(run.rows()).hasSize(198);
    assertThat(run.rows().get(99))
        .containsEntry("reference_residue", "B:1")
        .containsEntry("lddt", "1");
  }
}
