package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("egg.root"), "examples");

  @TempDir Path folder;

  private static List<String> atoms() throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(EXAMPLES.resolve("1hpv.pdb.gz")))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith("ATOM"))
          .toList();
    }
  }

  @Test
  void aModelScoresTheSameAloneAndInABatchOnAnyThreads() {
    Run all = Run.egg("score", EXAMPLES, "--threads", 3);
    assertThat(all.status()).isZero();
    assertThat(all.out())
        .startsWith("model\ttm_score\tqs_best\ttm_low\ttm_high\tqs_low\tqs_high\tstatus")
        .isEqualTo(Run.egg("score", EXAMPLES, "-j", 1).out());
    assertThat(all.rows())
        .hasSizeGreaterThan(2)
        .contains(Run.egg("score", EXAMPLES.resolve("1tii.pdb.gz")).rows().get(0));
  }

  @Test
  void eachBadFileGetsANamedStatusAndTheRestAreScored() throws IOException {
    String whole = String.join("\n", atoms()) + "\n";
    Files.writeString(folder.resolve("a.pdb"), "");
    Files.writeString(
        folder.resolve("b.pdb"), whole.substring(0, whole.indexOf("ATOM", 70_000) + 40));
    Files.writeString(folder.resolve("c.pdb"), "<html>Not found</html>\n");
    Files.writeString(
        folder.resolve("d.pdb"), whole.substring(0, 30) + "     nan" + whole.substring(38));
    Files.write(
        folder.resolve("e.pdb"), atoms().stream().filter(line -> line.charAt(21) == 'A').toList());
    Files.writeString(folder.resolve("f.pdb"), whole);
    Run run = Run.egg("score", folder);
    assertThat(run.status()).isOne();
    assertThat(run.rows())
        .extracting(row -> row.get("status"))
        .containsExactly(
            "empty", "cut_off", "not_a_structure", "bad_coordinate", "single_chain", "ok");
    assertThat(run.rows().get(4)).containsEntry("qs_best", "NA");
  }

  @Test
  void eachModelOfAFileGetsItsOwnRow() throws IOException {
    String whole = String.join("\n", atoms());
    String oneChain =
        atoms().stream().filter(line -> line.charAt(21) == 'A').collect(Collectors.joining("\n"));
    Run run =
        Run.egg(
            "score",
            Files.writeString(
                folder.resolve("many.pdb"),
                "MODEL        1\n"
                    + whole
                    + "\nENDMDL\nMODEL        2\n"
                    + oneChain
                    + "\nENDMDL\nMODEL        3\n"
                    + whole
                    + "\nENDMDL\n"));
    assertThat(run.rows())
        .extracting(row -> row.get("model_number") + row.get("status"))
        .containsExactly("1ok", "2single_chain", "3ok");
    assertThat(run.status()).isOne();
  }

  @Test
  void listsInterfacesAndResidues() {
    Path file = EXAMPLES.resolve("1hpv.pdb.gz");
    assertThat(Run.egg("score", file, "--per", "interface").rows())
        .singleElement()
        .satisfies(
            row -> assertThat(row).containsEntry("chain_a", "A").containsEntry("chain_b", "B"));
    List<Map<String, String>> residues = Run.egg("score", file, "--per", "residue").rows();
    assertThat(residues).hasSize(198);
    assertThat(residues.get(24))
        .containsEntry("amino_acid", "ASP")
        .hasEntrySatisfying(
            "interface_probability",
            chance -> assertThat(Double.parseDouble(chance)).isGreaterThan(0.8));
    assertThat(residues.get(40)).containsEntry("interface_probability", "NA");
  }

  @Test
  void aBadModelFileOrEngineIsOneLine() throws IOException {
    Run foreign =
        Run.egg(
            "score",
            EXAMPLES,
            "--model",
            Files.writeString(folder.resolve("m.safetensors"), "some other program's weights"));
    assertThat(foreign.status()).isOne();
    assertThat(foreign.err().strip())
        .endsWith("m.safetensors: not a safetensors file")
        .hasLineCount(1);
    assertThat(Run.egg("score", EXAMPLES, "--engine", "tpu").status()).isEqualTo(2);
    assertThat(Run.egg("score", EXAMPLES, "--engine", "cuda").err())
        .contains("cuda engine is not installed")
        .doesNotContain("internal");
    assertThat(Run.egg("info", "--engine", "cuda").out())
        .contains("cuda engine is not installed", "bundled");
  }
}
