package bio.egg.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SidesTest {
  /** Trastuzumab's variable domains, and the domain of PD-1, which has the same fold. */
  private static final String HEAVY =
      "EVQLVESGGGLVQPGGSLRLSCAASGFNIKDTYIHWVRQAPGKGLEWVARIYPTNGYTRYADSVKGRFTISADTSKNTAYLQMNSLRAEDTAVYYCSRWGGDGFYAMDYWGQGTLVTVSS";

  private static final String LIGHT =
      "DIQMTQSPSSLSASVGDRVTITCRASQDVNTAVAWYQQKPGKAPKLLIYSASFLYSGVPSRFSGSRSGTDFTLTISSLQPEDFATYYCQQHYTTPPTFGQGTKVEIK";
  private static final String PD1 =
      "NPPTFSPALLVVTEGDNATFTCSFSNTSESFVLNWYRMSPSNQTDKLAAFPEDRSQPGQDCRFRVTQLPNGRDFHMSVVRARRNDSGTYLCGAISLAPKAQIKESLRAELRVTE";

  private static Structure chains(String... sequences) {
    StructureBuilder builder = Structure.builder();
    for (int c = 0; c < sequences.length; c++) {
      builder.chain(String.valueOf((char) ('A' + c)));
      for (int i = 0; i < sequences[c].length(); i++) {
        builder
            .residue(AminoAcid.ofLetter(sequences[c].charAt(i)), i + 1)
            .atom("CA", 3.8 * i, 6 * c, 0);
      }
    }
    return builder.build();
  }

  @Test
  void findsAnAntibodyBesideAnAntigenOfTheSameFold() {
    Sides.Rule rule = Sides.Rule.parse("Antibody");
    assertThat(rule).hasToString("antibody");
    assertThat(rule.of(chains(HEAVY, PD1, LIGHT))).hasToString("A+C:B");
    assertThat(rule.of(chains(PD1, "MKHHHHHH" + LIGHT + "GGGGS".repeat(3) + HEAVY)))
        .hasToString("B:A");
  }

  @Test
  void saysWhichSideIsEmpty() {
    assertThatThrownBy(() -> Sides.Rule.antibody().of(chains(PD1, PD1)))
        .isInstanceOf(UnscorableException.class)
        .hasMessageStartingWith("no protein chain has");
    assertThatThrownBy(() -> Sides.Rule.antibody().of(chains(HEAVY, LIGHT)))
        .hasMessageStartingWith("every protein chain has");
    assertThatThrownBy(() -> Sides.Rule.parse("A:X").of(chains(HEAVY, LIGHT)))
        .hasMessage("there is no protein chain X; the chains are A, B");
  }

  @Test
  void mergesEachSideAndLeadsBack() {
    Structure whole = chains("ACD", "EF", "GH", "IK");
    Sides.Merged merged = Sides.parse("C+A:B").merge(whole);
    Structure two = merged.structure();
    assertThat(two.chainNames()).containsExactly("C+A", "B");
    assertThat(two.sequence(0)).isEqualTo("GHACD");
    assertThat(IntStream.range(0, 7).map(two::residueNumber))
        .containsExactly(1, 2, 202, 203, 204, 1, 2);
    assertThat(IntStream.range(0, 7).map(merged::original)).containsExactly(5, 6, 0, 1, 2, 3, 4);
    assertThat(two.coordinates()).isEqualTo(whole.coordinates(new int[] {5, 6, 0, 1, 2, 3, 4}));
  }
}
