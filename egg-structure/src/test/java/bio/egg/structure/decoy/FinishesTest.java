package bio.egg.structure.decoy;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Examples;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.internal.geometry.Angles;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FinishesTest {
  private static final Structure PROTEASE = Examples.protease().proteinOnly();

  @Test
  void everyFinishOccursAndLeavesARightPoseRight() throws StructureException {
    Reference reference = Reference.of(PROTEASE);
    SplittableRandom seeds = new SplittableRandom(1);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < 25; i++) {
      Decoy decoy = Finishes.vary(new Decoy("copied", PROTEASE), seeds.nextLong());
      seen.addAll(List.of(decoy.method().split("\\+", -1)));
      assertThat(decoy.structure()).isNotEqualTo(PROTEASE);
      assertThat(reference.compare(decoy.structure()).qsBest())
          .as(decoy.method())
          .isGreaterThan(0.85);
    }
    assertThat(seen)
        .containsExactlyInAnyOrder(
            "copied",
            "tailed",
            "gapped",
            "relaxed",
            "repacked",
            "idealised",
            "stripped",
            "scaled",
            "noisy");
  }

  @Test
  void idealisingRestoresBondsAndMovesLittle() {
    Structure rough = Finishes.shaken(PROTEASE, 0.15, new Random(1));
    Structure ideal = Finishes.idealised(rough);
    assertThat(bondError(rough)).isGreaterThan(0.08);
    assertThat(bondError(ideal)).isLessThan(0.015);
    assertThat(RigidMotion.IDENTITY.rmsd(rough.coordinates(), ideal.coordinates())).isLessThan(0.6);
  }

  /** The mean error of the bonds from N to CA. */
  private static double bondError(Structure model) {
    return IntStream.range(0, model.residueCount())
        .mapToDouble(
            r -> Math.abs(Math.sqrt(model.distanceSquared(model.n(r), model.ca(r))) - 1.46))
        .average()
        .orElseThrow();
  }

  @Test
  void tailsAreWholeBondedLAminoAcids() {
    Random random = new Random(1);
    for (int i = 0; i < 8; i++) {
      Structure model =
          i % 2 == 0 ? Tails.added(PROTEASE, random) : Tails.unravelled(PROTEASE, random);
      assertThat(model.residueCount() - PROTEASE.residueCount())
          .isBetween(i % 2 == 0 ? 8 : 0, i % 2 == 0 ? 60 : 0);
      assertThat(IntStream.range(0, model.residueCount()).filter(r -> !model.bondedToNext(r)))
          .hasSize(2);
      for (int r = 0; r < model.residueCount(); r++) {
        assertThat(Residues.isWhole(model, r)).isTrue();
        assertThat(
                model.cb(r) < 0
                    || Angles.dihedral(model, model.n(r), model.c(r), model.ca(r), model.cb(r)) > 0)
            .isTrue();
      }
    }
  }
}
