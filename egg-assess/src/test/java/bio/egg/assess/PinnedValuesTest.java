package bio.egg.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.graph.Graph;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A stored ensemble's estimates, and every feature that it reads. These values never change. */
class PinnedValuesTest {
  private static Path resource(String name) throws URISyntaxException {
    return Path.of(PinnedValuesTest.class.getResource(name).toURI());
  }

  /** A mean under uneven weights, so that values in the wrong rows show too. */
  private static double digest(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count)
        .mapToDouble(i -> (1 + Math.sin(i)) * value.applyAsDouble(i))
        .average()
        .orElseThrow();
  }

  static Map<String, Double> values(Model model) {
    Map<String, Double> values = new LinkedHashMap<>();
    Egg egg = Egg.of(model, Engine.java(1));
    for (String name :
        List.of(
            "1hpv-displaced.cif.gz",
            "1hpv-near.cif.gz",
            "1hpv-wrong.cif.gz",
            "1hpv.pdb.gz",
            "1tii-wrong.cif.gz",
            "1tii.pdb.gz")) {
      Assessment found = egg.assess(Fixtures.read(name));
      List<ResidueEstimate> residues = found.residues();
      List<InterfaceEstimate> pairs = found.interfaces();
      values.put(name + " tm", found.tmScore().value());
      values.put(name + " tm_low", found.tmScore().interval(0.9).low());
      values.put(name + " qs", found.qsBest().value());
      values.put(name + " qs_high", found.qsBest().interval(0.9).high());
      values.put(name + " accuracy", digest(pairs.size(), i -> pairs.get(i).accuracy()));
      values.put(name + " lddt", digest(residues.size(), i -> residues.get(i).lddt()));
      values.put(
          name + " interface",
          digest(residues.size(), i -> residues.get(i).interfaceProbability().orElse(0)));
    }
    Features features = model.members().get(0).features();
    Structure structure = Fixtures.read("1tii-wrong.cif.gz");
    Graph graph = features.graph(structure);
    List<String> nodes = features.nodeColumns();
    List<String> edges = features.edgeColumns();
    for (String column : nodes) {
      int at = nodes.indexOf(column);
      values.put("node " + column, digest(graph.nodeCount(), node -> graph.node(node, at)));
    }
    for (String column : edges) {
      int at = edges.indexOf(column);
      values.put("edge " + column, digest(graph.edgeCount(), edge -> graph.edge(edge, at)));
    }
    return values;
  }

  @Test
  void nothingHasMoved() throws IOException, URISyntaxException {
    Map<String, Double> found = values(Model.read(resource("ensemble-1.safetensors")));
    List<Table.Line> pinned = Table.read(resource("ensemble-1.tsv"), "name", "value").lines();
    assertThat(pinned).hasSameSizeAs(found.keySet());
    for (Table.Line line : pinned) {
      assertThat(found.get(line.text("name")))
          .as(line.text("name"))
          .isCloseTo(line.number("value"), within(2e-5));
    }
  }
}
