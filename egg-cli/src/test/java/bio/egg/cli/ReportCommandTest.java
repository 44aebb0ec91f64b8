package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Fixtures;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The options of {@code egg report}. {@link ReportPageTest} tries the page itself. */
class ReportCommandTest {

  private static final Path NEAR = Fixtures.example("1hpv-near.cif.gz");

  @TempDir Path folder;

  @Test
  void writesNoPageUnderTheNameOfATable() {
    Path table = folder.resolve("r.tsv");
    Run run = Run.egg("report", NEAR, "-o", table);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(".html", "egg rank");
    assertThat(table).doesNotExist();
    assertThat(Run.egg("report", NEAR).err()).contains("--output");
    assertThat(Run.egg("report", NEAR, "-o", folder.resolve("r.html"), "--format", "csv").status())
        .isEqualTo(2);
    assertThat(Run.egg("report", NEAR, "-o", folder.resolve("r.html"), "--details", -1).err())
        .contains("--details");
  }

  @Test
  void helpOffersOnlyWhatWorks() {
    assertThat(Run.egg("report", "--help").out())
        .contains("--evidence", "--chains", "--one-pool", "--details", "The HTML file")
        .doesNotContain("--format", "TSV", "standard output");
    assertThat(Run.egg("completion").out()).contains("_picocli_egg_report", "--details");
  }

  @Test
  void twoSidesAreOneInterfaceWithTheEstimateOfRank() throws IOException {
    Path model = folder.resolve("three.cif");
    Fixtures.write(
        Structures.read(Fixtures.example("1tii.pdb.gz")).selectChains(List.of("D", "E", "F")),
        model);
    Path page = folder.resolve("r.html");
    assertThat(
            Run.egg("report", model, "--chains", "F+D:E", "--format", "html", "-o", page).status())
        .isZero();
    Map<String, String> row =
        Run.egg("rank", model, "--chains", "F+D:E", "--per", "interface").rows().get(0);
    assertThat(ReportData.read(page, "details-1").get("interfaces"))
        .singleElement()
        .satisfies(
            pair -> {
              assertThat(pair.get("label").asText()).isEqualTo("F+D:E");
              assertThat(pair.get("sides")).hasToString("[[2,0],[1]]");
              assertThat(pair.get("accuracy").asDouble())
                  .isCloseTo(Double.parseDouble(row.get("accuracy")), within(1e-4));
              assertThat(pair.get("residues")).isNotEmpty();
              assertThat(pair.get("pi_score").asDouble()).isPositive();
            });
  }

  @Test
  void onePoolMakesOneJobOfDifferentProteins() throws IOException {
    Path other = Files.write(folder.resolve("other.pdb"), ScoreFilesTest.dimer(4.5, ""));
    Path page = folder.resolve("r.html");
    Run.egg("report", NEAR, other, "--details", 0, "-o", page);
    assertThat(ReportData.read(page, "overview").get("jobs")).hasSize(2);
    assertThat(Run.egg("report", NEAR, other, "--one-pool", "-o", page).status()).isZero();
    assertThat(ReportData.read(page, "overview").get("jobs")).hasSize(1);
  }
}
