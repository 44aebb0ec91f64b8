package bio.egg.structure.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.ResidueKind;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nucleic acids, modified residues and ligands, beside a peptide that lies along x. */
class OtherMoleculesTest {
  private static StructureBuilder peptide() {
    StructureBuilder builder = Structure.builder().chain("A");
    for (int i = 0; i < 8; i++) {
      builder
          .residue(AminoAcid.ofLetter("WGGTGAKW".charAt(i)), i + 1)
          .atom("CA", 3.8 * i, 0, 0)
          .atom("O", 3.8 * i, -1, 1);
    }
    return builder;
  }

  /** With a strand that spells a piece of the peptide. */
  private static Structure onDna(double distance, String first, String second) {
    StructureBuilder builder = peptide().chain("N");
    for (int i = 0; i < 5; i++) {
      builder
          .residue("D" + "GGTGA".charAt(i), ResidueKind.NUCLEOTIDE, i + 1)
          .atom("C3'", 3.8 * i, distance, 0)
          .atom(first, 3.8 * i, distance + 2, 1.2)
          .atom(second, 3.8 * i, distance + 4, -1.2);
    }
    return builder.build();
  }

  @Test
  void aStrandCountsInDockqLddtAndTheContactScores() throws IOException {
    Reference reference = Reference.of(onDna(4, "OP1", "OP2"));
    Comparison moved = reference.compare(onDna(7, "O1P", "O2P"));
    assertThat(moved.chainMapping()).isEqualTo(Map.of("A", "A", "N", "N"));
    assertThat(moved.interfaces().get(0).referenceContacts()).isEqualTo(5);
    assertThat(moved.interfaces().get(0).lrmsd()).isCloseTo(3, within(1e-4));
    assertThat(moved.contactF1()).isZero();
    assertThat(moved.lddt()).isBetween(0.5, 0.9);
    assertThat(moved.tmScore()).isCloseTo(1, within(1e-6));
    assertThat(moved.qsBest()).isNaN();
    assertThat(moved.residues()).hasSize(13);
    assertThat(reference.compare(onDna(4, "OP2", "OP1")).lddt()).isOne();
    assertThat(reference.compare(peptide().build()).notes())
        .containsExactly("not mapped in the reference: N");
  }

  @Test
  void clashesWrongContactsAndPeptideCutoffsFollowDockq() throws IOException {
    Reference reference = Reference.of(onDna(4.5, "OP1", "OP2"));
    DockQ pressed = reference.compare(onDna(1.5, "OP1", "OP2")).interfaces().get(0);
    // Each nucleotide now also reaches the residues on either side of its own, of which there are
    // 9.
    assertThat(pressed.fnonnat()).isEqualTo(9.0 / 14);
    assertThat(pressed.clashes()).isEqualTo(5);
    assertThat(reference.withPeptideCriteria().compare(reference.structure()).interfaces())
        .isEmpty();
  }

  @Test
  void aPhosphateMakesAContact() throws IOException {
    Structure truth =
        peptide()
            .chain("B")
            .residue("SEP", ResidueKind.MODIFIED_AMINO_ACID, 1)
            .atom("CA", 0, 8, 0)
            .atom("P", 0, 4, 0)
            .build();
    Structure plain = peptide().chain("B").residue(AminoAcid.SER, 1).atom("CA", 0, 8, 0).build();
    assertThat(Reference.of(truth).compare(truth).interfaces().get(0).fnat()).isOne();
    assertThat(Reference.of(truth).compare(plain).interfaces().get(0).fnat()).isZero();
  }

  /** With a ring of six carbons, turned by so many places. */
  private static Structure withRing(String name, int turn, int atoms, double height) {
    StructureBuilder builder = peptide().chain("L").residue(name, ResidueKind.LIGAND, 1);
    for (int i = 0; i < atoms; i++) {
      double angle = Math.PI / 3 * (i + turn);
      builder.atom("C" + (i + 1), 10 + 1.4 * Math.cos(angle), 5 + 1.4 * Math.sin(angle), height);
    }
    return builder.build();
  }

  @Test
  void aLigandIsFittedWhateverItsNamesAndSymmetry() throws IOException {
    Reference reference = Reference.of(withRing("BNZ", 0, 6, 0));
    Structure model =
        RigidMotion.rotation(new double[] {1, 2, 3}, 2, new double[3])
            .apply(withRing("LIG", 2, 6, 1.5));
    assertThat(reference.compare(model).ligands().get(0).rmsd()).isCloseTo(1.5, within(1e-4));
    assertThat(reference.compare(withRing("LIG", 0, 5, 0)).ligands().get(0).modelLigand()).isNull();
    assertThat(
            Reference.of(withRing("BNZ", 0, 5, 0))
                .compare(withRing("BNZ", 0, 6, 1))
                .ligands()
                .get(0)
                .rmsd())
        .isCloseTo(1, within(1e-4));
  }
}
