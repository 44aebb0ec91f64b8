package bio.egg.graph.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Trainer;
import bio.egg.graph.Graph;
import bio.egg.graph.esm.Esm;
import bio.egg.graph.esm.EsmTest;
import bio.egg.graph.feature.paper.Profiles;
import bio.egg.graph.feature.paper.PsipredFiles;
import bio.egg.graph.feature.paper.RosettaFiles;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.energy.RosettaTable;
import bio.egg.structure.internal.secondary.Dssp;
import bio.egg.structure.internal.secondary.LocalStructure;
import bio.egg.structure.internal.secondary.Psipred;
import bio.egg.structure.internal.secondary.Sov;
import bio.egg.structure.internal.sequence.Alignment;
import bio.egg.structure.internal.sequence.Profile;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaperBlocksTest {
  private static Structure protease;

  @TempDir Path folder;

  @BeforeAll
  static void read() throws IOException {
    protease = Structures.read(Path.of(System.getProperty("egg.root"), "examples/1hpv.pdb.gz"));
  }

  private static Features features(String... blocks) {
    return Features.of(new Features.Schema(EdgeRule.PAPER, List.of(blocks)));
  }

  private static <T> Features using(String block, Class<T> type, T resource) {
    return features(block).using(Resources.NONE.with(type, resource));
  }

  private static float[] nodes(Features features, Structure structure) {
    return features.graph(structure).toArrays().get("nodes").floats();
  }

  @Test
  void thePapersWidthsAreKeptAndOnlyInterfaceEdgesHavePotentials() {
    Features paper = features("paper");
    Graph graph = paper.graph(protease);
    assertThat(List.of(graph.nodeWidth(), graph.edgeWidth())).containsExactly(83, 10);
    assertThat(features("paper-full").nodeColumns()).hasSize(87);
    int contact = paper.edgeColumns().indexOf("mass.contact");
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      boolean within = protease.chainOf(graph.source(edge)) == protease.chainOf(graph.target(edge));
      assertThat(graph.edge(edge, contact) == 0).isEqualTo(within);
    }
  }

  /** {@link Features#graph} refuses a value that is not finite. */
  @Test
  void missingAtomsBreaksUnknownResiduesAndPiledAtomsGiveFiniteValues() {
    SplittableRandom random = new SplittableRandom(1);
    for (double kept : new double[] {0.9, 0.5, 0.1}) {
      StructureBuilder builder = Structure.builder();
      for (int r = 0; r < protease.residueCount(); r++) {
        AminoAcid acid = r % 7 == 0 ? AminoAcid.UNKNOWN : protease.aminoAcid(r);
        builder.chain(r == 50 ? "Z" : protease.chainName(protease.chainOf(r))).residue(acid, r);
        for (int atom = protease.atomStart(r); atom < protease.atomEnd(r); atom++) {
          int place = r % 11 == 0 ? 0 : atom;
          if (random.nextDouble() < kept && protease.slot(atom) < acid.atomCount()) {
            builder.atom(
                protease.slot(atom), protease.x(place), protease.y(place), protease.z(place));
          }
        }
      }
      Structure damaged = builder.build();
      assertThat(features("paper").graph(damaged).nodeCount()).isEqualTo(damaged.residueCount());
    }
  }

  @Test
  void turningTheModelChangesNoPhysicalEnergy() {
    float[] xyz = protease.coordinates();
    for (int at = 0; at < xyz.length; at += 3) {
      float x = xyz[at];
      xyz[at] = -xyz[at + 1];
      xyz[at + 1] = x;
    }
    assertThat(nodes(features("energy"), protease.withCoordinates(xyz)))
        .containsExactly(nodes(features("energy"), protease), within(1e-4f));
  }

  @Test
  void theProfileOfOneSequenceIsItsBlosumRowsAndAnotherIsRefused() {
    assertThat(nodes(profileOf("MG" + protease.sequence(0)), protease))
        .containsExactly(nodes(features("blosum"), protease), within(1e-5f));
    assertThatThrownBy(() -> profileOf("MKV").graph(protease)).hasMessageContaining("chain A");
    assertThatThrownBy(() -> features("profile").graph(protease))
        .hasMessageContaining("'profile' needs a profile");
    assertThat(profileOf("MKV").fingerprint())
        .isEqualTo(profileOf("MKV").fingerprint())
        .isNotEqualTo(profileOf("MKL").fingerprint());
  }

  private static Features profileOf(String sequence) {
    List<Profile> profiles = List.of(Profile.of(Alignment.of(List.of(sequence))));
    return using(
        "profile", Profiles.class, new Profiles(new SequenceLibrary<>("profile", profiles)));
  }

  @Test
  void aPerfectPsipredFileAgreesFully() {
    Psipred perfect = new Psipred(protease.sequence(0), Dssp.assign(protease).substring(0, 99));
    PsipredFiles files = new PsipredFiles(new SequenceLibrary<>("file", List.of(perfect)));
    float[] values = nodes(using("psipred", PsipredFiles.class, files), protease);
    assertThat(Arrays.copyOfRange(values, 12 * 30, 12 * 30 + 6)).containsOnly(1);
    assertThat(values[12 * 99]).isCloseTo(96 / 99f, within(1e-6f));
  }

  @Test
  void theBundledNetworkBeatsAConstant() {
    SequenceNetwork.States found = SequenceNetwork.States.of(LocalStructure.of(protease), 0);
    SequenceNetwork.States predicted = Statistics.bundled().network().predict(found.sequence());
    assertThat(Sov.q(found.secondary(), predicted.secondary()))
        .isGreaterThan(Sov.q(found.secondary(), "C".repeat(99)));
  }

  @Test
  void aSavedModelKeepsTheStatisticsThatItWasTrainedWith() throws IOException {
    Statistics.Fitter fitter = new Statistics.Fitter();
    fitter.add(protease);
    fitter.fit(Engine.java(1), 1, new Trainer.Listener() {}).write(folder.resolve("own"));
    Features own = using("paper", Statistics.class, Statistics.read(folder.resolve("own")));
    Features reloaded =
        features("paper")
            .withTables(new ModelFile("model", Map.of(), own.tables()), "")
            .using(Resources.NONE.with(Statistics.class, Statistics.bundled()));
    assertThat(nodes(reloaded, protease))
        .isEqualTo(nodes(own, protease))
        .isNotEqualTo(nodes(features("paper"), protease));
  }

  @Test
  void rosettasTableIsFoundByCoordinates() throws IOException {
    StringBuilder table = new StringBuilder("label " + String.join(" ", RosettaTable.TERMS));
    for (int r = 0; r < protease.residueCount(); r++) {
      table.append("\n%s_%d%s %d".formatted(protease.aminoAcid(r), r + 1, " 0".repeat(19), -r));
    }
    Path scored = folder.resolve("scored.pdb");
    try (OutputStream out = Files.newOutputStream(scored)) {
      Structures.write(protease, "scored.pdb", out);
    }
    Files.writeString(scored, table, StandardOpenOption.APPEND);
    Features features = using("rosetta", RosettaFiles.class, new RosettaFiles(List.of(scored)));
    assertThat(features.graph(protease).node(9, 19)).isEqualTo((float) -Math.log(10));
    assertThatThrownBy(() -> features.graph(protease.selectChains(0)))
        .hasMessageContaining("no file from Rosetta");
  }

  @Test
  void esmGivesFourStatisticsAndIsTiedToItsWeights() throws IOException {
    try (Esm esm = Esm.load(Engine.java(1), EsmTest.TINY)) {
      float[] values = nodes(using("esm", Esm.class, esm), protease);
      float[] row = Arrays.copyOf(esm.embed(protease.sequence(0)).floats(), 12);
      assertThat(Arrays.copyOfRange(values, 4, 16)).isEqualTo(row);
      Arrays.sort(row);
      float mean = 0;
      float square = 0;
      for (float value : row) {
        mean += value / 12;
        square += value * value / 12;
      }
      float variance = square - mean * mean;
      assertThat(Arrays.copyOf(values, 4))
          .containsExactly(
              new float[] {mean, (row[5] + row[6]) / 2, (float) Math.sqrt(variance), variance},
              within(1e-5f));
      Map<String, Array> other = Map.of("esm.checkpoint", Array.of(new int[] {320, 7}));
      Features saved = features("esm").withTables(new ModelFile("model", Map.of(), other), "");
      assertThat(saved.nodeColumns()).hasSize(324);
      assertThatThrownBy(() -> saved.using(Resources.NONE.with(Esm.class, esm)))
          .hasMessageContaining("other ESM weights");
    }
  }
}
