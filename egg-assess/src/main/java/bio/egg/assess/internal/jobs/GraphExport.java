package bio.egg.assess.internal.jobs;

import bio.egg.assess.Model;
import bio.egg.assess.table.Row;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Graph;
import bio.egg.graph.feature.FeatureBlock;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects graphs into one safetensors batch, or lists their features as rows of a table. */
public final class GraphExport {
  /** The most features in one file, which keeps each array under 2 GB. */
  public static final long MAX_VALUES = 500_000_000;

  private final Features features;
  private final List<String> names = new ArrayList<>();
  private final List<Graph> graphs = new ArrayList<>();
  private int nodeCount;
  private int edgeCount;

  /** Starts an empty batch of graphs that have these features. */
  public GraphExport(Features features) {
    this.features = features;
  }

  /** Returns features in which each block that needs fitting is taken from a model. */
  public static Features fittedAs(Model model, Features features) {
    return new Features(
        features.schema().edges(),
        features.blocks().stream()
            .map(block -> block.needsFitting() ? fitted(model, block.name()) : block)
            .toList());
  }

  private static FeatureBlock fitted(Model model, String name) {
    return model.members().stream()
        .flatMap(member -> member.features().blocks().stream())
        .filter(block -> block.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the model was trained without the block '"
                        + name
                        + "'; name one that has it with --model"));
  }

  /** Adds a graph to the batch. */
  public void add(String name, Graph graph) {
    nodeCount += graph.nodeCount();
    edgeCount += graph.edgeCount();
    if ((long) nodeCount * graph.nodeWidth() + edgeCount * (graph.edgeWidth() + 2L) > MAX_VALUES) {
      throw new IllegalArgumentException(
          "the graphs up to " + name + " are over 2 GB; export fewer models to each file");
    }
    names.add(name);
    graphs.add(graph);
  }

  /** Whether no graph has been added. */
  public boolean isEmpty() {
    return graphs.isEmpty();
  }

  /**
   * Writes {@code nodes}, {@code edges}, {@code source}, {@code target} and {@code node_offsets}.
   * Nodes are numbered across the batch. The metadata names the models and the columns.
   */
  public void write(Path file) throws IOException {
    int[] offsets = new int[graphs.size() + 1];
    int[] source = new int[edgeCount];
    int[] target = new int[edgeCount];
    for (int g = 0, at = 0; g < graphs.size(); g++) {
      Graph graph = graphs.get(g);
      offsets[g + 1] = offsets[g] + graph.nodeCount();
      for (int edge = 0; edge < graph.edgeCount(); edge++, at++) {
        source[at] = offsets[g] + graph.source(edge);
        target[at] = offsets[g] + graph.target(edge);
      }
    }
    Safetensors.write(
        file,
        Map.of(
            "version", "1",
            "models", Json.write(names),
            "node_columns", Json.write(features.nodeColumns()),
            "edge_columns", Json.write(features.edgeColumns())),
        Map.of(
            "nodes", stack("nodes", nodeCount, features.nodeColumns().size()),
            "edges", stack("edges", edgeCount, features.edgeColumns().size()),
            "source", Array.of(source),
            "target", Array.of(target),
            "node_offsets", Array.of(offsets)));
  }

  private Array stack(String part, int rows, int columns) {
    FloatBuffer values = FloatBuffer.allocate(rows * columns);
    graphs.forEach(
        graph -> values.put(Objects.requireNonNull(graph.toArrays().get(part)).floats()));
    return Array.of(values.array(), rows, columns);
  }

  /** The columns of {@link #residueRows}, with {@code model} and {@code status}. */
  public List<String> residueColumns() {
    return columns(List.of("model", "residue", "amino_acid", "status"), features.nodeColumns());
  }

  /** The columns of {@link #edgeRows}, with {@code model} and {@code status}. */
  public List<String> edgeColumns() {
    return columns(List.of("model", "source", "target", "status"), features.edgeColumns());
  }

  private static List<String> columns(List<String> first, List<String> rest) {
    return Stream.concat(first.stream(), rest.stream()).toList();
  }

  /** A row for each residue of a structure. */
  public List<Row> residueRows(Structure structure) {
    Graph graph = features.graph(structure);
    return IntStream.range(0, graph.nodeCount())
        .mapToObj(
            node ->
                row(features.nodeColumns(), column -> graph.node(node, column))
                    .put("residue", structure.residueId(node).toString())
                    .put("amino_acid", structure.aminoAcid(node).code()))
        .toList();
  }

  /** A row for each edge of a structure's graph. */
  public List<Row> edgeRows(Structure structure) {
    Graph graph = features.graph(structure);
    return IntStream.range(0, graph.edgeCount())
        .mapToObj(
            edge ->
                row(features.edgeColumns(), column -> graph.edge(edge, column))
                    .put("source", structure.residueId(graph.source(edge)).toString())
                    .put("target", structure.residueId(graph.target(edge)).toString()))
        .toList();
  }

  private static Row row(List<String> columns, IntFunction<Float> value) {
    Row row = new Row();
    for (int column = 0; column < columns.size(); column++) {
      row.put(columns.get(column), value.apply(column));
    }
    return row;
  }
}
