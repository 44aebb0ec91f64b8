package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.graph.esm.Esm;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users of similar programs have reported, tried from the command's side. */
class UserReportsTest {
  private static final Path ROOT = Path.of(System.getProperty("egg.root"));
  private static Structure dimer;
  private static String pdb;
  private static Map<String, String> clean;

  @TempDir static Path folder;

  /** The first thirty residues of both chains of the protease, which touch. */
  @BeforeAll
  static void scoreTheCleanFile() throws IOException {
    Structure whole = Structures.read(ROOT.resolve("examples/1hpv.pdb.gz"));
    dimer =
        Structure.builder()
            .chain("A")
            .copyResidues(whole, 0, 30)
            .chain("B")
            .copyResidues(whole, 99, 129)
            .build();
    pdb = Files.readString(write(dimer, "clean.pdb"));
    clean = Run.egg("score", folder.resolve("clean.pdb")).rows().get(0);
  }

  private static Path write(Structure structure, String name) throws IOException {
    Structures.write(structure, name, Files.newOutputStream(folder.resolve(name)));
    return folder.resolve(name);
  }

  private static Path write(String text, String name) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String edited(UnaryOperator<String> atom) {
    return pdb.lines()
        .map(line -> line.startsWith("ATOM") ? atom.apply(line) : line)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static String put(String line, int column, String text) {
    return line.substring(0, column) + text + line.substring(column + text.length());
  }

  /** Records at the place of the first atom; each text starts with the atom's name. */
  private static String plus(String... atoms) {
    String first = pdb.lines().findFirst().orElseThrow();
    return pdb.replace("END\n", "")
        + Stream.of(atoms).map(atom -> put(first, 12, atom) + "\n").collect(Collectors.joining());
  }

  /** The atoms as mmCIF with only these columns, and more rows after them. */
  private static String cif(String columns, String... more) {
    StringBuilder text =
        new StringBuilder("data_x\nloop_\n" + columns.replaceAll("(\\S+) ?", "_atom_site.$1\n"));
    for (String line : pdb.lines().filter(each -> each.startsWith("ATOM")).toList()) {
      for (String column : columns.split(" ", -1)) {
        text.append(
                switch (column.replaceFirst("^(label|auth)_", "")) {
                  case "group_PDB" -> "ATOM";
                  case "atom_id" -> line.substring(12, 16);
                  case "comp_id" -> line.substring(17, 20);
                  case "asym_id" -> line.charAt(21) + "0";
                  case "seq_id" -> line.substring(22, 26);
                  case "Cartn_x" -> line.substring(30, 38);
                  case "Cartn_y" -> line.substring(38, 46);
                  case "Cartn_z" -> line.substring(46, 54);
                  default -> "0.93";
                })
            .append(' ');
      }
      text.append('\n');
    }
    return text + String.join("\n", more) + "\n#\n";
  }

  private static Map<String, String> sameModels() {
    String labels =
        "label_atom_id label_comp_id label_asym_id label_seq_id Cartn_x Cartn_y Cartn_z";
    Map<String, String> texts = new TreeMap<>();
    texts.put(
        "chains H and E",
        pdb.replaceAll("([A-Z]{3}) A", "$1 H").replaceAll("([A-Z]{3}) B", "$1 E"));
    texts.put("two-letter chains that start alike", pdb.replaceAll("([A-Z]{3}) ([AB])", "$1X$2"));
    texts.put("no TER", pdb.replaceAll("TER.*\n", ""));
    texts.put("only TER", edited(line -> put(line, 21, " ")));
    texts.put(
        "only segments",
        edited(line -> put(put(line, 72, "PRO" + line.charAt(21)), 21, " "))
            .replaceAll("TER.*\n", ""));
    texts.put("insertion codes", pdb.replace("A  11 ", "A  10A").replace("A  12 ", "A  10B"));
    texts.put(
        "hybrid-36",
        edited(
            line ->
                put(put(line, 6, "A0000"), 22, "A0" + line.substring(24, 26).replace(' ', '0'))));
    texts.put(
        "alternate locations",
        edited(
            line ->
                line.contains("ILE A")
                    ? put(line, 16, "A") + "\n" + put(put(line, 16, "B"), 30, "  99.000")
                    : line));
    texts.put(
        "a residue twice", edited(line -> line.contains("ILE A   3") ? line + "\n" + line : line));
    texts.put(
        "hydrogens",
        edited(line -> line.contains(" CA ") ? line + "\n" + put(line, 12, " HA ") : line));
    texts.put(
        "force fields",
        pdb.replace("CD1 ILE", "CD  ILE").replace("ASP", "ASH").replace("LYS", "LYN"));
    texts.put(
        "modified residues",
        edited(line -> line.contains("THR") ? put(put(line, 17, "TPO"), 0, "HETATM") : line));
    texts.put("ligand as ATOM", plus(" C1  LIG C   1"));
    texts.put("glycan", plus(" C1  NAG A 401", " O5  NAG A 401", " C1  BMA A 402"));
    texts.put(
        "H1106TS001_1",
        "PFRMAT TS\nTARGET H1106\nAUTHOR 0000-0000-0000\nMODEL  1\nPARENT N/A\n" + pdb);
    texts.put("Windows", pdb.replace("\n", "\r\n"));
    texts.put(
        "Boltz",
        cif("B_iso_or_equiv label_seq_id Cartn_z group_PDB label_atom_id Cartn_x auth_asym_id Cartn_y label_comp_id")
            .replace("THR", "TPO"));
    texts.put("AlphaFold 3, no auth_comp_id", cif(labels + " auth_seq_id auth_asym_id occupancy"));
    texts.put("PyMOL, no numbers for a ligand", cif(labels, "C1 LIG C0 . 0 0 0"));
    return texts;
  }

  @Test
  void oddFilesScoreAsTheCleanOne(@TempDir Path pool) throws IOException {
    Map<String, String> texts = sameModels();
    for (Map.Entry<String, String> text : texts.entrySet()) {
      assertThat(text.getValue()).isNotEqualTo(pdb);
      Files.writeString(pool.resolve(text.getKey()), text.getValue());
    }
    assertThat(Run.egg("score", pool).rows())
        .hasSize(texts.size())
        .allSatisfy(
            row -> {
              assertThat(row)
                  .containsEntry("tm_score", clean.get("tm_score"))
                  .containsEntry("qs_best", clean.get("qs_best"));
              assertThat(row.get("note").contains("ligand"))
                  .isEqualTo(Pattern.compile("ligand|glycan").matcher(row.get("model")).find());
            });
    assertThat(Run.egg("compare", pool, "--reference", folder.resolve("clean.pdb")).rows())
        .hasSize(texts.size())
        .allSatisfy(
            row ->
                assertThat(row)
                    .containsEntry("tm_score", "1")
                    .containsEntry("qs_global", "1")
                    .containsEntry("dockq_wave", "1"));
  }

  @Test
  void anOxtInsideAChainDoesNotEndIt() throws IOException {
    Path file =
        write(
            edited(
                line ->
                    line.contains(" O   THR A   4")
                        ? line + "\n" + put(put(line, 12, " OXT"), 30, "  15.000")
                        : line),
            "oxt.pdb");
    assertThat(Run.egg("score", file, "--per", "residue").rows())
        .extracting(row -> row.get("chain"))
        .hasSize(60)
        .containsOnly("A", "B");
  }

  @Test
  void shiftedColumnsAreRefusedWithTheirLine() throws IOException {
    Path file = write(pdb.replaceAll("([A-Z]{3}) B", "$1 BB"), "shifted.pdb");
    assertThatThrownBy(() -> Structures.read(file))
        .hasMessageContainingAll("line " + (dimer.chainAtomEnd(0) + 2), "shifted");
    assertThat(Run.egg("score", file, folder.resolve("clean.pdb")).rows())
        .extracting(row -> row.get("status"))
        .containsExactly("bad_coordinate", "ok");
  }

  private static Structure copies(int count) {
    StructureBuilder builder = Structure.builder();
    for (int copy = 0; copy < count; copy++) {
      Structure moved = RigidMotion.translation(70 * (copy % 8), 70 * (copy / 8), 0).apply(dimer);
      builder
          .chain("A" + copy)
          .copyResidues(moved, 0, 30)
          .chain("B" + copy)
          .copyResidues(moved, 30, 60);
    }
    return builder.build();
  }

  /** 112 chains and 3,360 residues are past every limit that was reported. */
  @Test
  void manyChainsKeepTheirNamesAndEveryInterface() throws IOException {
    Path file = write(copies(56), "many.cif");
    List<String> pairs = IntStream.range(0, 56).mapToObj(i -> "A" + i + ":B" + i).toList();
    assertThat(Run.egg("score", file, "--per", "interface").rows())
        .extracting(row -> row.get("chain_a") + ":" + row.get("chain_b"))
        .containsExactlyInAnyOrderElementsOf(pairs);
    assertThat(Run.egg("compare", file, "-r", file, "--per", "interface").rows())
        .allSatisfy(row -> assertThat(row).containsEntry("dockq", "1"))
        .extracting(row -> row.get("reference_chains"))
        .containsExactlyInAnyOrderElementsOf(pairs);
  }

  @Test
  void noInterfaceIsANamedOutcome() throws IOException {
    Path file = write(copies(2).selectChains(0, 3), "apart.cif");
    for (Run run :
        List.of(Run.egg("score", file, "--per", "interface"), Run.egg("piscore", file))) {
      assertThat(run.status()).isZero();
      assertThat(run.rows().get(0)).containsEntry("status", "no_interface");
    }
  }

  @Test
  void embeddingsAreComputedOnceForASequence() throws IOException {
    Esm esm =
        Esm.load(
            Engine.java(1), ROOT.resolve("egg-graph/src/test/resources/bio/egg/graph/esm/tiny"));
    assertThat(esm.embed(dimer.sequence(0)))
        .isSameAs(esm.embed(dimer.sequence(1)))
        .isNotSameAs(esm.embed("ACDE"));
  }

  @Test
  void aNucleicAcidThatSpellsAPieceOfTheProteinIsMappedOnlyToItsLike() throws IOException {
    Path file =
        write(
            plus(
                " P    DG C   1",
                " P    DG C   2",
                " P    DT C   3",
                " P    DG C   4",
                " P    DA C   5"),
            "dna.pdb");
    assertThat(Run.egg("compare", file, "-r", file).rows().get(0))
        .containsEntry("mapping", "A:A,B:B,C:C");
    assertThat(Run.egg("compare", file, "-r", folder.resolve("clean.pdb")).rows().get(0))
        .containsEntry("mapping", "A:A,B:B")
        .containsEntry("dockq_wave", "1");
  }

  @Test
  void theCommandAndTheLibraryGiveOneTrueScore() throws IOException {
    Path truth = ROOT.resolve("examples/1tii.pdb.gz");
    Path model = ROOT.resolve("examples/1tii-wrong.cif.gz");
    Comparison library = Reference.of(Structures.read(truth)).compare(Structures.read(model));
    Map<String, String> row = Run.egg("compare", model, "-r", truth).rows().get(0);
    Map.of(
            "tm_score",
            library.tmScore(),
            "qs_best",
            library.qsBest(),
            "dockq_wave",
            library.dockqWave())
        .forEach(
            (column, value) ->
                assertThat(Double.parseDouble(row.get(column)))
                    .isStrictlyBetween(0.1, 0.9)
                    .isCloseTo(value, within(5e-5)));
  }

  @Test
  void chainCountsMayDifferInEitherDirection() throws IOException {
    Path two = folder.resolve("clean.pdb");
    Path four = write(copies(2), "four.cif");
    assertThat(Run.egg("compare", four, "-r", two).rows().get(0))
        .containsEntry("tm_score", "1")
        .containsEntry("qs_global", "0.5");
    assertThat(Run.egg("compare", two, "-r", four).rows().get(0))
        .containsEntry("tm_score", "1")
        .containsEntry("qs_global", "1")
        .hasEntrySatisfying("note", note -> assertThat(note).contains("2 copies"));
  }

  @Test
  void oneFilesModelsMayDifferInSequence() throws IOException {
    String other = new String(ScoreFilesTest.dimer(4.5, ""), StandardCharsets.UTF_8);
    Path file =
        write(
            "MODEL 1\n" + other + "ENDMDL\nMODEL 2\n" + pdb.replace("END\n", "ENDMDL\n"),
            "mixed.pdb");
    assertThat(Run.egg("score", file).rows().get(1)).containsEntry("qs_best", clean.get("qs_best"));
    Run compared = Run.egg("compare", file, "-r", folder.resolve("clean.pdb"));
    assertThat(compared.rows())
        .extracting(row -> row.get("status"))
        .containsExactly("no_shared_chain", "ok");
    assertThat(compared.status()).isOne();
  }
}
