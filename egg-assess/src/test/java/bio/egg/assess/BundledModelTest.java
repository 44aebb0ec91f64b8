package bio.egg.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.decoy.DockingPair;
import bio.egg.structure.decoy.Refinement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BundledModelTest {
  private static final Egg EGG = Egg.load();
  private static final Structure PROTEASE = Fixtures.read("1hpv.pdb.gz");

  @TempDir Path folder;

  private static double qs(Structure structure) {
    return EGG.assess(structure).qsBest().value();
  }

  private static double[] numbers(Egg egg, Structure structure) {
    Assessment assessment = egg.assess(structure);
    return Stream.of(assessment.tmScore(), assessment.qsBest())
        .flatMapToDouble(
            estimate ->
                DoubleStream.of(
                    estimate.value(), estimate.interval(0.9).low(), estimate.interval(0.9).high()))
        .toArray();
  }

  /** Sure and unsure cases: near 0 and 1 any two estimates agree. */
  static Stream<Structure> models() {
    return Stream.of(
        PROTEASE,
        Fixtures.pulled(PROTEASE, 1.5),
        Fixtures.pulled(PROTEASE, 3),
        Fixtures.shaken(PROTEASE, 0.8, 1),
        Fixtures.shaken(Fixtures.read("1tii.pdb.gz"), 0.8, 1));
  }

  @ParameterizedTest
  @MethodSource("models")
  void poseNamesOrderNumberingAndFormatDoNotMatter(Structure model) throws IOException {
    double[] expected = numbers(EGG, model);
    SplittableRandom random = new SplittableRandom(model.atomCount());
    for (String name : List.of("moved.pdb", "moved.cif.gz")) {
      Rotation rotation =
          new Rotation(
              random.nextGaussian(),
              random.nextGaussian(),
              random.nextGaussian(),
              random.nextGaussian(),
              true);
      StructureBuilder builder = Structure.builder();
      for (int chain = model.chainCount() - 1; chain >= 0; chain--) {
        builder.chain(String.valueOf((char) ('q' + chain)));
        for (int residue = model.residueStart(chain);
            residue < model.residueEnd(chain);
            residue++) {
          builder.residue(model.aminoAcid(residue), 3 * residue - 50);
          for (int atom = model.atomStart(residue); atom < model.atomEnd(residue); atom++) {
            Vector3D place =
                rotation.applyTo(new Vector3D(model.x(atom), model.y(atom), model.z(atom)));
            if (!model.isTerminalOxygen(atom)) {
              builder.atom(model.slot(atom), place.getX() + 300, place.getY() - 200, place.getZ());
            }
          }
        }
      }
      assertThat(
              numbers(EGG, Structures.read(Fixtures.write(builder.build(), folder.resolve(name)))))
          .containsExactly(expected, within(0.002));
    }
  }

  @Test
  void hydrogensAndWaterDoNotMatter() throws IOException {
    Path plain = Fixtures.write(Fixtures.pulled(PROTEASE, 2), folder.resolve("plain.pdb"));
    List<String> lines = new ArrayList<>();
    List<String> waters = new ArrayList<>();
    for (String line : Files.readAllLines(plain)) {
      if (!line.startsWith("END")) {
        lines.add(line);
      }
      if (line.startsWith("ATOM") && line.startsWith(" N  ", 12)) {
        lines.add(line.substring(0, 12) + " H  " + line.substring(16, 76) + " H");
        waters.add(
            "HETATM"
                + line.substring(6, 12)
                + " O   HOH W"
                + String.format(Locale.ROOT, "%4d", waters.size())
                + line.substring(26, 76)
                + " O");
      }
    }
    lines.addAll(waters);
    Structure wet = Structures.read(Files.write(folder.resolve("wet.pdb"), lines));
    assertThat(wet.leftOut().waters()).isEqualTo(198);
    assertThat(numbers(EGG, wet)).containsExactly(numbers(EGG, Structures.read(plain)));
  }

  @Test
  void threadsDoNotMatter() {
    List<Structure> models = models().toList();
    Egg single = Egg.of(EGG.model(), Engine.java(1));
    Egg several = Egg.of(EGG.model(), Engine.java(5));
    assertThat(models.parallelStream().map(model -> numbers(several, model)).toArray())
        .isEqualTo(models.stream().map(model -> numbers(single, model)).toArray());
  }

  @Test
  void nativesScoreHighAndSurviveNoise() {
    for (Structure structure : List.of(PROTEASE, Fixtures.read("1tii.pdb.gz"))) {
      assertThat(qs(structure)).isGreaterThan(0.8);
      assertThat(qs(Fixtures.shaken(structure, 0.3, 1))).isCloseTo(qs(structure), within(0.1));
    }
  }

  @Test
  void tidyingAWrongPoseDoesNotMakeItRight() {
    Structure wrong = Fixtures.read("1hpv-wrong.cif.gz");
    for (long seed = 0; seed < 3; seed++) {
      assertThat(qs(Refinement.refine(DockingPair.of(wrong, 1), RigidMotion.IDENTITY, seed)))
          .isLessThan(qs(wrong) + 0.1);
    }
  }

  @Test
  void pullingOrPushingLowersTheScore() {
    assertThat(
            DoubleStream.of(20, 4, 2, 0).map(gap -> qs(Fixtures.pulled(PROTEASE, gap))).toArray())
        .isSorted();
    assertThat(qs(Fixtures.pulled(PROTEASE, 4))).isLessThan(qs(PROTEASE) - 0.2);
    assertThat(qs(Fixtures.pulled(PROTEASE, -4))).isLessThan(qs(PROTEASE) - 0.2);
  }

  @Test
  void chainsThatDoNotTouchAreAWrongModel() {
    Assessment apart = EGG.assess(Fixtures.pulled(PROTEASE, 80));
    assertThat(apart.qsBest().value()).isZero();
    assertThat(apart.qsBest().interval(0.9)).isEqualTo(new Interval(0, 0));
    assertThat(apart.tmScore().value()).isBetween(0.3, 0.7);
    assertThat(apart.interfaces()).isEmpty();
  }

  @Test
  void nonsenseScoresNearZero() {
    Structure overlaid =
        Structure.builder()
            .chain("A")
            .copyResidues(PROTEASE, 0, 99)
            .chain("B")
            .copyResidues(PROTEASE, 0, 99)
            .build();
    assertThat(qs(overlaid)).isLessThan(0.1);
    assertThat(
            qs(
                Fixtures.shaken(
                    PROTEASE.withCoordinates(new float[3 * PROTEASE.atomCount()]), 18, 1)))
        .isLessThan(0.1);
  }

  @Test
  void whatIsNoComplexIsRefusedByName() {
    assertThatThrownBy(() -> EGG.assess(PROTEASE.selectChains(0)))
        .isInstanceOfSatisfying(
            UnscorableException.class, e -> assertThat(e.status()).hasToString("single_chain"));
    assertThatThrownBy(
            () -> EGG.assess(PROTEASE.withCoordinates(new float[3 * PROTEASE.atomCount()])))
        .isInstanceOfSatisfying(
            UnscorableException.class, e -> assertThat(e.status()).hasToString("too_dense"));
  }

  @Test
  void localEstimatesPointAtTheChainThatIsWrong() {
    Structure toxin = Fixtures.read("1tii.pdb.gz").selectChains(0, 1, 2, 3, 4);
    Structure damaged = Fixtures.pulled(toxin, 5);
    Assessment assessment = EGG.assess(damaged);
    String moved = damaged.chainName(4);
    Map<Boolean, Double> accuracy =
        assessment.interfaces().stream()
            .filter(pair -> pair.contacts() > 10)
            .collect(
                Collectors.partitioningBy(
                    pair -> pair.secondChain().equals(moved),
                    Collectors.averagingDouble(InterfaceEstimate::accuracy)));
    assertThat(accuracy.get(true)).isPositive().isLessThan(accuracy.get(false) - 0.1);
    Map<Boolean, Double> lddt =
        assessment.residues().stream()
            .filter(residue -> residue.interfaceProbability().isPresent())
            .collect(
                Collectors.partitioningBy(
                    residue -> residue.id().chain().equals(moved),
                    Collectors.averagingDouble(ResidueEstimate::lddt)));
    assertThat(lddt.get(true)).isLessThan(lddt.get(false));
    assertThat(assessment.residues()).hasSize(damaged.residueCount());
  }
}
