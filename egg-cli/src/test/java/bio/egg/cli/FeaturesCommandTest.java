package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.Model;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesCommandTest {
  private static final Path MODEL = Path.of(System.getProperty("egg.root"), "examples/1hpv.pdb.gz");

  @TempDir Path folder;

  @Test
  void exportsABatchAndGoesOnAfterABadFile() throws IOException {
    Path copy = Files.copy(MODEL, folder.resolve("copy.pdb.gz"));
    Path output = folder.resolve("graphs.safetensors");
    assertThat(Run.egg("features", MODEL, folder.resolve("absent"), copy, "-o", output).status())
        .isEqualTo(1);
    try (Safetensors file = Safetensors.open(output)) {
      assertThat(file.array("nodes").shape()).containsExactly(396, 83);
      assertThat(file.array("node_offsets").ints()).containsExactly(0, 198, 396);
      int[] source = file.array("source").ints();
      assertThat(file.array("edges").shape()).containsExactly(source.length, 10);
      assertThat(Arrays.copyOfRange(source, source.length / 2, source.length))
          .isEqualTo(Arrays.stream(source, 0, source.length / 2).map(n -> n + 198).toArray());
      assertThat(file.metadata().get("models")).contains("copy.pdb.gz").doesNotContain("absent");
    }
  }

  @Test
  void printsATableWithAProfile() throws IOException {
    Path alignment = folder.resolve("protease.A3M");
    Files.writeString(alignment, ">q\n" + Structures.read(MODEL).sequence(0));
    Run run = Run.egg("features", MODEL, "--blocks", "profile", "--profiles", folder);
    assertThat(run.rows()).hasSize(198);
    assertThat(Double.parseDouble(run.rows().get(0).get("profile.PRO"))).isEqualTo(7);
    assertThat(
            Run.egg("features", MODEL, "--blocks=profile", "--profiles", folder, "-o", alignment)
                .err())
        .contains("would overwrite an input");
  }

  @Test
  void aMissingOrUnusedInputIsWrongUsage() {
    assertThat(Run.egg("features", MODEL, "--blocks", "paper,esm").err()).contains("needs --esm");
    assertThat(Run.egg("features", MODEL, "--profiles", folder).status()).isEqualTo(2);
    assertThat(Run.egg("features", MODEL, "--blocks", "papr").err()).contains("'papr'");
  }

  @Test
  void fittedTablesAreTheModelsOwn() throws IOException {
    Features own = Model.bundled().members().get(0).features();
    String column = "pair-potential.burial";
    float expected = own.graph(Structures.read(MODEL)).node(24, own.nodeColumns().indexOf(column));
    Run run =
        Run.egg("features", MODEL, "--blocks", "paper,pair-potential,direction,area,rotamer,patch");
    assertThat(Float.parseFloat(run.rows().get(24).get(column))).isNotZero().isEqualTo(expected);
    assertThat(run.rows().get(24)).containsAllEntriesOf(Run.egg("features", MODEL).rows().get(24));
    assertThat(Run.egg("features", MODEL, "--model", MODEL).status()).isEqualTo(2);
  }

  @Test
  void fittedStatisticsReplaceTheBundledOnes() {
    Path own = folder.resolve("own.safetensors");
    assertThat(Run.egg("fit", MODEL, "-o", own).status()).isZero();
    Run run = Run.egg("features", MODEL, "--blocks=mass", "--per=edge", "--statistics", own);
    assertThat(run.rows().get(0)).containsKeys("source", "target", "mass.contact");
    assertThat(run.out())
        .isNotEqualTo(Run.egg("features", MODEL, "--blocks=mass", "--per=edge").out());
  }

  @Test
  void aModelTrainedWithEsmNeedsItToScore() throws IOException {
    Path esm = MODEL.resolveSibling("../egg-graph/src/test/resources/bio/egg/graph/esm/tiny");
    Path labels =
        Files.writeString(folder.resolve("labels.tsv"), "file\ttm_score\n" + MODEL + "\t0.9");
    Path model = folder.resolve("model.safetensors");
    Run training =
        Run.egg(
            "train",
            "--labels",
            labels,
            "--preset=tm-regression-metalayer",
            "--epochs=1",
            "--blocks=paper,esm",
            "--esm",
            esm,
            "-o",
            model);
    assertThat(training.status()).as(training.err()).isZero();
    assertThat(Run.egg("score", MODEL, "--model", model).err()).contains("needs --esm");
    assertThat(Run.egg("score", MODEL, "--model", model, "--esm", esm).rows().get(0))
        .containsEntry("status", "ok");
  }
}
