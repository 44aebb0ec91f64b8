package bio.egg.piscore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import bio.egg.core.Engine;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.piscore.internal.measure.Interfaces;
import bio.egg.piscore.internal.svm.PiModel;
import bio.egg.piscore.internal.svm.SvmExample;
import bio.egg.piscore.internal.svm.SvmRecipe;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.UnscorableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PiScorerTest {
  private static final Engine ENGINE = Engine.java(1);

  @Test
  void aNativeDimerIsPositiveAndALooseOneNegative() throws IOException {
    Structure dimer = Examples.read("1hpv");
    PiScore right = PiScorer.load().score(dimer).get(0);
    assertThat(right.value()).isPositive();
    assertThat(right.probability()).isGreaterThan(0.8);
    assertThat(PiScorer.load().score(Examples.shifted(dimer, 14, 14, 0)).get(0).value())
        .isNegative();
  }

  @Test
  void chainsThatPassThroughEachOtherAreNegativeInEveryModel() throws IOException {
    Structure chain = Examples.read("1hpv").selectChains(0);
    Structure twice =
        Structure.builder()
            .chain("A")
            .copyResidues(chain, 0, 99)
            .chain("B")
            .copyResidues(chain, 0, 99)
            .build();
    for (double offset : new double[] {0, 1, 8}) {
      FeatureValues overlap =
          PiScorer.load().score(Examples.shifted(twice, offset, 0, 0)).get(0).contact().features();
      for (String name : PiModel.BUNDLED) {
        assertThat(PiModel.bundled(name).score(ENGINE, overlap).value())
            .as("%s at %s", name, offset)
            .isLessThan(-1);
      }
    }
  }

  @Test
  void aSavedModelScoresAlikeAndIsCalibrated(@TempDir Path folder) throws IOException {
    // Unit normals about 0.5 and -0.5, for which the log-odds of the first are the value itself.
    Random random = new Random(1);
    List<SvmExample> examples = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      boolean positive = i % 2 == 0;
      examples.add(
          new SvmExample(
              contact((positive ? 0.5 : -0.5) + random.nextGaussian(), positive ? 0.9 : 0.1),
              positive,
              1,
              "f" + i / 20));
    }
    PiModel trained =
        PiModel.train(
            ENGINE,
            new SvmRecipe(List.of(Feature.SC, Feature.CONSERVED), false, 1, 0),
            examples,
            Map.of("data", "normal"));
    trained.write(folder.resolve("model"));
    PiModel read = PiModel.read(folder.resolve("model"));
    assertThat(read.notes()).containsEntry("data", "normal");
    assertThat(read.score(ENGINE, contact(1, Double.NaN)))
        .isEqualTo(trained.score(ENGINE, contact(1, Double.NaN)));
    assertThat(read.score(ENGINE, contact(1, Double.NaN)).probability())
        .isCloseTo(1 / (1 + Math.exp(-1)), within(0.03));
    assertThat(read.score(ENGINE, contact(1, 0.1)).value()).as("with conservation").isNegative();
  }

  @Test
  void aFileOfFormatVersionOneStillScoresTheSame() throws Exception {
    PiModel old =
        PiModel.read(Path.of(PiScorerTest.class.getResource("version-1.safetensors").toURI()));
    PiModel.Verdict score = old.score(ENGINE, contact(0.7, Double.NaN));
    assertThat(score.value()).isCloseTo(0.99375, within(1e-4));
    assertThat(score.probability()).isCloseTo(0.75783, within(1e-4));
  }

  private static FeatureValues contact(double sc, double conserved) {
    return new FeatureValues(Map.of(Feature.SC, sc, Feature.CONSERVED, conserved));
  }

  private static Structure onlyAtoms(Structure full, IntPredicate keptSlot) {
    StructureBuilder builder = Structure.builder();
    for (int chain = 0; chain < full.chainCount(); chain++) {
      builder.chain(full.chainName(chain));
      for (int r = full.residueStart(chain); r < full.residueEnd(chain); r++) {
        builder.residue(full.aminoAcid(r), full.residueNumber(r));
        IntStream.range(full.atomStart(r), full.atomEnd(r))
            .filter(atom -> keptSlot.test(full.slot(atom)))
            .forEach(
                atom -> builder.atom(full.slot(atom), full.x(atom), full.y(atom), full.z(atom)));
      }
    }
    return builder.build();
  }

  @Test
  void aBareBackboneGetsItsSideChainsAndATraceIsRefused() throws IOException {
    Structure dimer = Examples.read("1hpv");
    PiScore packed = PiScorer.load().score(onlyAtoms(dimer, slot -> slot < Structure.CB)).get(0);
    assertThat(packed.value()).isPositive();
    assertThat(packed.contact().features().get(Feature.AREA))
        .isCloseTo(
            PiScorer.load().score(dimer).get(0).contact().features().get(Feature.AREA),
            withinPercentage(10));
    assertThatThrownBy(() -> PiScorer.load().score(onlyAtoms(dimer, slot -> slot == Structure.CA)))
        .isInstanceOf(UnscorableException.class)
        .hasMessageStartingWith("chain A is only a trace of CA atoms");
  }

  @Test
  void chainsThatOnlyGrazeEachOtherGetNoScore() throws IOException {
    Structure toxin = Examples.read("1tii");
    List<Interface> touching = new Interfaces(Thresholds.ANY_CONTACT).of(toxin);
    assertThat(touching).anyMatch(contact -> contact.residues().isEmpty());
    assertThat(PiScorer.load().withEngine(Engine.java(3)).score(toxin))
        .extracting(PiScore::contact)
        .isEqualTo(touching.stream().filter(contact -> !contact.residues().isEmpty()).toList());
  }
}
