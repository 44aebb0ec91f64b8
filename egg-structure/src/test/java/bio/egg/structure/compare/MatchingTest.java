package bio.egg.structure.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Examples;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which chains and residues stand for each other, where that is not plain. */
class MatchingTest {
  private static final Structure PROTEASE = Examples.protease().proteinOnly();
  private static final Structure TOXIN = Examples.toxin().proteinOnly();

  @Test
  void aRepeatIsPairedByNumber() throws IOException {
    Structure repeat = respelled(PROTEASE, "GPP");
    Comparison comparison = Reference.of(cut(repeat, "A:0-99", "B:99-189")).compare(repeat);
    assertThat(comparison.dockq()).isCloseTo(1, within(1e-6));
    assertThat(comparison.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"G", "X"})
  void aBackboneWithoutSequenceIsPairedByNumber(String letter) throws IOException {
    Structure design = cut(respelled(PROTEASE, letter), "A:0-99", "B:102-198");
    Reference reference = Reference.of(design);
    for (Comparison comparison :
        List.of(
            reference.compare(PROTEASE), reference.compare(PROTEASE, Map.of("A", "A", "B", "B")))) {
      assertThat(comparison.dockq()).isCloseTo(1, within(1e-6));
      assertThat(comparison.notes())
          .containsExactly("sequences differ, so residues are paired by number in B:B");
    }
  }

  @Test
  void aBackboneWhoseNumbersRunOnIsPairedFromItsStart() throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    for (int r = 0; r < 90; r++) {
      addBackbone(builder, PROTEASE, r, AminoAcid.GLY, 200 + r);
    }
    assertThat(Reference.of(PROTEASE).compare(builder.build(), Map.of("A", "A")).residuePairing())
        .isEqualTo(IntStream.range(0, 90).toArray());
  }

  @Test
  void aHomologueWithOtherNumbersIsStillAligned() throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    for (int r = 5; r < 99; r++) {
      addBackbone(builder, PROTEASE, r, r % 2 == 0 ? PROTEASE.aminoAcid(r) : AminoAcid.SER, r - 4);
    }
    int[] pairing =
        Reference.of(PROTEASE).compare(builder.build(), Map.of("A", "A")).residuePairing();
    assertThat(pairing).isEqualTo(IntStream.range(5, 99).toArray());
  }

  @Test
  void chainsMergedOnOneSideStillMap() throws IOException {
    Structure merged = Structure.builder().chain("X").copyResidues(PROTEASE, 0, 198).build();
    Comparison comparison = Reference.of(PROTEASE).compare(merged);
    assertRight(comparison, 1);
    assertThat(comparison.notes())
        .containsExactly("the model's chain X is taken as X.1 (1 to 99) and X.2 (1 to 99)");
    assertThat(comparison.residuePairing()).isEqualTo(IntStream.range(0, 198).toArray());
    assertRight(Reference.of(merged).compare(PROTEASE), 1);
  }

  @Test
  void aChainSplitOnOneSideGivesTheWholeChainsScores() throws IOException {
    Structure split = cut(PROTEASE, "P:0-40", "Q:99-150", "R:150-198", "S:40-99");
    assertRight(Reference.of(PROTEASE).compare(split), 1);
    assertRight(Reference.of(PROTEASE).compare(cut(PROTEASE, "P:0-40", "Q:40-99", "B:99-198")), 1);
    assertRight(Reference.of(cut(PROTEASE, "A:0-40", "C:40-99", "B:99-198")).compare(PROTEASE), 1);
  }

  @Test
  void aModelIsScoredAgainstTheCopyThatFitsBest() throws IOException {
    float[] xyz = PROTEASE.coordinates();
    RigidMotion.translation(2, 0, 0).move(xyz, 0, PROTEASE.chainAtomEnd(0));
    Reference reference = Reference.of(twice(PROTEASE.withCoordinates(xyz), PROTEASE));
    Comparison comparison = reference.compare(PROTEASE);
    assertRight(comparison, 1);
    assertThat(comparison.notes())
        .containsExactly("the reference has 2 copies of the complex; scored against chains A2, B2");
    assertThat(reference.whole().compare(PROTEASE).tmScore()).isCloseTo(0.5, within(1e-6));
    assertThat(reference.whole().compare(PROTEASE).dockq()).isCloseTo(1, within(1e-6));
    assertThat(reference.between(Sides.Rule.parse("A1:B1")).compare(PROTEASE).dockq())
        .isLessThan(0.9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "H"})
  void aMissingChainCostsTheSameAgainstOneCopyOrTwo(String missing) throws IOException {
    Structure model =
        TOXIN.selectChains(
            TOXIN.chainNames().stream().filter(name -> !name.equals(missing)).toList());
    Comparison one = Reference.of(TOXIN).compare(model);
    Comparison two = Reference.of(twice(TOXIN, TOXIN)).compare(model);
    assertThat(one.notes()).containsExactly("not mapped in the reference: " + missing);
    assertThat(one.dockq()).isCloseTo(1, within(1e-6));
    assertThat(one.interfaceSimilarity().irmsd()).isNaN();
    assertThat(two.dockqWave()).isLessThan(0.9).isCloseTo(one.dockqWave(), within(1e-3));
    assertThat(two.tmScore()).isCloseTo(one.tmScore(), within(1e-6));
  }

  @Test
  void halfAHomodimerIsNoCopyOfIt() throws IOException {
    Comparison comparison = Reference.of(PROTEASE).compare(PROTEASE.selectChains(0));
    assertThat(comparison.tmScore()).isCloseTo(0.5, within(1e-6));
    assertThat(comparison.dockq()).isNaN();
    assertThat(comparison.interfaceSimilarity().irmsd()).isNaN();
  }

  @Test
  void sidesAreScoredAsIfEachWereOneChain() throws IOException {
    Sides sides = Sides.parse("D+E:F");
    float[] xyz = TOXIN.coordinates();
    int moved = TOXIN.chainIndex("F");
    RigidMotion.translation(1, 2, 0)
        .move(xyz, TOXIN.chainAtomStart(moved), TOXIN.chainAtomEnd(moved));
    Structure model = TOXIN.withCoordinates(xyz);
    Map<String, String> same = Map.of("D", "D", "E", "E", "F", "F");
    Comparison found = Reference.of(TOXIN).between(Sides.Rule.parse("D+E:F")).compare(model, same);
    Comparison merged =
        Reference.of(sides.merge(TOXIN).structure()).compare(sides.merge(model).structure());
    assertThat(new double[] {found.dockq(), found.qsBest(), found.contactF1()})
        .containsExactly(
            new double[] {merged.dockq(), merged.qsBest(), merged.contactF1()}, within(1e-9));
    assertThat(found.dockq()).isBetween(0.3, 0.9);
  }

  private static void assertRight(Comparison comparison, int interfaces) {
    assertThat(comparison.interfaces()).hasSize(interfaces);
    assertThat(
            List.of(
                comparison.dockqWave(),
                comparison.tmScore(),
                comparison.qsGlobal(),
                comparison.lddt()))
        .allSatisfy(score -> assertThat(score).isCloseTo(1, within(1e-4)));
  }

  /** Chains of the residues in ranges such as {@code A:0-99}. */
  private static Structure cut(Structure structure, String... ranges) {
    StructureBuilder builder = Structure.builder();
    for (String range : ranges) {
      String[] parts = range.split("[:-]", -1);
      builder
          .chain(parts[0])
          .copyResidues(structure, Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }
    return builder.build();
  }

  /** The second chain as a backbone whose sequence repeats these letters. */
  private static Structure respelled(Structure dimer, String letters) {
    StructureBuilder builder = Structure.builder().chain("A").copyResidues(dimer, 0, 99).chain("B");
    for (int r = 99; r < 198; r++) {
      addBackbone(
          builder,
          dimer,
          r,
          AminoAcid.ofLetter(letters.charAt(r % letters.length())),
          dimer.residueNumber(r));
    }
    return builder.build();
  }

  private static void addBackbone(
      StructureBuilder builder, Structure source, int residue, AminoAcid acid, int number) {
    builder.residue(acid, number);
    for (int atom = source.n(residue); atom <= source.o(residue); atom++) {
      builder.atom(source.slot(atom), source.x(atom), source.y(atom), source.z(atom));
    }
  }

  private static Structure twice(Structure first, Structure second) {
    StructureBuilder builder = Structure.builder();
    int copy = 0;
    for (Structure part : List.of(first, RigidMotion.translation(200, 0, 0).apply(second))) {
      copy++;
      for (int chain = 0; chain < part.chainCount(); chain++) {
        builder
            .chain(part.chainName(chain) + copy)
            .copyResidues(part, part.residueStart(chain), part.residueEnd(chain));
      }
    }
    return builder.build();
  }
}
