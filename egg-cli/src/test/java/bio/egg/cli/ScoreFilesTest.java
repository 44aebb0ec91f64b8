package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.table.Table;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureFormat;
import bio.egg.structure.Structures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code egg score} reads and writes besides plain files and tables. */
class ScoreFilesTest {
  @TempDir Path folder;

  /** Two short chains this far apart, with other records after them. */
  static byte[] dimer(double gap, String more) throws IOException {
    var builder = Structure.builder();
    for (int chain = 0; chain < 2; chain++) {
      builder.chain(chain == 0 ? "A" : "B");
      for (int i = 0; i < 12; i++) {
        builder
            .residue(AminoAcid.GLY, i + 1)
            .atom("N", 3.6 * i, gap * chain, 0)
            .atom("CA", 3.6 * i + 1.2, gap * chain, 0.8)
            .atom("C", 3.6 * i + 2.3, gap * chain, 0)
            .atom("O", 3.6 * i + 2.3, gap * chain, -1.2);
      }
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StructureFormat.PDB.write(builder.build(), out);
    return out.toString(StandardCharsets.UTF_8)
        .replace("END\n", more)
        .getBytes(StandardCharsets.UTF_8);
  }

  private Path model(String name, double gap) throws IOException {
    return Files.write(folder.resolve(name), dimer(gap, ""));
  }

  private Path tar(String name, String member) throws IOException {
    byte[] bytes = dimer(4.5, "");
    try (var out =
        new TarArchiveOutputStream(
            new GZIPOutputStream(Files.newOutputStream(folder.resolve(name))))) {
      TarArchiveEntry entry = new TarArchiveEntry(member, true);
      entry.setSize(bytes.length);
      out.putArchiveEntry(entry);
      out.write(bytes);
      out.closeArchiveEntry();
    }
    return folder.resolve(name);
  }

  @Test
  void caspFilesGiveTheMetricsOfTheRanking() throws IOException {
    Path first = model("H1106TS001_1", 4.5);
    Path second = model("model.pdb", 6);
    Path truth =
        Files.writeString(
            folder.resolve("truth.csv"),
            "model,target,tm_score,qs_best\nH1106TS001_1,t,.9,.8\nmodel.pdb,t,.4,.1\n");
    Path table = folder.resolve("ours.tsv");
    Path casp = folder.resolve("ours.qa");
    Run.egg("rank", first, second, "-o", table);
    String expected = Run.egg("evaluate", table, "--truth", truth).out();
    for (int mode = 1; mode <= 2; mode++) {
      assertThat(
              Run.egg("score", first, second, "--format", "casp", "--qmode", mode, "-o", casp)
                  .status())
          .isZero();
      String text = Files.readString(casp);
      assertThat(text)
          .startsWith("PFRMAT QA\nTARGET H1106\nAUTHOR ")
          .contains("MODEL 1\nQMODE " + mode + "\nH1106TS001_1 ")
          .endsWith("\nEND\n");
      assertThat(text.lines()).allMatch(line -> line.length() <= 100);
      assertThat(text.contains("B12:")).isEqualTo(mode == 2);
      assertThat(Run.egg("evaluate", casp, "--truth", truth).out())
          .contains("\t2\t")
          .isEqualTo(expected);
    }
  }

  @Test
  void readsCaspFilesAsOthersWriteThem() throws IOException {
    Path file = folder.resolve("qa");
    String text =
        "PFRMAT QA\r\nMETHOD 1 2\r\nMODEL 1\r\nQMODE 2\r\n\r\na\t0.5 X A1:0.1\r\n B2:1e-3\r\nb .25 1\r\n";
    List<Table.Line> lines = Table.read(Files.writeString(file, text + "END"), "model").lines();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0).numberOrNaN("qs_best")).isNaN();
    assertThat(lines.get(1).number("tm_score")).isEqualTo(0.25);
    assertThatThrownBy(() -> Table.read(Files.writeString(file, text), "model"))
        .hasMessageContaining("no END");
    assertThatThrownBy(
            () -> Table.read(Files.writeString(file, text + "c 0.5 1.2 3.4\nEND"), "model"))
        .hasMessageContaining("line 9");
  }

  @Test
  void writesModelsBackWithTheirResidueScores() throws IOException {
    Path model = model("a.pdb", 4.5);
    Path scored = folder.resolve("scored");
    Run run =
        Run.egg("score", model, "--per", "residue", "--annotate", scored, "--annotate-as", "pdb");
    double lddt = 100 * Double.parseDouble(run.rows().get(0).get("lddt"));
    assertThat(
            Double.parseDouble(Files.readString(scored.resolve("a.pdb.egg.pdb")).substring(60, 66)))
        .isCloseTo(lddt, within(0.011));
    Run.egg("score", model, "--annotate", scored);
    Path cif = scored.resolve("a.pdb.egg.cif");
    assertThat(Structures.read(cif)).isEqualTo(Structures.read(model));
    String row =
        Files.readAllLines(cif).stream()
            .filter(line -> line.startsWith("1 1 A 1 GLY 1 "))
            .findFirst()
            .orElseThrow();
    assertThat(Double.parseDouble(row.substring(14))).isCloseTo(lddt, within(0.011));
    Path copy = Files.copy(cif, folder.resolve("a.pdb.egg.cif"));
    assertThat(Run.egg("score", model, copy, "--annotate", folder).rows().get(0))
        .containsEntry("status", "would_overwrite");
  }

  @Test
  void saysWhatWasLeftOutAndWhenItJoinsChains() throws IOException {
    String dna =
        "ATOM    900  P    DA C   1       1.200   4.000   0.800  1.00  0.00           P\nATOM    901  P    DT C   2       1.200   8.000   0.800  1.00  0.00           P\n";
    List<String> notes = new ArrayList<>();
    for (double gap : new double[] {4.5, 12, 30}) {
      notes.add(
          Run.egg("score", Files.write(folder.resolve("a.pdb"), dimer(gap, dna)))
              .rows()
              .get(0)
              .get("note"));
    }
    assertThat(notes)
        .containsExactly(
            "left out 2 nucleotides",
            "left out 2 nucleotides; some chains touch only through these",
            "left out 2 nucleotides");
  }

  @Test
  void archivesAndStandardInputScoreLikeFiles() throws IOException {
    Path zip = folder.resolve("job.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (String name : List.of("job/a b.pdb", "job/summary.json", "__MACOSX/job/._a.pdb")) {
        out.putNextEntry(new ZipEntry(name));
        out.write(dimer(4.5, ""));
      }
    }
    Path tar = tar("job.tar.gz", "./x/a.pdb");
    Path plain = model("a.pdb", 4.5);
    InputStream real = System.in;
    try {
      System.setIn(new ByteArrayInputStream(dimer(4.5, "")));
      var rows = Run.egg("score", plain, zip, tar, "-").rows();
      assertThat(rows)
          .extracting(row -> row.get("model"))
          .containsExactly(plain.toString(), zip + "/job/a b.pdb", tar + "/x/a.pdb", "'-");
      assertThat(rows)
          .extracting(row -> row.get("tm_score"))
          .doesNotContain("NA")
          .containsOnly(rows.get(0).get("tm_score"));
    } finally {
      System.setIn(real);
    }
    assertThat(Run.egg("score", zip, "-o", zip).status()).isEqualTo(2);
  }

  @Test
  void badArchivesGetARowAndTheRestGoOn() throws IOException {
    Path cut = tar("cut.tgz", "a.pdb");
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 300));
    Run run =
        Run.egg(
            "score",
            cut,
            tar("out.tgz", "../a.pdb"),
            model("text.zip", 5),
            tar("none.tgz", "a.png"),
            model("a.pdb", 5));
    assertThat(run.rows())
        .extracting(row -> row.get("status"))
        .containsExactly("bad_archive", "bad_archive", "bad_archive", "empty_archive", "ok");
    assertThat(run.status()).isOne();
  }
}
