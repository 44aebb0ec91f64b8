package bio.egg.structure.internal.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Examples;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceTest {
  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("query.a3m"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ">q\nACDE\n>1\nAkkC-E\n>2\nGCDW\n\0",
        "#4\t1\n>ss_pred\nCCHH\n>ss_conf\n9987\n>q\nACDE\n>1\nAkkC-E\n>2\nGCDW",
        "\uFEFF>q\r\na--c\r\nde\r\n\r\n>1\r\nakkc-e\r\n>2\r\ng..cdw*\r\n",
        "# STOCKHOLM 1.0\n#=GS q DE >x\nq A..C\n1 AkkC\n2 G..C\n\nq DE\n1 -E\n2\tDW\n//\n"
      })
  void everyFormatGivesTheSameAlignment(String text) throws IOException {
    Alignment alignment = Alignment.read(file(text));
    assertThat(alignment.sequence()).isEqualTo("ACDE");
    assertThat(alignment.symbol(1, 2)).isEqualTo(Alignment.GAP);
    assertThat(alignment.frequencies())
        .isDeepEqualTo(Alignment.of(List.of("ACDE", "AC-E", "GCDW")).frequencies());
  }

  @ParameterizedTest
  @CsvSource({
    ">q|ACDE|>1|ACD, line 3: the sequence has 3 columns",
    ">q|AC1E, line 2: '1' is neither",
    "# STOCKHOLM 1.0|q ACDE, cut off",
    ">q|--, no residues",
    "hello, neither a text PSSM"
  })
  void faultsAreNamed(String text, String message) {
    assertThatThrownBy(() -> Profile.read(file(text.replace('|', '\n'))))
        .hasMessageContaining("query.a3m")
        .hasMessageContaining(message);
  }

  /** The worked example of Henikoff and Henikoff (1994). */
  @Test
  void weightsArePositionBased() {
    assertThat(Alignment.of(List.of("GYVGS", "GFDGF", "GYDGF", "GYQGG")).weights())
        .containsExactly(new double[] {4 / 15.0, 4 / 15.0, 3 / 15.0, 4 / 15.0}, within(1e-12));
  }

  @Test
  void oneSequenceGivesItsBlosumRowsAndMoreSharpenThem() {
    Profile alone = Profile.of(Alignment.of(List.of("WAX")));
    int tryptophan = AminoAcid.TRP.index();
    assertThat(alone.score(0, tryptophan)).isCloseTo(11, within(1e-5f));
    assertThat(alone.score(1, tryptophan)).isCloseTo(-3, within(1e-5f));
    assertThat(alone.score(2, tryptophan)).isEqualTo(-1);
    Profile deep = Profile.of(Alignment.of(List.of("WA", "WW", "WG", "WD")));
    assertThat(deep.score(0, tryptophan)).isGreaterThan(11);
    assertThat(deep.score(1, tryptophan)).isPositive();
  }

  @Test
  void aPssmIsReadInItsOwnColumnOrder() throws IOException {
    String head =
        "\nLast position-specific scoring matrix\n V R N D C Q E G H I L K M F P S T W Y A\n";
    String row = "  1 M  7 -1-10" + " 0".repeat(16) + " 3  0 0 0.5 0.1\n";
    Profile profile = Profile.read(file(head + row + "\n  K Lambda\nPSI Gapped 0.04 0.26\n"));
    assertThat(profile.sequence()).isEqualTo("M");
    assertThat(Stream.of("V", "N", "A").map(a -> AminoAcid.ofLetter(a.charAt(0)).index()))
        .map(acid -> profile.score(0, acid))
        .containsExactly(7f, -10f, 3f);
    assertThatThrownBy(() -> Profile.read(file(head + row + "2 K 1 2")))
        .hasMessageContaining("line 5");
  }

  private static SequenceLibrary<Alignment> library(String... sequences) {
    return new SequenceLibrary<>(
        "profile", Stream.of(sequences).map(s -> Alignment.of(List.of(s))).toList());
  }

  @Test
  void aChainWithMissingPiecesFindsItsPlaces() throws IOException {
    Structure whole = Examples.protease();
    Structure pieces =
        Structure.builder()
            .chain("A")
            .copyResidues(whole, 5, 30)
            .copyResidues(whole, 50, 51)
            .copyResidues(whole, 60, 90)
            .build();
    SequenceLibrary.Match<Alignment> match =
        library("ACDE", "MHH" + whole.sequence(0)).match(pieces, 0);
    for (int i = 0; i < pieces.residueCount(); i++) {
      assertThat(match.position(i)).isEqualTo(pieces.residueNumber(i) + 2);
    }
  }

  @Test
  void anotherSequenceIsAnError() {
    String own = Examples.protease().sequence(0);
    String mutant = own.substring(0, 24) + "N" + own.substring(25);
    String inserted = own.substring(0, 24) + "N" + own.substring(24);
    assertThatThrownBy(() -> library(mutant, inserted).match(Examples.protease(), 1))
        .hasMessageContaining("no profile of the 2 given is for the sequence of chain B");
  }
}
