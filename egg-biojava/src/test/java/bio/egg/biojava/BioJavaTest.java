package bio.egg.biojava;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.structure.LeftOut;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.biojava.nbio.structure.StructureImpl;
import org.biojava.nbio.structure.chem.ChemCompGroupFactory;
import org.biojava.nbio.structure.chem.ReducedChemCompProvider;
import org.biojava.nbio.structure.io.PDBFileParser;
import org.biojava.nbio.structure.io.cif.CifStructureConverter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BioJavaTest {
  @BeforeAll
  static void stayOffline() {
    ChemCompGroupFactory.setChemCompProvider(new ReducedChemCompProvider());
  }

  private static String example(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(Path.of(System.getProperty("egg.root"), "examples", name)))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String protease(UnaryOperator<String> edit) throws IOException {
    return example("1hpv.pdb.gz")
        .lines()
        .filter(line -> line.matches("(ATOM|HETATM|TER).*"))
        .map(line -> edit.apply(line.substring(0, Math.min(66, line.length()))))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static Structure assertConvertsAsRead(String pdb) throws IOException {
    var entry = new PDBFileParser().parsePDBFile(stream(pdb));
    Structure converted = BioJava.toStructure(entry);
    Structure read = Structures.read(stream(pdb), "file");
    assertThat(converted).isEqualTo(read);
    assertThat(converted.bFactor(0)).isPositive().isEqualTo(read.bFactor(0));
    assertThat(OtherResidue.coordinates(converted.others()))
        .isEqualTo(OtherResidue.coordinates(read.others()));
    return converted;
  }

  @Test
  void givesWhatTheFileGives() throws IOException {
    assertThat(assertConvertsAsRead(protease(line -> line)).leftOut())
        .isEqualTo(new LeftOut(0, 0, 80, 0, 1));
    assertThat(assertConvertsAsRead(example("1tii.pdb.gz")).chainCount()).isEqualTo(7);
  }

  @Test
  void keepsModifiedResiduesInsertionCodesAndTheFirstConformer() throws IOException {
    String pdb =
        protease(
            line ->
                line.contains("THR A   4")
                    ? line.replace("ATOM  ", "HETATM").replace("THR", "TPO")
                    : line.contains(" ILE B   3")
                        ? line.replace(" ILE", "AILE")
                            + "\n"
                            + line.substring(0, 30).replace(" ILE", "BILE")
                            + "  99.000"
                            + line.substring(38)
                        : line.replace("A  11 ", "A  10A"));
    assertThat(assertConvertsAsRead(pdb).sequence(0)).startsWith("PQITLW");
  }

  @Test
  void takesMmcifAndAnyModel() throws IOException {
    String first = protease(line -> line);
    String second = first.replace("13.120", "13.220");
    var both =
        new PDBFileParser()
            .parsePDBFile(
                stream(
                    "MODEL        1\n" + first + "ENDMDL\nMODEL        2\n" + second + "ENDMDL\n"));
    assertThat(BioJava.toStructure(both, 1)).isEqualTo(Structures.read(stream(second), "file"));
    assertThat(BioJava.toStructure(CifStructureConverter.fromInputStream(stream(both.toMMCIF()))))
        .isEqualTo(Structures.read(stream(first), "file"));
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    assertThatThrownBy(() -> BioJava.toStructure(new StructureImpl()))
        .hasMessageContaining("no atoms");
    var source = new PDBFileParser().parsePDBFile(stream(protease(line -> line)));
    source.getChainByIndex(0).getAtomGroup(2).getAtom("CA").setY(Double.NaN);
    assertThatThrownBy(() -> BioJava.toStructure(source)).hasMessageContaining("A:3 CA");
  }
}
