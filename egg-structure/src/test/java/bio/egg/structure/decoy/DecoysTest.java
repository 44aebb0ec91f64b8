package bio.egg.structure.decoy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.Element;
import bio.egg.structure.Examples;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.internal.math.Vec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DecoysTest {
  private static final Structure PROTEASE = Examples.protease();

  @Test
  void aRoundOfTenHasSoundRightAndWrongPoses() throws IOException {
    List<Decoy> decoys = Stream.generate(Decoys.of(PROTEASE, 0.3, 1)::next).limit(10).toList();
    assertThat(decoys)
        .extracting(decoy -> decoy.method().replaceFirst("\\+.*", ""))
        .containsOnly("repacked", "near", "perturbed", "docked", "symmetric");
    Reference reference = Reference.of(PROTEASE);
    for (Decoy decoy : decoys) {
      assertSound(decoy.structure());
      Comparison comparison = reference.compare(decoy.structure());
      if (decoy.method().equals("repacked")) {
        assertThat(comparison.qsBest()).isBetween(0.9, 0.9999);
      } else if (decoy.method().matches("docked|symmetric")) {
        assertThat(comparison.qsBest()).isLessThan(0.25);
        assertThat(DockingPair.chainContacts(decoy.structure())[0][1]).isGreaterThan(200);
      }
    }
    assertThat(Stream.generate(Decoys.of(PROTEASE, 0.3, 1)::next).limit(3))
        .containsExactlyElementsOf(decoys.subList(0, 3));
    assertThat(Decoys.of(PROTEASE, 0.3, 2).next()).isNotEqualTo(decoys.get(0));
  }

  @Test
  void noWrongPoseOfARingUsesTheRingsOtherInterface() throws IOException {
    Structure arc = Examples.toxin().selectChains(List.of("D", "E", "F"));
    DockingPair sides = DockingPair.of(arc, 2);
    WrongPoses poses =
        new WrongPoses(sides, WrongPoses.softDocking(sides), DockingPair.chainContacts(arc), 0.5);
    Reference neighbours = Reference.of(arc.selectChains(0, 1));
    for (int i = 0; i < 5; i++) {
      Structure posed = sides.posed(poses.next(false).orElseThrow());
      assertThat(neighbours.compare(posed.selectChains(0, 2)).qsBest()).isLessThanOrEqualTo(0.2);
      assertThat(neighbours.compare(posed.selectChains(1, 2)).qsBest()).isLessThanOrEqualTo(0.2);
    }
  }

  @Test
  void repackingFindsMostOfTheTrueSideChainsWithoutSeeingThem() {
    float[] xyz = PROTEASE.coordinates();
    Repacking repacking =
        new Repacking(
            PROTEASE,
            xyz,
            PairPotential.kinds(PROTEASE),
            Repacking.touchingOrClashing(PROTEASE, xyz, PairPotential.kinds(PROTEASE)));
    repacking.place();
    repacking.sweep(Repacking.Search.ALL_ROTAMERS);
    float[] before = PROTEASE.coordinates();
    int turned = 0;
    int recovered = 0;
    for (int residue = 0; residue < PROTEASE.residueCount(); residue++) {
      if (SideChain.canTurn(PROTEASE, residue)) {
        int gamma = PROTEASE.cb(residue) + 1;
        double moved = Vec.at(xyz, gamma).minus(Vec.at(before, gamma)).length();
        turned += moved > 0 ? 1 : 0;
        recovered += moved > 0 && moved < 1 ? 1 : 0;
      }
    }
    assertThat(turned).isGreaterThan(40);
    assertThat(recovered).isGreaterThan(turned * 7 / 10);
  }

  @Test
  void foldErrorsChangeTheFoldAndKeepTheChainWhole() throws IOException {
    Map<String, Predicate<FoldErrors>> errors =
        Map.of(
            "hinge", FoldErrors::hinge,
            "terminus", FoldErrors::loosenTerminus,
            "shift", FoldErrors::shiftRegister);
    DockingPair sides = DockingPair.of(Examples.toxin().selectChains(List.of("A", "C")), 1);
    Reference reference = Reference.of(sides.structure());
    for (var error : errors.entrySet()) {
      int made = 0;
      for (int seed = 0; seed < 4; seed++) {
        Random random = new Random(seed * 7919L);
        float[] xyz = sides.structure().coordinates();
        if (error.getValue().test(new FoldErrors(sides.structure(), xyz, random))) {
          made++;
          Structure changed = sides.structure().withCoordinates(xyz);
          assertThat(reference.compare(changed).tmScore()).as(error.getKey()).isLessThan(0.999);
          assertBonded(sides.structure(), Refinement.refine(sides, xyz, random));
        }
      }
      assertThat(made).as(error.getKey()).isGreaterThan(1);
    }
  }

  @Test
  void copesWithAlphaCarbonsAlone() throws IOException {
    StructureBuilder builder = Structure.builder();
    for (int r = 0; r < PROTEASE.residueCount(); r++) {
      int ca = PROTEASE.ca(r);
      builder.chain(PROTEASE.chainName(PROTEASE.chainOf(r))).residue(PROTEASE.aminoAcid(r), r);
      builder.atom("CA", PROTEASE.x(ca), PROTEASE.y(ca), PROTEASE.z(ca));
    }
    assertThat(Stream.generate(Decoys.of(builder.build(), 0.1, 1)::next).limit(10))
        .allSatisfy(decoy -> assertThat(decoy.structure().atomCount()).isEqualTo(198));
  }

  @Test
  void needsChainsThatTouch() {
    Structure apart = DockingPair.of(PROTEASE, 0).posed(RigidMotion.translation(200, 0, 0));
    for (Structure complex : List.of(apart, PROTEASE.selectChains(0))) {
      assertThatExceptionOfType(StructureException.class)
          .isThrownBy(() -> Decoys.of(complex, 1, 1))
          .matches(e -> e.status() == Status.NO_INTERFACE);
    }
  }

  private static void assertSound(Structure decoy) {
    assertBonded(PROTEASE, decoy);
    NeighborSearch.of(decoy, 2.2)
        .forEachPair(
            (i, j, squared) ->
                assertThat(
                        decoy.chainOfAtom(i) == decoy.chainOfAtom(j)
                            || decoy.element(i) == Element.S)
                    .as("atoms %d and %d clash", i, j)
                    .isTrue());
  }

  private static void assertBonded(Structure original, Structure decoy) {
    NeighborSearch.of(original, 1.9)
        .forEachPair(
            (i, j, squared) ->
                assertThat(Math.sqrt(decoy.distanceSquared(i, j)))
                    .isCloseTo(Math.sqrt(squared), within(0.15)));
  }
}
