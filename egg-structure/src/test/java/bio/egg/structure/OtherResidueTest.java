package bio.egg.structure;

import static bio.egg.structure.Texts.SMALL;
import static bio.egg.structure.Texts.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OtherResidueTest {
  /** DNA comes first, as in many entries, and the phosphoserine's CA is not its second atom. */
  private static final String PDB =
      """
      ATOM      1  P    DA C   1      20.000   0.000   0.000  1.00 11.00           P
      ATOM      2  C1'  DA C   1      21.000   2.000   0.000  1.00 12.00           C
      ATOM      3  O3'  DA C   1      23.000   0.000   0.000  1.00 13.00           O
      HETATM    4  P   5CM C   2      24.600   0.000   0.000  1.00 14.00           P
      HETATM    5  C1* 5CM C   2      25.000   2.000   0.000  1.00 15.00           C
      ATOM      6  CA  GLY A   1       0.000   0.000   0.000  1.00 50.00           C
      ATOM      7  C   GLY A   1       1.500   0.000   0.000  1.00 51.00           C
      HETATM    8  P   SEP A   2       4.000   4.000   1.000  1.00 60.00           P
      HETATM    9  N   SEP A   2       2.800   0.000   0.000  1.00 61.00           N
      HETATM   10  CA  SEP A   2       3.700   1.100   0.000  1.00 62.00           C
      HETATM   11  C   SEP A   2       5.100   1.000   0.500  1.00 63.00           C
      HETATM   12 SE   MSE A   3       8.000   1.000   0.000  1.00 70.00          SE
      ATOM     13  CA  GLY B   1       0.000   5.000   0.000  1.00 80.00           C
      HETATM   14 HG    HG B 101       0.000   8.000   0.000  1.00 90.00          HG
      HETATM   15  O   HOH B 201       0.000   9.000   0.000  1.00 99.00           O
      END
      """;

  @Test
  void keepsEverythingButWaterInTheFilesOrder() throws IOException {
    Structure read = read(PDB);
    assertThat(read.bFactor(read.ca(1))).isEqualTo(62);
    assertThat(read.residueName(1)).isEqualTo("SEP");
    assertThat(read.others())
        .extracting(OtherResidue::name, OtherResidue::proteinResidue)
        .containsExactly(tuple("DA", -1), tuple("5CM", -1), tuple("SEP", 1), tuple("HG", -1));
    assertThat(read.others().get(3).atoms())
        .containsExactly(new OtherResidue.Atom("HG", "HG", 0, 8, 0, 90));
    assertThat(read.listedResidues())
        .extracting(
            r ->
                r.id()
                    + " "
                    + r.kind()
                    + " "
                    + r.atomCount()
                    + " "
                    + r.centralAtom()
                    + " "
                    + r.index())
        .containsExactly(
            "C:1 NUCLEOTIDE 3 1 0",
            "C:2 MODIFIED_NUCLEOTIDE 2 1 1",
            "A:1 AMINO_ACID 2 0 0",
            "A:2 MODIFIED_AMINO_ACID 4 2 1",
            "A:3 MODIFIED_AMINO_ACID 1 -1 2",
            "B:1 AMINO_ACID 1 0 3",
            "B:101 LIGAND 1 -1 3");
  }

  @ParameterizedTest
  @EnumSource(StructureFormat.class)
  void writesAllThatItRead(StructureFormat format) throws IOException {
    Structure read = read(PDB);
    String text = Texts.write(read, format);
    assertThat(text).containsPattern("SE[ .]+MSE");
    assertThat(read(text)).isEqualTo(read);
    assertThat(read(text).others()).containsExactlyInAnyOrderElementsOf(read.others());
    assertThat(read(text).bFactor(1)).isEqualTo(51);
  }

  @Test
  void selectsAndMovesTheOtherAtomsToo() throws IOException {
    Structure read = read(PDB);
    assertThat(read.selectChains(1).others()).extracting(OtherResidue::name).containsExactly("HG");
    assertThat(read.selectChains(1).bFactor(0)).isEqualTo(80);
    assertThat(read.selectChains(List.of("C", "A")).others())
        .extracting(OtherResidue::name)
        .containsExactly("SEP", "DA", "5CM");
    assertThat(read.proteinOnly().others()).extracting(OtherResidue::name).containsExactly("SEP");
    RigidMotion turn = RigidMotion.ofQuaternion(1, 0, 0, 1);
    float[] all = OtherResidue.coordinates(read.others());
    assertThat(OtherResidue.coordinates(turn.apply(read).others())).isEqualTo(turn.apply(all));
    turn.move(all, 5, 6);
    assertThat(
            OtherResidue.coordinates(read.withCoordinates(turn.apply(read.coordinates())).others()))
        .containsExactly(all, within(1e-3f));
  }

  @Test
  void onlyAPredictorsPlddtCountsAsDeclared() throws IOException {
    String cif = Texts.write(SMALL, StructureFormat.MMCIF);
    String table = StructureWriter.loop("ma_qa_metric", "id name type mode");
    assertThat(read(cif).declaresPlddt()).isFalse();
    assertThat(read(cif + table + "1 pLDDT pLDDT local\n").declaresPlddt()).isTrue();
    assertThat(read(cif + table + "1 lddt pLDDT local\n").declaresPlddt()).isFalse();
    ByteArrayOutputStream annotated = new ByteArrayOutputStream();
    ModelCif.write(read(PDB), Map.of("tm_score", 0.5), residue -> 40 + residue, annotated);
    Structure again = read(annotated.toByteArray());
    assertThat(again.declaresPlddt()).isFalse();
    assertThat(again.others())
        .extracting(other -> other.atoms().get(0).bFactor())
        .containsExactly(41f, 0f, 0f, 0f);
    assertThat(annotated.toString(UTF_8))
        .contains("_ma_model_list.", "_entity_poly_seq.", "1 pLDDT 'pLDDT all-atom' local");
  }

  @Test
  void readsZstandard() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(packed)) {
      out.write(PDB.getBytes(UTF_8));
    }
    byte[] bytes = packed.toByteArray();
    assertThat(read(bytes)).isEqualTo(read(PDB));
    assertThatThrownBy(() -> read(Arrays.copyOf(bytes, bytes.length - 20)))
        .hasMessageContaining("end early");
    bytes[bytes.length - 20] ^= 1;
    assertThatThrownBy(() -> read(bytes)).hasMessageContaining("damaged");
  }
}
