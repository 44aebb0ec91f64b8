package bio.egg.structure.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Examples;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.math.Points;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final Structure PROTEASE = Examples.protease();
  private static final RigidMotion ELSEWHERE =
      RigidMotion.rotation(new double[] {1, 2, 3}, 2, new double[] {40, 0, -9});

  @Test
  void aShuffledCopyOfARealAssemblyScoresOne() throws IOException {
    Structure toxin = Examples.toxin();
    assertPerfect(Reference.of(toxin).compare(shuffled(toxin)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 12, 60, 200})
  void aShuffledCopyOfManyLikeChainsScoresOne(int chains) throws IOException {
    Structure assembly = helix(chains);
    assertPerfect(Reference.of(assembly).compare(shuffled(assembly)));
  }

  @Test
  void mapsHundredsOfLikeChainsThatAreEachALittleOff() throws IOException {
    Structure assembly = helix(150);
    float[] xyz = assembly.coordinates();
    Random random = new Random(3);
    for (int chain = 0; chain < assembly.chainCount(); chain++) {
      double[] centre =
          Points.centroid(xyz, assembly.chainAtomStart(chain), assembly.chainAtomEnd(chain));
      RigidMotion.rotation(
              new double[] {random.nextGaussian(), random.nextGaussian(), 1}, 0.15, centre)
          .move(xyz, assembly.chainAtomStart(chain), assembly.chainAtomEnd(chain));
    }
    Structure model = assembly.withCoordinates(xyz);
    Map<String, String> same = new HashMap<>();
    assembly.chainNames().forEach(name -> same.put(name, name));
    Reference reference = Reference.of(assembly);
    Comparison found = reference.compare(shuffled(model));
    assertThat(found.qsBest()).isCloseTo(reference.compare(model, same).qsBest(), within(1e-4));
    assertThat(found.tmScore()).isCloseTo(reference.compare(model, same).tmScore(), within(1e-4));
  }

  @Test
  void mapsRightPartsThatAreWronglyArranged() throws IOException {
    Structure assembly = helix(16);
    float[] xyz = assembly.coordinates();
    ELSEWHERE
        .then(RigidMotion.translation(300, 0, 0))
        .move(xyz, assembly.chainAtomStart(8), assembly.atomCount());
    Structure broken = assembly.withCoordinates(xyz);
    Map<String, String> same = new HashMap<>();
    assembly.chainNames().forEach(name -> same.put(name, name));
    Reference reference = Reference.of(assembly);
    assertThat(reference.compare(shuffled(broken)).qsBest())
        .isGreaterThan(reference.compare(broken, same).qsBest() - 1e-5);
  }

  @Test
  void qsFollowsItsDefinition() throws IOException {
    Comparison comparison = Reference.of(pair(5, 20)).compare(pair(8, 11));
    double extra = Math.exp(-2 * Math.pow(6 / 4.28, 2));
    assertThat(comparison.qsBest()).isCloseTo((1 - 3 / 12.0) / (1 + extra), within(1e-6));
    assertThat(comparison.qsBest(1, 0)).isEqualTo(comparison.qsBest());
  }

  @Test
  void chainsPulledApartKeepOnlyTheirFolds() throws IOException {
    float[] xyz = PROTEASE.coordinates();
    RigidMotion.translation(900, 0, 0).move(xyz, 0, PROTEASE.chainAtomEnd(0));
    Comparison comparison = Reference.of(PROTEASE).compare(PROTEASE.withCoordinates(xyz));
    assertThat(comparison.tmScore()).isCloseTo(0.5, within(1e-3));
    assertThat(List.of(comparison.qsBest(), comparison.contactF1(), comparison.interfaceJaccard()))
        .containsOnly(0.0);
    assertThat(comparison.interfaceSimilarity().fnal()).isZero();
    assertThat(comparison.interfaces().get(0).lrmsd()).isCloseTo(900, within(0.1));
  }

  @Test
  void missingChainsAndResiduesCostOnlyTheGlobalScores() throws IOException {
    Structure toxin = Examples.toxin();
    Structure part =
        Structure.builder()
            .chain("x")
            .copyResidues(toxin, 3, 40)
            .copyResidues(toxin, 50, toxin.residueEnd(0))
            .chain("y")
            .copyResidues(toxin, toxin.residueStart(1), toxin.residueEnd(1))
            .build();
    Comparison comparison = Reference.of(toxin).compare(part);
    assertThat(comparison.chainMapping()).isEqualTo(Map.of("x", "D", "y", "E"));
    assertThat(comparison.residuePairing())
        .startsWith(3, 4)
        .contains(39, 50)
        .doesNotContain(-1, 45);
    assertThat(comparison.qsBest()).isCloseTo(1, within(1e-6));
    assertThat(comparison.qsGlobal()).isBetween(0.05, 0.2);
    assertThat(comparison.dockqWave()).isBetween(0.05, 0.2);
    assertThat(comparison.tmScore()).isCloseTo(183 / 712.0, within(1e-6));
    Comparison reverse = Reference.of(part).compare(toxin);
    assertThat(reverse.tmScore()).isCloseTo(1, within(1e-6));
    assertThat(reverse.qsGlobal()).isCloseTo(comparison.qsGlobal(), within(1e-6));
    assertThat(reverse.residueLddt()[0]).isNaN();
  }

  @Test
  void lddtEqualsAPlainCountOverAllPairs() throws IOException {
    StructureBuilder builder = Structure.builder();
    for (int r = 0; r < PROTEASE.residueCount(); r++) {
      builder.chain(PROTEASE.chainName(PROTEASE.chainOf(r))).residue(PROTEASE.aminoAcid(r), r);
      for (int a = PROTEASE.atomStart(r); a <= PROTEASE.representative(r); a++) {
        builder.atom(PROTEASE.slot(a), PROTEASE.x(a), PROTEASE.y(a), PROTEASE.z(a));
      }
    }
    Structure truth = builder.build();
    float[] xyz = truth.coordinates();
    Random random = new Random(5);
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] += (float) random.nextGaussian();
    }
    double[] passed = new double[truth.residueCount()];
    double[] tried = new double[passed.length];
    for (int i = 0; i < truth.atomCount(); i++) {
      for (int j = 0; j < truth.atomCount(); j++) {
        double length = Math.sqrt(truth.distanceSquared(i, j));
        double error = Math.abs(Math.sqrt(Points.distanceSquared(xyz, i, xyz, j)) - length);
        for (double limit = 0.5; limit < 5; limit *= 2) {
          if (length <= 15 && truth.residueOf(i) != truth.residueOf(j)) {
            tried[truth.residueOf(i)]++;
            passed[truth.residueOf(i)] += error < limit ? 1 : 0;
          }
        }
      }
    }
    assertThat(Reference.of(truth).compare(truth.withCoordinates(xyz)).residueLddt())
        .containsExactly(
            IntStream.range(0, passed.length).mapToDouble(r -> passed[r] / tried[r]).toArray(),
            within(1e-3));
  }

  @Test
  void lddtForgivesSwappedNamesOfLikeAtoms() throws IOException {
    int[] order = IntStream.range(0, PROTEASE.atomCount()).toArray();
    for (int r = 0; r < PROTEASE.residueCount(); r++) {
      if (PROTEASE.aminoAcid(r) == AminoAcid.ASP) {
        order[PROTEASE.atom(r, "OD1")]++;
        order[PROTEASE.atom(r, "OD2")]--;
      }
    }
    Structure swapped = PROTEASE.withCoordinates(PROTEASE.coordinates(order));
    assertThat(Reference.of(PROTEASE).compare(swapped).lddt()).isOne();
  }

  @Test
  void refusesAnUnrelatedModelAndHasNoInterfaceScoresForOneChain() throws IOException {
    assertThatExceptionOfType(StructureException.class)
        .isThrownBy(() -> Reference.of(Examples.toxin()).compare(PROTEASE))
        .matches(e -> e.status() == Status.NO_SHARED_CHAIN);
    Comparison single = Reference.of(PROTEASE.selectChains(0)).compare(PROTEASE);
    assertThat(List.of(single.qsBest(), single.dockqWave(), single.interfaceSimilarity().score()))
        .containsOnly(Double.NaN);
  }

  /** egg-bench/peers/compare/agreement.py checks many more. */
  @Test
  void agreesWithTheAssessorsOfCasp15AndWithDockQ() throws IOException {
    Path folder = Examples.shared("corpus/test");
    Reference reference = Reference.of(Structures.read(folder.resolve("natives/T1109o.bcif.gz")));
    for (String[] row : rows(folder.resolve("models.tsv"))) {
      Comparison comparison = reference.compare(Structures.read(folder.resolve(row[0])));
      assertThat(comparison.tmScore()).isCloseTo(Double.parseDouble(row[5]), within(0.005));
      assertThat(comparison.qsBest()).isCloseTo(Double.parseDouble(row[6]), within(0.002));
    }
    for (String[] row : rows(folder.resolve("dockq.tsv"))) {
      assertThat(reference.compare(Structures.read(folder.resolve(row[0]))).dockqWave())
          .isCloseTo(Double.parseDouble(row[4]), within(0.005));
    }
  }

  private static List<String[]> rows(Path table) throws IOException {
    List<String[]> rows =
        Files.readAllLines(table).stream()
            .filter(line -> line.contains("\tT1109o\t"))
            .limit(8)
            .map(line -> line.split("\t", -1))
            .toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  private static void assertPerfect(Comparison comparison) {
    assertThat(
            List.of(
                comparison.tmScore(),
                comparison.qsBest(),
                comparison.qsGlobal(),
                comparison.dockqWave(),
                comparison.lddt(),
                comparison.contactF1(),
                comparison.interfaceJaccard(),
                comparison.interfaceSimilarity().score()))
        .allSatisfy(score -> assertThat(score).isCloseTo(1, within(1e-4)));
  }

  /** Two chains of two residues, with the first residues and the second at given distances. */
  private static Structure pair(double first, double second) {
    StructureBuilder builder = Structure.builder().chain("A");
    builder.residue(AminoAcid.ALA, 1).atom("CB", 0, 0, 0);
    builder.residue(AminoAcid.TRP, 2).atom("CB", 100, 0, 0);
    builder.chain("B").residue(AminoAcid.GLY, 1).atom("CA", 0, first, 0);
    return builder.residue(AminoAcid.HIS, 2).atom("CB", 100, second, 0).build();
  }

  /** Copies of a peptide along a slightly irregular helix, each touching several others. */
  private static Structure helix(int chains) {
    Structure peptide = Structure.builder().chain("A").copyResidues(PROTEASE, 10, 24).build();
    double[] axisPoint = Points.centroid(peptide.coordinates(), 0, peptide.atomCount());
    axisPoint[0] += 14;
    Random random = new Random(chains);
    StructureBuilder builder = Structure.builder();
    for (int i = 0; i < chains; i++) {
      RigidMotion place =
          RigidMotion.rotation(new double[] {0, 0, 1}, 0.7 * i, axisPoint)
              .then(RigidMotion.translation(random.nextDouble(), 0, 1.5 * i));
      builder.chain("c" + i).copyResidues(place.apply(peptide), 0, peptide.residueCount());
    }
    return builder.build();
  }

  private static Structure shuffled(Structure structure) {
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, structure.chainCount()).boxed().toList());
    Collections.shuffle(order, new Random(2));
    StructureBuilder builder = Structure.builder();
    for (int i = 0; i < order.size(); i++) {
      int chain = order.get(i);
      builder
          .chain("new" + i)
          .copyResidues(structure, structure.residueStart(chain), structure.residueEnd(chain));
    }
    return ELSEWHERE.apply(builder.build());
  }
}
