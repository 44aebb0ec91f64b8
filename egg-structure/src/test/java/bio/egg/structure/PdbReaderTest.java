package bio.egg.structure;

import static bio.egg.structure.Texts.SMALL;
import static bio.egg.structure.Texts.assertRefused;
import static bio.egg.structure.Texts.editAtoms;
import static bio.egg.structure.Texts.put;
import static bio.egg.structure.Texts.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PdbReaderTest {
  private String pdb;

  @BeforeEach
  void writeCleanFile() throws IOException {
    pdb = Texts.write(SMALL, StructureFormat.PDB);
  }

  @Test
  void readsARealEntry() {
    Structure protease = Examples.protease();
    assertThat(protease.chainNames()).containsExactly("A", "B");
    assertThat(protease.sequence(1)).hasSize(99).startsWith("PQITLWQRPLVTIKIGGQLKEALLDTGADDTV");
    assertThat(protease.atomCount()).isEqualTo(1516);
    assertThat(protease.coordinates()).startsWith(13.120f, 39.003f, 5.159f);
    assertThat(protease.leftOut()).isEqualTo(new LeftOut(0, 0, 80, 0, 1));
  }

  @Test
  void ignoresHowTheTextWasSaved() throws IOException {
    assertThat(read(pdb.replace("\n", "\r\n"))).isEqualTo(SMALL);
    assertThat(read(pdb.replace("\n", "\r"))).isEqualTo(SMALL);
    assertThat(read("\ufeff" + pdb.replace("\n", "\n\n").strip())).isEqualTo(SMALL);
    assertThat(read(editAtoms(pdb, line -> line.substring(0, 54)))).isEqualTo(SMALL);
    assertThat(read(pdb.toLowerCase(Locale.ROOT)).coordinates()).isEqualTo(SMALL.coordinates());
    assertThat(read("PFRMAT TS\nTARGET H1106\nMETHOD x\nMODEL  1\nPARENT N/A\n" + pdb))
        .isEqualTo(SMALL);
  }

  @Test
  void putsAtomsInTheStandardOrder() throws IOException {
    List<String> lines = new ArrayList<>(pdb.lines().toList());
    Collections.reverse(lines.subList(0, 7));
    lines.add(lines.size() - 1, lines.remove(12));
    assertThat(read(String.join("\n", lines))).isEqualTo(SMALL);
  }

  @Test
  void tellsChainsApartWithoutTerOrIds() throws IOException {
    String noTer = pdb.replaceAll("TER.*\n", "");
    assertThat(read(noTer)).isEqualTo(SMALL);
    assertThat(read(editAtoms(noTer, line -> put(line, 21, " ")))).isEqualTo(SMALL);
    assertThat(read(editAtoms(noTer, line -> put(line, 21, "A"))).chainNames())
        .containsExactly("A", "A_2");
    String segments = editAtoms(noTer, l -> put(put(l, 72, "PRO" + l.charAt(21)), 21, " "));
    assertThat(read(segments).chainNames()).containsExactly("PROA", "PROB");
    String amber = editAtoms(pdb, l -> put(l, 21, l.charAt(21) == 'B' ? "   1" : " "));
    assertThat(read(amber).chainNames()).containsExactly("A", "B");
    assertThat(read(pdb.replace("TER", "END"))).isEqualTo(SMALL);
  }

  @Test
  void keepsAChainWholeAcrossAStrayTer() throws IOException {
    String stray = editAtoms(pdb, line -> line.contains(" N   THR") ? "TER\n" + line : line);
    assertThat(read(stray)).isEqualTo(SMALL);
  }

  @Test
  void readsTwoLetterChainsInsertionCodesAndHybrid36() throws IOException {
    Structure read =
        read(
            pdb.replace("GLN A   2 ", "GLN A   1A")
                .replace("TRP A   6", "TRP AA000")
                .replace("TRP B   6", "TRP Ba000")
                .replaceAll("([A-Z]{3}) B", "$1XY"));
    assertThat(read.chainNames()).containsExactly("A", "XY");
    assertThat(read.residueId(1)).hasToString("A:1A");
    assertThat(read.residueNumber(5)).isEqualTo(10_000);
    assertThat(read.residueNumber(11)).isEqualTo(10_000 + 26 * 36 * 36 * 36);
    assertThat(read(Texts.write(read, StructureFormat.PDB))).isEqualTo(read);
  }

  @Test
  void keepsBondedResiduesThatShareANumber() throws IOException {
    assertThat(read(pdb.replace("GLN A   2", "GLN A   1")).sequence(0)).isEqualTo("PQITLW");
  }

  @Test
  void keepsTheFirstConformer() throws IOException {
    for (String labels : List.of("AB", "BA", "  ")) {
      String doubled =
          editAtoms(
              pdb,
              line ->
                  line.contains("ILE A")
                      ? put(line, 16, labels.substring(0, 1))
                          + "\n"
                          + put(put(line, 16, labels.substring(1)), 30, "  99.000")
                      : line);
      assertThat(read(doubled)).isEqualTo(SMALL);
      assertThat(read(doubled).leftOut().otherAtoms()).isEqualTo(8);
    }
    String twoKinds =
        editAtoms(pdb, l -> l.contains("ILE A") ? put(l, 16, "A") + "\n" + put(l, 16, "BVAL") : l);
    assertThat(read(twoKinds)).isEqualTo(SMALL);
  }

  @Test
  void leavesOutAndCountsWhatIsNotProtein() throws IOException {
    String first = pdb.lines().findFirst().orElseThrow();
    String more =
        editAtoms(pdb, l -> l.contains(" CA ") ? l + "\n" + put(l, 12, "1HB ") : l)
            + String.join(
                "\n",
                put(first, 12, " O   HOH W   1"),
                put(first, 12, " OH2 TIP3W   2"),
                put(first, 12, " P    DA N   1"),
                put(first, 12, "CA    CA A 201"),
                put(first, 12, " C1  LIG L   1"),
                put(put(first, 12, " CA  GLU A 300"), 0, "HETATM"),
                "");
    assertThat(read(more)).isEqualTo(SMALL);
    assertThat(read(more).leftOut()).isEqualTo(new LeftOut(12, 0, 2, 1, 3));
  }

  @Test
  void readsModifiedResiduesAndForceFieldNames() throws IOException {
    String renamed =
        editAtoms(pdb, l -> l.contains("THR") ? put(put(l, 17, "TPO"), 0, "HETATM") : l)
            .replace("CD1 ILE", "CD  ILE")
            .replace("O   TRP", "OT1 TRP")
            .replace("PRO ", "NPRO");
    assertThat(read(renamed)).isEqualTo(SMALL);
    Structure unknown = read(pdb.replace("LEU", "ZZZ"));
    assertThat(unknown.sequence(0)).isEqualTo("PQITXW");
    assertThat(unknown.atomEnd(4) - unknown.atomStart(4)).isEqualTo(5);
  }

  @Test
  void readsEveryModel(@TempDir Path folder) throws IOException {
    String atoms = pdb.replace("END\n", "");
    String other = atoms.replace("13.120", "14.120");
    Path file = folder.resolve("two models");
    for (String text :
        List.of(
            "MODEL 1\n" + atoms + "ENDMDL\nMODEL 2\n" + other + "ENDMDL\n",
            atoms + "END\n" + other + "END\n")) {
      Files.writeString(file, text);
      assertThat(Structures.readAll(file)).containsExactly(SMALL, read(other));
      assertThat(Structures.read(file)).isEqualTo(SMALL);
    }
  }

  @Test
  void namesTheLineAndTheCause() {
    assertRefused(" \n\n", "empty", "model: the file is empty");
    assertRefused("{\"iptm\": 0.8}\n", "not_a_structure", "no atoms");
    assertRefused(pdb.substring(0, 81 * 2 + 40), "cut_off", "model, line 3");
    assertRefused(pdb.substring(0, 81 * 2 + 60), "cut_off", "model, line 3");
    assertRefused(pdb.replace("12.941", "   nan"), "bad_coordinate", "line 2: x in columns 31-38");
    assertRefused(pdb.replace("PRO B", "PRO BB"), "bad_coordinate", "columns shifted");
    assertRefused(pdb.replace("GLN A   2", "GLN A   x"), "malformed", "line 8");
    assertRefused(pdb.replace("\nATOM      3", "\n ATOM      3"), "malformed", "line 3");
    assertRefused("\u001b[31m" + pdb, "malformed", "line 1");
    assertRefused(pdb + "\ufeff" + pdb, "malformed", "unseen characters");
    assertRefused(editAtoms(pdb, line -> put(line, 17, " DA")), "no_protein", "12 nucleotides");
  }

  private static String conformer(String atoms, String label, double shift) {
    return editAtoms(
        atoms,
        line ->
            put(
                put(line, 16, label),
                30,
                String.format(
                    Locale.ROOT, "%8.3f", Double.parseDouble(line.substring(30, 38)) + shift)));
  }

  @Test
  void dropsARunOfResiduesThatIsListedAgainAsAnAlternate() throws IOException {
    String run = Texts.atoms(SMALL, 1, 4, 'A', 2);
    String start = Texts.atoms(SMALL, 0, 1, 'A', 1) + conformer(run, "A", 0);
    String rest = Texts.atoms(SMALL, 4, 6, 'A', 5) + Texts.atoms(SMALL, 6, 12, 'B', 1);
    assertThat(read(start + conformer(run, "B", 4) + rest)).isEqualTo(SMALL);
    assertThat(read(start + rest + conformer(run, "B", 0.3))).isEqualTo(SMALL);
  }

  @Test
  void completesAnAlternateFromTheNext() throws IOException {
    String text =
        editAtoms(
            pdb,
            l ->
                !l.contains("TRP A")
                    ? l
                    : (l.charAt(14) == 'Z' ? "" : put(l, 16, "A") + "\n") + put(l, 16, "B"));
    assertThat(read(text)).isEqualTo(SMALL);
  }

  @Test
  void dropsAChainThatIsAnAlternateOfAnother() throws IOException {
    String first = Texts.atoms(SMALL, 0, 6, 'A', 1);
    String second = Texts.atoms(SMALL, 6, 12, 'B', 1);
    String twin = Texts.atoms(SMALL, 6, 12, 'C', 11);
    assertThat(read(first + conformer(second, "A", 0) + conformer(twin, "B", 1))).isEqualTo(SMALL);
    assertThat(read(first + (second + conformer(twin, " ", 1)).replace(" 1.00 ", " 0.50 ")))
        .isEqualTo(SMALL);
    assertThat(read(first + conformer(second, "A", 0) + conformer(twin, "B", 20)).chainCount())
        .isEqualTo(3);
  }

  @Test
  void takesNoChargeForASegment() throws IOException {
    String gapped = pdb.replaceAll("ATOM.*ILE A.*\n", "");
    assertThat(
            read(
                editAtoms(
                    gapped,
                    line ->
                        put(line, 70, "-0.3" + line.substring(9, 11).replace(' ', '0') + " OA"))))
        .isEqualTo(read(gapped));
  }

  @Test
  void readsNumbersPast9999InHexadecimalOrAsStars() throws IOException {
    Structure plain = read(Texts.atoms(Examples.protease(), 0, 30, 'A', 9995));
    String text = Texts.write(plain, StructureFormat.PDB);
    assertThat(
            read(
                editAtoms(
                    text,
                    l ->
                        l.charAt(22) != 'A'
                            ? l
                            : put(
                                l,
                                22,
                                Integer.toHexString(
                                    10_000 + Integer.parseInt(l.substring(23, 26), 36))))))
        .isEqualTo(plain);
    assertThat(
            read(editAtoms(text, l -> l.charAt(22) != 'A' ? l : put(l, 22, "****"))).coordinates())
        .isEqualTo(plain.coordinates());
  }

  @Test
  void takesNoCapForAResidue() throws IOException {
    String cap = Texts.atoms(Examples.protease(), 6, 7, 'A', 7).replace("GLN", "NME");
    Structure read = read(pdb.replaceFirst("TER", cap + "TER"));
    assertThat(read).isEqualTo(SMALL);
    assertThat(read.leftOut().ligands()).isZero();
  }

  @Test
  void passesOverBrokenLinesOfWhatIsNotScored() throws IOException {
    String water = put(put(pdb.substring(0, 81), 0, "HETATM"), 12, " O   HOH W");
    for (String broken :
        List.of(
            put(water, 30, "********"),
            water.substring(0, 40) + "\n",
            water.replace("HETATM", "HETATM1"),
            " " + water,
            put(put(pdb.substring(0, 81), 12, " HA "), 30, "     nan"))) {
      assertThat(read(pdb.replace("END\n", broken + "END\n"))).isEqualTo(SMALL);
    }
  }

  @Test
  void refusesAFileThatShowsItWasCut() throws IOException {
    String chain = Texts.atoms(SMALL, 0, 6, 'A', 1);
    assertThat(read(chain).residueCount()).isEqualTo(6);
    assertThat(read(pdb + "\0".repeat(500))).isEqualTo(SMALL);
    assertRefused(chain + "\0".repeat(5_000_000), "cut_off", "NUL");
    assertRefused("\0".repeat(99), "cut_off", "NUL");
    assertRefused(pdb.substring(0, 81) + "\0".repeat(81) + pdb.substring(162), "malformed", "NUL");
    assertRefused("MODEL 1\n" + chain, "cut_off", "ENDMDL");
    assertRefused(chain.substring(0, chain.length() - 81), "cut_off", "middle of a residue");
    assertRefused("SEQRES   1 A   99  PRO\n" + chain, "cut_off", "within chain A");
    assertRefused(
        "SEQRES   1 A    6  PRO\nSEQRES   1 B    6  PRO\n" + chain + "TER\n",
        "cut_off",
        "before chain B");
    assertThat(Texts.outcomes("NUMMDL    3\n" + ("MODEL\n" + chain + "ENDMDL\n").repeat(2)))
        .containsExactly("A", "A", "cut_off");
  }

  @Test
  void refusesBeads() {
    String beads =
        pdb.lines()
            .filter(line -> line.contains(" CA "))
            .map(line -> put(line, 12, " BB ") + "\n")
            .collect(Collectors.joining());
    assertRefused(beads, "no_protein", "coarse-grained");
  }
}
