package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Egg;
import bio.egg.assess.Fixtures;
import bio.egg.assess.Pool;
import bio.egg.assess.Pools;
import bio.egg.assess.table.Table;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankCommandTest {
  @TempDir Path folder;

  private Path copy(String example, String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Fixtures.write(Fixtures.read(example), file);
  }

  private static List<String> column(Run run, String name) {
    return run.rows().stream().map(row -> row.get(name)).toList();
  }

  private void twoJobs() throws IOException {
    copy("1hpv-near.cif.gz", "protease/a/model.pdb");
    copy("1hpv-near.cif.gz", "protease/a/model.cif");
    copy("1hpv-wrong.cif.gz", "protease/b/model.pdb");
    Fixtures.write(Fixtures.read("1tii.pdb.gz").selectChains(0, 1), folder.resolve("toxin.cif"));
    Files.createFile(folder.resolve("empty.pdb"));
  }

  @Test
  void findsTargetsAndCopiesAndKeepsFailures() throws IOException {
    twoJobs();
    Run run = Run.egg("rank", folder);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .startsWith(
            "target\trank\tmodel\ttm_score\tqs_best\ttm_low\ttm_high\tqs_low\tqs_high\tcluster\tcluster_size\tevidence\tstatus\tiptm\t");
    assertThat(column(run, "target"))
        .containsExactly(folder + "/protease", folder + "/protease", folder + "/toxin", "NA");
    assertThat(column(run, "model").get(1)).endsWith("b/model.pdb");
    assertThat(column(run, "cluster")).containsExactly("1", "2", "1", "NA");
    assertThat(column(run, "evidence"))
        .containsExactly("structure+pool", "structure+pool", "structure", "NA");
    assertThat(column(run, "status")).endsWith("ok", "empty");
    Map<String, String> alone = Run.egg("score", folder.resolve("toxin.cif")).rows().get(0);
    for (String name : List.of("tm_score", "qs_best", "tm_low", "tm_high", "qs_low", "qs_high")) {
      assertThat(run.rows().get(2).get(name)).isEqualTo(alone.get(name));
    }
    assertThat(
            Run.egg(
                    "rank",
                    folder.resolve("toxin.cif"),
                    folder.resolve("empty.pdb"),
                    folder.resolve("protease/b"),
                    folder.resolve("protease/a"),
                    "-j",
                    1)
                .out())
        .isEqualTo(run.out());
    assertThat(
            column(Run.egg("rank", folder.resolve("protease"), "--copies", "--top", 1), "copy_of"))
        .containsExactly("NA", column(run, "model").get(0));
  }

  @Test
  void aTableOrAnOptionOverridesThePools() throws IOException {
    twoJobs();
    assertThat(column(Run.egg("rank", folder, "--one-pool", "--per", "target"), "models"))
        .containsExactly("3", "NA");
    Path table =
        Files.writeString(
            folder.resolve("targets.csv"), "Model;Target\r\nprotease/b/model.pdb;apart\r\n");
    Run run = Run.egg("rank", folder.resolve("protease"), "--targets", table, "--per", "target");
    assertThat(column(run, "target")).containsExactly(folder + "/protease/a", "apart");
    assertThat(column(run, "call").get(0)).isEqualTo("credible");
    assertThat(column(run, "call").get(1)).isNotEqualTo("credible");
    assertThat(Run.egg("rank", folder.resolve("toxin.cif"), "--targets", table).err())
        .contains("lists none of the models");
  }

  @Test
  void caspFilesKeepModelsOfOneNameApartAndAreReadBack() throws IOException {
    twoJobs();
    for (String format : List.of("casp", "casp17")) {
      Path file = folder.resolve(format + ".qa");
      assertThat(
              Run.egg("rank", folder.resolve("protease"), "--format", format, "-o", file).status())
          .isZero();
      List<String> names = new ArrayList<>();
      for (Table.Line line : Table.read(file, "model", "tm_score").lines()) {
        names.add(line.text("model"));
      }
      assertThat(names).containsExactly("a/model.cif", "a/model.pdb", "b/model");
    }
    assertThat(Files.readString(folder.resolve("casp17.qa")))
        .doesNotContain("QMODE")
        .containsPattern("b/model 0\\.\\d+ AB:0\\.\\d+\n");
    assertThat(folder).isDirectoryNotContaining("glob:**.ranking");
  }

  @Test
  void theLibraryRanksAsTheCommandDoes() throws IOException {
    twoJobs();
    Egg egg = Egg.load();
    List<Double> best = new ArrayList<>();
    for (Pool pool : Pools.read(folder)) {
      best.add(egg.rank(pool).best().qsBest().value());
    }
    List<String> printed = column(Run.egg("rank", folder, "--top", 1), "qs_best");
    assertThat(best).hasSize(2);
    for (int i = 0; i < 2; i++) {
      assertThat(Double.parseDouble(printed.get(i))).isCloseTo(best.get(i), within(1e-6));
    }
  }

  @Test
  void aChainInAWrongPlaceLosesSupportAndTheCall() throws IOException {
    Structure ring = Fixtures.read("1tii.pdb.gz").selectChains(0, 1, 2, 3);
    Fixtures.write(Fixtures.pulled(ring, 60), folder.resolve("adrift.pdb"));
    assertThat(column(Run.egg("rank", folder, "--per", "target"), "call"))
        .containsExactly("unlikely");
    Files.delete(folder.resolve("adrift.pdb"));
    for (int i = 0; i < 4; i++) {
      Fixtures.write(
          RigidMotion.translation(9 * i, 0, 0).apply(i == 0 ? Fixtures.pulled(ring, 3) : ring),
          folder.resolve(i + ".pdb"));
    }
    double[] alone =
        Run.egg("score", folder.resolve("0.pdb"), "--per", "interface").rows().stream()
            .filter(row -> Integer.parseInt(row.get("contacts")) > 5)
            .mapToDouble(row -> Double.parseDouble(row.get("accuracy")))
            .toArray();
    double[] inPool =
        Run.egg("rank", folder, "--per", "interface").rows().stream()
            .filter(
                row ->
                    row.get("model").endsWith("0.pdb") && Integer.parseInt(row.get("contacts")) > 5)
            .mapToDouble(row -> Double.parseDouble(row.get("accuracy")))
            .toArray();
    assertThat(inPool).hasSameSizeAs(alone).isNotEqualTo(alone);
    assertThat(inPool[inPool.length - 1]).isLessThan(inPool[0]);
  }
}
