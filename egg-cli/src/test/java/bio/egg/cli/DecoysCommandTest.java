package bio.egg.cli;

import static bio.egg.cli.Run.egg;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.table.Table;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecoysCommandTest {
  @TempDir Path natives;
  private Path set;

  @BeforeEach
  void copyNatives() throws IOException {
    Path protease = Path.of(System.getProperty("egg.root"), "examples", "1hpv.pdb.gz");
    Files.copy(protease, natives.resolve("one.pdb.gz"));
    Files.copy(protease, natives.resolve("two.pdb.gz"));
    set = natives.resolve("set");
  }

  @Test
  void writesATableWhoseLabelsCompareConfirms() throws IOException {
    Files.writeString(natives.resolve("broken.pdb"), "");
    Run run = decoys("--count", 2);
    assertThat(run.status()).isOne();
    assertThat(run.rows()).extracting(row -> row.get("status")).containsOnly("ok", "empty");
    Table table = Table.read(set.resolve("models.tsv"));
    assertThat(table.columns())
        .startsWith("file", "target", "family", "set", "method", "tm_score", "qs_best");
    assertThat(table.lines()).hasSize(4);
    for (Table.Line line : table.lines()) {
      assertThat(line.text("family")).isEqualTo("one");
      Run scores = egg("compare", line.path("file"), "--reference", line.path("reference"));
      assertThat(Double.parseDouble(scores.rows().get(0).get("qs_best")))
          .isCloseTo(line.number("qs_best"), within(0.001));
    }
  }

  @Test
  void goesOnWhereItStoppedWithTheSameResult() throws IOException {
    decoys("--count", 1, "--threads", 2);
    String table = Files.readString(set.resolve("models.tsv"));
    Path kept = set.resolve("models/one/one-1.cif.gz");
    Files.setLastModifiedTime(kept, FileTime.fromMillis(0));
    Files.delete(set.resolve("models/two/labels.json"));
    Files.delete(set.resolve("models.tsv"));
    assertThat(decoys("--count", 1, "--threads", 1).rows()).hasSize(2);
    assertThat(set.resolve("models.tsv")).hasContent(table);
    assertThat(Files.getLastModifiedTime(kept).toMillis()).isZero();
    assertThat(decoys("--count", 1, "--seed", 2).status()).isEqualTo(2);
  }

  @Test
  void takesFamiliesFromATableAndSplitsByThem() throws IOException {
    Path targets = Files.writeString(natives.resolve("t.csv"), "Family,Target\nx,one\ny,two\n");
    assertThat(decoys("--count", 1, "--targets", targets, "--validation", 0.5).status()).isZero();
    String train = Table.read(set.resolve("train.tsv")).lines().get(0).text("family");
    String validation = Table.read(set.resolve("validation.tsv")).lines().get(0).text("family");
    assertThat(Stream.of(train, validation)).containsExactlyInAnyOrder("x", "y");
  }

  @Test
  void refinesAndRelabelsOtherProgramsModels() throws IOException {
    Path examples = Path.of(System.getProperty("egg.root"), "examples");
    Path near = examples.resolve("1hpv-near.cif.gz");
    Path wrong = examples.resolve("1hpv-wrong.cif.gz");
    Path models = natives.resolve("m.tsv");
    String rows = "file\ttarget\tset\n%s\tone\tx\n%s\tone\tx\n";
    Files.writeString(models, rows.formatted(near, wrong));
    assertThat(decoys("--refine", models).status()).isZero();
    List<Table.Line> lines = Table.read(set.resolve("models.tsv")).lines();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0).text("set")).isEqualTo("refined");
    assertThat(lines.get(0).number("qs_best")).isGreaterThan(0.7);
    assertThat(lines.get(1).number("qs_best")).isLessThan(0.3);
    Files.writeString(models, rows.formatted(wrong, near));
    assertThat(decoys("--refine", models).rows())
        .extracting(row -> row.get("status"))
        .containsExactlyInAnyOrder("changed", "ok");
    assertThat(decoys("--refine", models, "--crude").status()).isEqualTo(2);
  }

  @Test
  void aSetOfTheFirstFormatIsContinued() throws IOException {
    Files.createDirectory(set);
    Files.writeString(
        set.resolve("decoys.json"),
        "{\"format\":1,\"settings\":{\"count\":1,\"effort\":0.1,\"seed\":1,\"crude\":false}}");
    assertThat(decoys("--count", 1).status()).isZero();
  }

  @Test
  void aRefinedSetOfTheFirstFormatStillLeavesOutDisputedModels() throws IOException {
    Files.createDirectory(set);
    Files.writeString(
        set.resolve("decoys.json"),
        """
   {"format":1,"settings":{"count":10,"effort":0.1,"seed":1,"crude":false,"refined":true}}""");
    Path models =
        Files.writeString(
            natives.resolve("m.csv"),
            "file,target,set\none.pdb.gz,one,x\ntwo.pdb.gz,two,disputed\n");
    assertThat(decoys("--refine", models).status()).isZero();
    assertThat(lines()).extracting(line -> line.text("target")).containsExactly("one");
  }

  @Test
  void labelsStoredInTheFirstFormatAreKept() throws IOException {
    aSetOfTheFirstFormatIsContinued();
    Path labels = set.resolve("models/one/labels.json");
    Files.writeString(
        labels,
        Files.readString(labels)
            .replace(",\"reference\":null,\"partner\":null", "")
            .replaceFirst("\"method\":\"\\w+", "\"method\":\"stored"));
    assertThat(labels).content().doesNotContain("partner");
    assertThat(decoys("--count", 1).status()).isZero();
    assertThat(lines().get(0).text("method")).isEqualTo("stored");
  }

  @Test
  void mergesTwoSidesAndWritesTheirReference() throws IOException {
    Path toxin = Path.of(System.getProperty("egg.root"), "examples", "1tii.pdb.gz");
    Run run =
        egg(
            "decoys",
            toxin,
            "--output",
            set,
            "--kind",
            "copied",
            "--count",
            2,
            "--finishes",
            "--chains",
            "D+E:F",
            "--set",
            "mine");
    assertThat(run.status()).isZero();
    assertThat(lines()).hasSize(2);
    for (Table.Line line : lines()) {
      assertThat(line.text("set")).isEqualTo("mine");
      assertThat(line.text("method")).startsWith("copied+");
      assertThat(Structures.read(line.path("reference")).chainCount()).isEqualTo(2);
      Run scores = egg("compare", line.path("file"), "--reference", line.path("reference"));
      assertThat(Double.parseDouble(scores.rows().get(0).get("qs_best")))
          .isCloseTo(line.number("qs_best"), within(0.001))
          .isGreaterThan(0.8);
    }
  }

  @Test
  void swappedPartnersAreWrongAndNameBothFamilies() throws IOException {
    Path targets = Files.writeString(natives.resolve("t.csv"), "family,target\nx,one\ny,two\n");
    Path pairs = Files.writeString(natives.resolve("m.csv"), "file,target\ntwo.pdb.gz,one\n");
    assertThat(decoys("--kind", "swapped").status()).isEqualTo(2);
    assertThat(
            decoys(
                    "--kind",
                    "swapped",
                    "--models",
                    pairs,
                    "--targets",
                    targets,
                    "--count",
                    1,
                    "--validation",
                    0.5)
                .status())
        .isZero();
    Table.Line line = lines().get(0);
    assertThat(line.number("qs_best")).isZero();
    assertThat(List.of(line.text("family"), line.text("partner_family"))).containsExactly("x", "y");
    for (String part : List.of("train.tsv", "validation.tsv")) {
      assertThat(Files.readAllLines(set.resolve(part))).hasSize(1);
    }
  }

  @Test
  void partnersSolvedAloneAreLaidOnTheNative(@TempDir Path unbound) throws IOException {
    Structure toxin =
        Structures.read(Path.of(System.getProperty("egg.root"), "examples", "1tii.pdb.gz"))
            .selectChains(List.of("A", "C"));
    write(toxin, natives.resolve("toxin.pdb"));
    write(RigidMotion.translation(50, 0, 0).apply(toxin.selectChains(0)), unbound.resolve("a.pdb"));
    write(toxin.selectChains(1), unbound.resolve("b.pdb"));
    Path models =
        Files.writeString(natives.resolve("m.csv"), "file,target\n" + unbound + ",toxin\n");
    assertThat(decoys("--kind", "copied", "--count", 1, "--models", models).status()).isZero();
    assertThat(lines().get(0).number("qs_best")).isGreaterThan(0.99);
  }

  private static void write(Structure structure, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      Structures.write(structure, file.toString(), out);
    }
  }

  private List<Table.Line> lines() throws IOException {
    return Table.read(set.resolve("models.tsv")).lines();
  }

  @Test
  void neverWritesIntoAFolderOfOtherFiles() throws IOException {
    Path table = Files.writeString(natives.resolve("models.tsv"), "mine");
    assertThat(egg("decoys", natives, "--output", natives).status()).isEqualTo(2);
    assertThat(table).hasContent("mine");
  }

  private Run decoys(Object... options) {
    Stream<Object> common = Stream.of("decoys", natives, "--output", set, "--effort", 0.1);
    return egg(Stream.concat(common, Stream.of(options)).toArray());
  }
}
