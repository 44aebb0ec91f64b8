package bio.egg.structure.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SequenceAlignmentTest {
  @Test
  void skipsTagsAndMissingLoops() {
    SequenceAlignment alignment =
        SequenceAlignment.of("HHHHHHPQITLWQRPLVTIKIGGQLKEALLDTGADD", "PQITLWQRPLGGQLKEALLDTGADDTV");
    assertThat(alignment.paired()).isEqualTo(25).isEqualTo(alignment.identical());
    assertThat(alignment.partner(0)).isEqualTo(-1);
    assertThat(alignment.partner(6)).isZero();
    assertThat(alignment.partner(21)).isEqualTo(10);
  }

  @Test
  void putsAnAmbiguousGapWhereTheChainBreaks() {
    String whole = "FRLLTQMSAGKQYLEHA";
    assertThat(SequenceAlignment.of("FRLLTQyLEHA", whole).partner(5)).isEqualTo(5);
    assertThat(SequenceAlignment.of("FRLLTqYLEHA", whole).partner(5)).isEqualTo(11);
  }
}
