package bio.egg.graph.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.graph.Graph;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CoordinateBlocksTest {
  private static final List<String> BLOCKS =
      List.of(
          "amino-acid",
          "position",
          "orientation",
          "torsion",
          "frame",
          "burial",
          "contacts",
          "pair-potential",
          "assembly",
          "rotamer",
          "direction",
          "area",
          "patch");

  private static Structure protease;
  private static Features features;

  @BeforeAll
  static void fit() throws IOException {
    Path examples = Path.of(System.getProperty("egg.root"), "examples");
    protease = Structures.read(examples.resolve("1hpv.pdb.gz"));
    features =
        Features.of(new Features.Schema(EdgeRule.PAPER, BLOCKS))
            .fit(List.of(Structures.read(examples.resolve("1tii.pdb.gz"))));
  }

  private static float node(Graph graph, int residue, String column) {
    return graph.node(residue, features.nodeColumns().indexOf(column));
  }

  private static double sum(Graph graph, String column) {
    return IntStream.range(0, graph.nodeCount())
        .mapToDouble(residue -> node(graph, residue, column))
        .sum();
  }

  @Test
  void thePapersEdgesAreAllPairsWithin8Angstroms() {
    ResidueGraph graph = new ResidueGraph(protease, EdgeRule.PAPER);
    for (int i = 0; i < protease.residueCount(); i++) {
      for (int j = 0; j < protease.residueCount(); j++) {
        assertThat(graph.edge(i, j) >= 0)
            .isEqualTo(
                i != j
                    && protease.distanceSquared(
                            protease.representative(i), protease.representative(j))
                        <= 64);
      }
    }
  }

  @Test
  void anglesMatchAnIndependentProgram() {
    // From gemmi, in degrees, for residues A 25 and A 85 of 1HPV.
    Graph graph = features.graph(protease);
    int edge = new ResidueGraph(protease, EdgeRule.PAPER).edge(24, 84);
    ToDoubleFunction<String> ofEdge =
        name -> graph.edge(edge, features.edgeColumns().indexOf("orientation." + name));
    ToDoubleFunction<String> edgeAngle =
        name ->
            Math.toDegrees(
                Math.atan2(
                    ofEdge.applyAsDouble("sin_" + name), ofEdge.applyAsDouble("cos_" + name)));
    ToDoubleFunction<String> nodeAngle =
        name ->
            Math.toDegrees(
                Math.atan2(
                    node(graph, 24, "torsion.sin_" + name),
                    node(graph, 24, "torsion.cos_" + name)));
    assertThat(nodeAngle.applyAsDouble("phi")).isCloseTo(-118.022, within(0.01));
    assertThat(nodeAngle.applyAsDouble("psi")).isCloseTo(104.394, within(0.01));
    assertThat(ofEdge.applyAsDouble("distance")).isCloseTo(6.130, within(0.001));
    // These take the ideal CA-CB bond where gemmi has the real one.
    assertThat(edgeAngle.applyAsDouble("omega")).isCloseTo(151.983, within(5.0));
    assertThat(edgeAngle.applyAsDouble("theta")).isCloseTo(24.845, within(5.0));
    assertThat(edgeAngle.applyAsDouble("phi")).isCloseTo(82.222, within(5.0));
  }

  @Test
  void contactsTellBondsFromClashes() {
    Graph dimer = features.graph(protease);
    assertThat(sum(dimer, "contacts.backbone_bond_other")).isGreaterThan(8);
    assertThat(sum(dimer, "contacts.overlap_other")).isLessThan(0.1);
    assertThat(sum(features.fit(List.of(protease)).graph(protease), "pair-potential.partner_other"))
        .isNegative();
    float[] shifted = protease.coordinates();
    for (int atom = protease.chainAtomStart(1); atom < protease.atomCount(); atom++) {
      shifted[3 * atom] += 3;
    }
    assertThat(sum(features.graph(protease.withCoordinates(shifted)), "contacts.overlap_other"))
        .isGreaterThan(10);
    assertThat(sum(features.graph(protease.selectChains(0)), "contacts.loose_other")).isZero();
  }

  @Test
  void potentialsFittedOnAnotherProteinPreferTheNativeToAShakenCopy() {
    SplittableRandom random = new SplittableRandom(1);
    float[] xyz = protease.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      // More noise would break peptide bonds, and so leave phi and psi undefined.
      xyz[i] += (float) (0.2 * random.nextGaussian());
    }
    Graph clean = features.graph(protease);
    Graph shaken = features.graph(protease.withCoordinates(xyz));
    for (String column :
        List.of(
            "direction.who_own",
            "direction.where_own",
            "direction.where_other",
            "rotamer.phi_psi",
            "rotamer.chi1_chi2")) {
      assertThat(sum(clean, column)).as(column).isLessThan(sum(shaken, column));
    }
  }

  @Test
  void aPatchIsTheSameWithAndWithoutThePartner() {
    Graph dimer = features.graph(protease);
    Graph alone = features.graph(protease.selectChains(0));
    for (int residue = 0; residue < alone.nodeCount(); residue++) {
      assertThat(node(dimer, residue, "patch.patch"))
          .isCloseTo(node(alone, residue, "patch.patch"), within(1e-4f));
    }
    assertThat(node(alone, 0, "patch.covered_share")).isLessThan(0.01f);
    assertThat(node(dimer, 0, "patch.covered_share")).isBetween(0.15f, 0.5f);
    assertThat(sum(alone, "area.all")).isZero();
  }

  @Test
  void threadsChangeNoBitOfALargeGraph() {
    StructureBuilder builder = Structure.builder();
    for (int copy = 0; copy < 12; copy++) {
      float[] xyz = protease.coordinates();
      for (int i = 0; i < xyz.length; i += 3) {
        xyz[i] += 35 * copy;
      }
      builder.chain("A" + copy).copyResidues(protease.withCoordinates(xyz), 0, 99);
      builder.chain("B" + copy).copyResidues(protease.withCoordinates(xyz), 99, 198);
    }
    Structure row = builder.build();
    Graph graph = features.graph(Prediction.of(row), Engine.java(3));
    assertThat(graph.toArrays()).isEqualTo(features.graph(row).toArrays());
    // The copies' own contacts are those of one, though the search is cut into parts.
    assertThat(sum(graph, "contacts.loose_own"))
        .isCloseTo(12 * sum(features.graph(protease), "contacts.loose_own"), within(0.1));
  }

  @Test
  void missingAtomsGiveFiniteValuesAndNoAngles() {
    SplittableRandom random = new SplittableRandom(1);
    StructureBuilder builder = Structure.builder();
    for (int residue = 0; residue < protease.residueCount(); residue++) {
      builder
          .chain(protease.chainName(protease.chainOf(residue)))
          .residue(protease.aminoAcid(residue), residue);
      for (int atom = protease.atomStart(residue); atom < protease.atomEnd(residue); atom++) {
        if (residue == 0 ? atom == protease.ca(0) : random.nextInt(3) > 0) {
          builder.atom(protease.slot(atom), protease.x(atom), protease.y(atom), protease.z(atom));
        }
      }
    }
    Graph graph = features.graph(builder.build());
    assertThat(List.of(node(graph, 0, "torsion.sin_psi"), node(graph, 0, "torsion.cos_psi")))
        .containsOnly(0f);
    assertThat(graph.toArrays().get("edges").floats()).isNotEmpty().doesNotContain(Float.NaN);
  }

  @Test
  void tablesSurviveAModelFile() {
    Features restored =
        Features.of(features.schema())
            .withTables(new ModelFile("test", Map.of(), features.tables()), "");
    assertThat(restored.graph(protease).toArrays()).isEqualTo(features.graph(protease).toArrays());
    assertThat(restored.fingerprint())
        .isEqualTo(features.fingerprint())
        .isNotEqualTo(Features.of(features.schema()).fingerprint());
    assertThatThrownBy(() -> Features.of(features.schema()).graph(protease))
        .hasMessageContaining("not been fitted");
  }

  @Test
  void aUsersBlockIsCheckedByName() {
    FeatureBlock broken =
        new FeatureBlock() {
          @Override
          public String name() {
            return "mine";
          }

          @Override
          public List<String> nodeColumns() {
            return List.of("x");
          }

          @Override
          public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
            nodes.set(5, 0, Double.NaN);
          }
        };
    assertThatThrownBy(() -> new Features(EdgeRule.PAPER, List.of(broken)).graph(protease))
        .hasMessageContaining("mine gave a value that is not finite");
    assertThatThrownBy(() -> Blocks.named("mine"))
        .hasMessageContainingAll("no feature block named 'mine'", "burial");
  }
}
