package bio.egg.structure.decoy;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Examples;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GrossErrorsTest {
  private static final Structure PROTEASE = Examples.protease().proteinOnly();
  private static final Reference REFERENCE = Reference.of(PROTEASE);

  @Test
  void aMirrorImageKeepsItsDistancesAndLosesItsTmScore() throws StructureException {
    Comparison mirror = REFERENCE.compare(GrossErrors.mirrored(PROTEASE).structure());
    assertThat(mirror.qsBest()).isGreaterThan(0.999);
    assertThat(mirror.tmScore()).isLessThan(0.5);
  }

  @Test
  void chainsAdriftTouchNothing() throws StructureException {
    for (int seed = 0; seed < 10; seed++) {
      Structure model = GrossErrors.adrift(PROTEASE, seed).structure();
      assertThat(DockingPair.chainContacts(model)[0][1]).isZero();
      assertThat(REFERENCE.compare(model).tmScore()).isBetween(0.49, 0.6);
    }
  }

  @Test
  void eachMisfoldingLowersTheTmScore() throws StructureException {
    Map<String, Double> lowest = new HashMap<>();
    for (long seed : new SplittableRandom(1).longs(9).toArray()) {
      Decoy decoy = GrossErrors.misfolded(PROTEASE, seed);
      lowest.merge(decoy.method(), REFERENCE.compare(decoy.structure()).tmScore(), Math::min);
    }
    assertThat(lowest).containsOnlyKeys("threaded", "hinged", "unravelled");
    assertThat(lowest.values()).allMatch(tm -> tm < 0.97);
  }

  @Test
  void rearrangedChainsStillTouch() throws StructureException {
    Structure model = GrossErrors.rearranged(PROTEASE, 0.05, 1).structure();
    assertThat(DockingPair.chainContacts(model)[0][1]).isPositive();
    assertThat(REFERENCE.compare(model).qsBest()).isLessThan(0.8);
  }
}
