package bio.egg.structure.internal.secondary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondaryTest {
  @TempDir Path folder;

  /** The states are those of mkdssp 4.2.2. The ends of the two chains form one sheet. */
  @Test
  void assignsAsDssp() {
    assertThat(Dssp.assign(Examples.protease()))
        .isEqualTo(
            "CEEECCCCCEEEEEECCEEEEEEECCCCCCEEECCCCCCCCCEEEEEECCCCEEEEEEEEEEEEEECCEEEEEEEEECCCCCCEE"
                + "CHHHHCCCCCEEECCEEECCCCCEEEEEECCEEEEEEECCCCCCCEECCCCCCCCCEEEEEEECCEEEEEEEEEEEEEEE"
                + "CCEEEEEEEEECCCCCCEECHHHHCCCCCEEEC");
  }

  /** Table 1 of Liu and Wang (2018). */
  @ParameterizedTest
  @CsvSource({
    "CHCHCHCHCHCC, 0.583, 0.125, 0.149", "CHHHCHHHCHHC, 0.833, 0.406, 0.371",
    "CHHCCHHHHHCC, 0.750, 0.523, 0.464", "CCCHHHHCCCCC, 0.500, 0.544, 0.459",
    "CCCHHHHHCCCC, 0.583, 0.632, 0.567", "CCCHHHHHHCCC, 0.667, 0.806, 0.678",
    "CCCHHHHHHHCC, 0.750, 0.903, 0.797", "CCCHHHHHHHHC, 0.833, 0.944, 0.937"
  })
  void scoresOneHelix(String predicted, double q, double sov99, double refine) {
    check("CHHHHHHHHHHC", predicted, q, sov99);
    assertThat(Sov.refine("CHHHHHHHHHHC", predicted, 1)).isCloseTo(refine, within(0.00051));
  }

  /** Their Table 2. */
  @ParameterizedTest
  @CsvSource({
    "AAAAABBBCCCDDDDD, 0.625, 0.650, 0.807, 0.641, 0.508",
    "AAAABBBBCCCCDDDD, 0.750, 0.938, 0.925, 0.850, 0.670",
    "AAABBBBBCCCCCDDD, 0.875, 1.000, 1.000, 0.961, 0.851",
    "AABBBBBBCCCCCDDD, 0.938, 1.000, 1.000, 0.981, 0.925"
  })
  void scoresFourStates(
      String predicted, double q, double sov99, double one, double half, double tenth) {
    String reference = "AABBBBBBCCCCCCDD";
    check(reference, predicted, q, sov99);
    assertThat(Sov.refine(reference, predicted, 1)).isCloseTo(one, within(0.00051));
    assertThat(Sov.refine(reference, predicted, 0.5)).isCloseTo(half, within(0.00051));
    assertThat(Sov.refine(reference, predicted, 0.1)).isCloseTo(tenth, within(0.00051));
  }

  private static void check(String reference, String predicted, double q, double sov99) {
    assertThat(Sov.q(reference, predicted)).isCloseTo(q, within(0.00051));
    assertThat(Sov.sov99(reference, predicted)).isCloseTo(sov99, within(0.00051));
  }

  private Psipred read(String text) throws IOException {
    return Psipred.read(Files.writeString(folder.resolve("a.ss2"), text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# PSIPRED VFORMAT\n\n  1 M C  0.9 0.0 0.1\n  2 K H 0.1 0.9 0\r\n3\tv\te\t0\t0\t1\n\n",
        "# PSIPRED HFORMAT\n\nConf: 98\nPred: CH\n  AA: MK\n   10\n\nConf: 9\nPred: E\n AA: V\n"
      })
  void readsBothPsipredFormats(String text) throws IOException {
    assertThat(read(text)).isEqualTo(new Psipred("MKV", "CHE"));
  }

  @Test
  void namesAFaultyLine() {
    assertThatThrownBy(() -> read("1 M C\n3 K H\n")).hasMessageContaining("a.ss2, line 2");
    assertThatThrownBy(() -> read("1 M Q\n")).hasMessageContaining("not 'Q'");
    assertThatThrownBy(() -> read("Pred: CH\n")).hasMessageContaining("0 residues and 2 states");
  }
}
