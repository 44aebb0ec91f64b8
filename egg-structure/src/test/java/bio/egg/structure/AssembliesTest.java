package bio.egg.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssembliesTest {
  private static final String PDB =
      """
      REMARK 350 BIOMOLECULE: 1
      REMARK 350 APPLY THE FOLLOWING TO CHAINS: X,
      REMARK 350                    AND CHAINS: A
      REMARK 350   BIOMT1   1  1.000000  0.000000  0.000000        0.00000
      REMARK 350   BIOMT2   1  0.000000  1.000000  0.000000        0.00000
      REMARK 350   BIOMT3   1  0.000000  0.000000  1.000000        0.00000
      REMARK 350   BIOMT1   2  0.000000 -1.000000  0.000000       10.00000
      REMARK 350   BIOMT2   2  1.000000  0.000000  0.000000        0.00000
      REMARK 350   BIOMT3   2  0.000000  0.000000  1.000000        0.00000
      ATOM      1  CA  GLY A   1       1.000   2.000   3.000  1.00  0.00           C
      ATOM      2  CA  GLY B   1       5.000   5.000   5.000  1.00  0.00           C
      """;

  /** Label C is a ligand of chain B, which must not bring that chain in. */
  private static final String CIF =
      """
      data_x
      _pdbx_struct_assembly_gen.assembly_id 1
      _pdbx_struct_assembly_gen.oper_expression '(T)(1-2)'
      _pdbx_struct_assembly_gen.asym_id_list P,C
      """
          + loop(
              "pdbx_struct_oper_list",
              "id matrix[1][1] matrix[1][2] matrix[1][3] vector[1] matrix[2][1] matrix[2][2] matrix[2][3] vector[2] matrix[3][1] matrix[3][2] matrix[3][3] vector[3]")
          + "1 1 0 0 0 0 1 0 0 0 0 1 0\n2 0 -1 0 0 1 0 0 0 0 0 1 0\nT 1 0 0 10 0 1 0 0 0 0 1 0\n"
          + loop(
              "atom_site",
              "label_atom_id label_comp_id label_asym_id auth_asym_id label_seq_id Cartn_x Cartn_y Cartn_z")
          + "CA GLY P A 1 1 2 3\nCA GLY Q B 1 5 5 5\nZN ZN C B . 0 0 0\n#\n";

  @TempDir Path folder;

  private static String loop(String category, String columns) {
    return "loop_\n" + columns.replaceAll("(\\S+) ?", "_" + category + ".$1\n");
  }

  private Structure read(String text, String id) throws IOException {
    return Assemblies.read(Files.writeString(folder.resolve("entry"), text), id);
  }

  @Test
  void followsRemark350() throws IOException {
    Structure assembly = read(PDB.replace("\n", "\r\n").replace(": A", ":\u00a0A"), "1");
    assertThat(assembly.chainNames()).containsExactly("A", "A-2");
    assertThat(assembly.coordinates()).containsExactly(1, 2, 3, 8, 1, 3);
  }

  @Test
  void appliesTheLastOperatorOfAProductFirst() throws IOException {
    Structure assembly = read(CIF, "1");
    assertThat(assembly.chainNames()).containsExactly("A", "A-2");
    assertThat(assembly.coordinates()).containsExactly(11, 2, 3, 8, 1, 3);
  }

  @Test
  void namesWhatIsWrong() {
    assertThatThrownBy(() -> read(PDB, "2")).hasMessageContaining("no assembly 2, only [1]");
    assertThatThrownBy(() -> read(PDB.replace("REMARK 350", "REMARK 351"), "1"))
        .hasMessageContaining("describes no assembly");
    assertThatThrownBy(() -> read(PDB.replace("BIOMT2   2", "BIOMT3   2"), "1"))
        .hasMessageContaining("not the next row");
    assertThatThrownBy(() -> read(PDB.replace("-1.000000", "-2.000000"), "1"))
        .hasMessageContaining("not a rotation");
    assertThatThrownBy(() -> read(CIF.replace("(T)", "(U)"), "1"))
        .hasMessageContaining("no operator U");
    assertThatThrownBy(() -> read(CIF.replace("(T)", "(1-2)".repeat(40)), "1"))
        .hasMessageContaining("too many copies");
  }

  @Test
  void copiesLigandsAndNucleotidesWithTheirChains() throws IOException {
    String more =
        PDB
            + """
      ATOM      3  P    DA X   1       0.000   0.000   9.000  1.00  7.00           P
      HETATM    4 ZN    ZN A   9       1.000   0.000   0.000  1.00  8.00          ZN
      HETATM    5 ZN    ZN B   9       2.000   0.000   0.000  1.00  9.00          ZN
      """;
    Structure assembly = read(more, "1");
    assertThat(assembly.others())
        .extracting(other -> other.id().toString())
        .containsExactly("X:1", "A:9", "X-2:1", "A-2:9");
    assertThat(assembly.others().get(3).atoms())
        .containsExactly(new OtherResidue.Atom("ZN", "ZN", 10, 1, 0, 8));
    assertThat(read(CIF, "1").others()).extracting(OtherResidue::name).containsExactly("ZN", "ZN");
  }

  @Test
  void appliesTheOperatorsThatTheFileLeavesToTheReader() throws IOException {
    String mtrix = PDB.replace("REMARK 350   BIOMT", "MTRIX").replace("REMARK 350", "REMARK");
    assertThat(read(mtrix, "1").chainNames()).containsExactly("A", "B", "A-2", "B-2");
    assertThat(read(mtrix, "1").x(2)).isEqualTo(8);
    assertThatThrownBy(() -> read(mtrix.replace("00000\n", "00000    1\n"), "1"))
        .hasMessageContaining("describes no assembly");
    String ncs =
        CIF.replaceAll("_pdbx_struct_assembly_gen.*\n", "")
            .replace("pdbx_struct_oper_list", "struct_ncs_oper")
            .replace(".id", ".code")
            .replace("\n2 0", "\ngenerate 0");
    assertThat(read(ncs, "1").coordinates()).containsExactly(1, 2, 3, 5, 5, 5, -2, 1, 3, -5, 5, 5);
  }
}
