package bio.egg.piscore.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.piscore.Examples;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.sequence.Alignment;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterfacesTest {
  private static final Interfaces ANY = new Interfaces(Thresholds.ANY_CONTACT);

  @Test
  void findsTheRingOfTheToxinAndAppliesThePapersThresholds() throws IOException {
    Structure toxin = Examples.read("1tii");
    List<Interface> all = ANY.of(toxin);
    assertThat(all)
        .extracting(each -> each.sides().toString())
        .contains("D:E", "E:F", "F:G", "G:H", "D:H", "A:C");
    assertThat(new Interfaces(Thresholds.PAPER).of(toxin))
        .isEqualTo(
            all.stream()
                .filter(each -> each.residuesA().size() >= 10 && each.residuesB().size() >= 10)
                .toList())
        .hasSizeBetween(5, all.size() - 1);
  }

  @Test
  void aChosenPairIsMeasuredAsAmongAllAndInEitherOrder() throws IOException {
    Structure trimer = Examples.read("1tii").selectChains(List.of("D", "E", "C"));
    FeatureValues expected = ANY.of(trimer).get(0).features();
    FeatureValues found = ANY.between(trimer, Sides.parse("E:D")).orElseThrow().features();
    expected
        .values()
        .forEach(
            (feature, value) ->
                assertThat(found.get(feature)).as(feature.column()).isCloseTo(value, within(1e-6)));
  }

  @Test
  void aCollapsedModelIsRefused() throws IOException {
    Structure dimer = Examples.read("1hpv");
    assertThatThrownBy(() -> ANY.of(dimer.withCoordinates(new float[3 * dimer.atomCount()])))
        .hasMessageContaining("on top of each other at residue A:1");
  }

  @Test
  void chainsApartHaveNoInterface() throws IOException {
    assertThat(ANY.of(Examples.shifted(Examples.read("1hpv"), 80, 0, 0))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2.9, 1", "1.9, 0", "3.95, 0", "-2.9, 0"})
  void aHydrogenBondNeedsItsLengthAndAngles(double x, int bonds) {
    Structure pair =
        Structure.builder()
            .chain("A")
            .residue(AminoAcid.SER, 1)
            .atom("CB", -0.5, 1.3, 0)
            .atom("OG", 0, 0, 0)
            .chain("B")
            .residue(AminoAcid.ASN, 1)
            .atom("CG", x + Math.copySign(1.2, x), 0, 0)
            .atom("OD1", x, 0, 0)
            .build();
    FeatureValues features = ANY.of(pair).get(0).features();
    assertThat(features.get(Feature.HYDROGEN_BONDS)).isEqualTo(bonds);
    assertThat(features.get(Feature.CLASHES)).isEqualTo(x == 1.9 ? 1 : 0);
    assertThat(features.has(Feature.POLAR)).isFalse();
  }

  @Test
  void conservationIsHighWhereOnlyTheInterfaceIsKept() throws IOException {
    Structure dimer = Examples.read("1hpv");
    Interface plain = ANY.of(dimer).get(0);
    char[] relative = dimer.sequence(0).toCharArray();
    for (int residue = 0; residue < relative.length; residue++) {
      if (!plain.residuesA().contains(residue)
          && !plain.residuesB().contains(residue + relative.length)) {
        relative[residue] = relative[residue] == 'W' ? 'A' : 'W';
      }
    }
    assertThat(plain.features().has(Feature.CONSERVED)).isFalse();
    assertThat(conserved(dimer, dimer.sequence(0), new String(relative))).isEqualTo(1);
    assertThat(conserved(dimer, dimer.sequence(0))).isEqualTo(0.5);
  }

  private static double conserved(Structure dimer, String... rows) {
    Conservation conservation = Conservation.of(List.of(Alignment.of(List.of(rows))));
    return new Interfaces(Thresholds.ANY_CONTACT, conservation)
        .of(dimer)
        .get(0)
        .features()
        .get(Feature.CONSERVED);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 12, 13, 80})
  void theSumOfDrawsMatchesASimulation(int draws) {
    SplittableRandom random = new SplittableRandom(draws);
    double[] values =
        random.doubles(300).map(u -> Math.log(u) * (random.nextBoolean() ? 0.3 : -0.15)).toArray();
    double[] sums =
        IntStream.range(0, 40_000)
            .mapToDouble(
                i -> random.ints(draws, 0, values.length).mapToDouble(j -> values[j]).sum())
            .sorted()
            .toArray();
    for (double share : new double[] {0.02, 0.3, 0.5, 0.9}) {
      assertThat(
              new SumOfDraws(values).probabilityOfAtMost(sums[(int) (share * sums.length)], draws))
          .isCloseTo(share, within(0.012));
    }
  }
}
