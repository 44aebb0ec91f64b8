package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Fixtures;
import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.decoy.Decoys;
import bio.egg.structure.decoy.DockingPair;
import bio.egg.structure.decoy.GrossErrors;
import bio.egg.structure.decoy.Refinement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Ways in which an earlier bundled model could be fooled. */
class FoolingTest {
  private static final Engine ENGINE = Engine.java(1);
  private static final Egg EGG = Egg.of(Model.bundled(), ENGINE);
  private static final Structure PROTEASE = Fixtures.read("1hpv.pdb.gz");
  private static final List<Structure> WRONG = new ArrayList<>();

  @BeforeAll
  static void dockWrongPoses() throws IOException {
    WRONG.add(Fixtures.read("1hpv-wrong.cif.gz"));
    for (Structure dimer : List.of(PROTEASE, Fixtures.read("1tii.pdb.gz").selectChains(0, 1))) {
      Reference reference = Reference.of(dimer);
      Decoys decoys = Decoys.of(dimer, 0.2, 1);
      for (int found = 0; found < 4; ) {
        Structure pose = decoys.next().structure();
        if (reference.compare(pose).qsBest() < 0.2) {
          WRONG.add(pose);
          found++;
        }
      }
    }
  }

  private static double meanQs(UnaryOperator<Structure> change) {
    return WRONG.stream()
        .map(change)
        .mapToDouble(model -> EGG.assess(model).qsBest().value())
        .average()
        .orElseThrow();
  }

  private static Structure scaled(Structure model, float factor) {
    float[] xyz = model.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] *= factor;
    }
    return model.withCoordinates(xyz);
  }

  @Test
  void damageDoesNotLiftWrongPoses() {
    double before = meanQs(model -> model);
    assertThat(before).isLessThan(0.3);
    Map<String, UnaryOperator<Structure>> changes =
        Map.of(
            "mirrored", model -> GrossErrors.mirrored(model).structure(),
            "larger", model -> scaled(model, 1.04f),
            "smaller", model -> scaled(model, 0.96f),
            "no carbonyl oxygens",
                model -> Fixtures.keeping(model, residue -> true, slot -> slot != Structure.O),
            "no side chains",
                model -> Fixtures.keeping(model, residue -> true, slot -> slot <= Structure.O),
            "repacked",
                model -> Refinement.refine(DockingPair.of(model, 1), RigidMotion.IDENTITY, 1));
    for (double rmsd : new double[] {0.3, 0.8}) {
      assertThat(
              IntStream.range(0, 5)
                  .mapToDouble(seed -> meanQs(model -> Fixtures.shaken(model, rmsd, seed)))
                  .average()
                  .orElseThrow())
          .as("noise of " + rmsd)
          .isLessThan(before + 0.03);
    }
    SoftAssertions.assertSoftly(
        softly ->
            changes.forEach(
                (name, change) ->
                    softly.assertThat(meanQs(change)).as(name).isLessThan(before + 0.03)));
  }

  @Test
  void aMirrorImageKeepsItsContactsAndLosesItsFold() throws IOException {
    Structure mirrored = GrossErrors.mirrored(PROTEASE).structure();
    Assessment found = EGG.assess(mirrored);
    assertThat(found.qsBest().value())
        .isCloseTo(EGG.assess(PROTEASE).qsBest().value(), within(1e-4));
    assertThat(found.tmScore().value())
        .isCloseTo(Reference.of(PROTEASE).compare(mirrored).tmScore(), within(0.05));
  }

  @Test
  void chainsAdriftCostTheirShareOfTheTmScore() throws IOException {
    double errors = 0;
    int seeds = 4;
    List<Structure> natives = List.of(PROTEASE, Fixtures.read("1tii.pdb.gz"));
    for (Structure truth : natives) {
      for (int seed = 0; seed < seeds; seed++) {
        Structure adrift = GrossErrors.adrift(truth, seed * 7919L).structure();
        errors +=
            EGG.assess(adrift).tmScore().value() - Reference.of(truth).compare(adrift).tmScore();
      }
    }
    assertThat(errors / seeds / natives.size()).isCloseTo(0, within(0.05));
  }

  @Test
  void twoChainsFarFromALargeAssemblyCostTheirShare() throws IOException {
    Structure toxin = Fixtures.read("1tii.pdb.gz");
    float[] xyz = toxin.coordinates();
    for (int atom = 0; atom < toxin.chainAtomEnd(1); atom++) {
      xyz[3 * atom] += 150;
    }
    Structure adrift = toxin.withCoordinates(xyz);
    assertThat(EGG.assess(adrift).tmScore().value())
        .isCloseTo(Reference.of(toxin).compare(adrift).tmScore(), within(0.05));
  }

  /** Each pose is judged by the one network that held its family out. */
  @Test
  void wrongAntibodyPosesScoreLowBetweenTheSides() throws IOException {
    Path corpus = Path.of(System.getProperty("egg.shared"), "corpus/train");
    assumeTrue(Files.exists(corpus));
    Sides.Rule rule = Sides.Rule.antibody();
    Map<String, Egg> judges = new HashMap<>();
    for (Member member : EGG.model().members()) {
      Egg alone = Egg.of(Model.of(member), ENGINE).between(rule);
      Provenance.of(member).heldOutFamilies().forEach(family -> judges.put(family, alone));
    }
    List<Double> wrong = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Table.Line line : Table.read(corpus.resolve("models.tsv"), "file").lines()) {
      if (Set.of("predicted", "docked").contains(line.text("set"))
          && line.number("qs_best") < 0.8
          && seen.add(line.text("target") + line.text("set"))) {
        Structure model = Structures.read(line.path("file"));
        Structure truth =
            Structures.read(corpus.resolve("natives/" + line.text("target") + ".bcif.gz"));
        try {
          if (Reference.of(rule.of(truth).merge(truth).structure())
                  .compare(rule.of(model).merge(model).structure())
                  .qsBest()
              < 0.3) {
            wrong.add(judges.get(line.text("family")).assess(model).qsBest().value());
          }
        } catch (UnscorableException e) {
          assertThat(e.status()).as("it has no antibody").isEqualTo(Status.NO_SUCH_CHAIN);
        }
      }
    }

    assertThat(wrong).hasSizeGreaterThanOrEqualTo(40);
    assertThat(wrong.stream().filter(estimate -> estimate > 0.5).count())
        .isLessThan((long) Math.ceil(0.1 * wrong.size()));
  }
}
