package bio.egg.graph.feature;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.graph.Graph;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** How a structure becomes a graph: a rule for the edges, and blocks of features. Immutable. */
public final class Features {
  private final EdgeRule rule;
  private final List<FeatureBlock> blocks;
  private final List<String> nodeColumns;
  private final List<String> edgeColumns;

  /** What a model file records of them, beside the blocks' tables. */
  public record Schema(EdgeRule edges, List<String> blocks) {
    /** Copies the names. */
    public Schema {
      blocks = List.copyOf(blocks);
    }
  }

  /** Makes features of these blocks, in this order. */
  public Features(EdgeRule rule, List<? extends FeatureBlock> blocks) {
    this.rule = rule;
    this.blocks = List.copyOf(blocks);
    if (blocks.stream().map(FeatureBlock::name).distinct().count() < blocks.size()) {
      throw new IllegalArgumentException("a block is named twice in " + schema().blocks());
    }
    nodeColumns = columns(FeatureBlock::nodeColumns);
    edgeColumns = columns(FeatureBlock::edgeColumns);
  }

  /** Finds blocks, or sets of them, by name; see {@link Blocks}. */
  public static Features of(Schema schema) {
    return new Features(
        schema.edges(),
        schema.blocks().stream().flatMap(name -> Blocks.named(name).stream()).toList());
  }

  private List<String> columns(Function<FeatureBlock, List<String>> of) {
    return blocks.stream()
        .flatMap(block -> of.apply(block).stream().map(column -> block.name() + "." + column))
        .toList();
  }

  private Features map(UnaryOperator<FeatureBlock> change) {
    return new Features(rule, blocks.stream().map(change).toList());
  }

  /** Returns the blocks, in order. */
  public List<FeatureBlock> blocks() {
    return blocks;
  }

  /** Returns the rule and the blocks' names. */
  public Schema schema() {
    return new Schema(rule, blocks.stream().map(FeatureBlock::name).toList());
  }

  /** Returns the names of a residue's features, as {@code block.column}. */
  public List<String> nodeColumns() {
    return nodeColumns;
  }

  /** Returns the names of an edge's features. */
  public List<String> edgeColumns() {
    return edgeColumns;
  }

  /**
   * Returns these with statistics from experimental structures, which may be read more than once.
   */
  public Features fit(Iterable<Structure> natives) {
    return map(block -> block.fit(natives));
  }

  /** Returns these with inputs from outside the structure. */
  public Features using(Resources resources) {
    return map(block -> block.using(resources));
  }

  /** Returns all fitted tables, named {@code block.table}. */
  public Map<String, Array> tables() {
    Map<String, Array> tables = new TreeMap<>();
    blocks.forEach(
        block ->
            block.tables().forEach((name, table) -> tables.put(block.name() + "." + name, table)));
    return tables;
  }

  /** Returns these with the tables that {@link #tables} gave, stored under {@code prefix}. */
  public Features withTables(ModelFile file, String prefix) {
    return map(block -> block.withTables(file.arraysUnder(prefix + block.name() + ".")));
  }

  /** Returns text that differs between features that could give different graphs. */
  public String fingerprint() {
    String resources =
        blocks.stream().map(FeatureBlock::fingerprint).collect(Collectors.joining("\n"));
    return new ModelFile(
            "features",
            Map.of("columns", rule + " " + nodeColumns + edgeColumns, "resources", resources),
            tables())
        .checksum();
  }

  /** Returns a structure's graph, with a node for each residue in order. */
  public Graph graph(Structure structure) {
    return graph(Prediction.of(structure), Pairs.ONE_THREAD);
  }

  /** Returns a prediction's graph, made on an engine's threads. */
  public Graph graph(Prediction prediction, Engine engine) {
    ResidueGraph graph = new ResidueGraph(prediction, rule, engine);
    int residues = prediction.structure().residueCount();
    float[] nodes = new float[Tensor.size(residues, nodeColumns.size())];
    float[] edges = new float[Tensor.size(graph.edgeCount(), edgeColumns.size())];
    List<Runnable> tasks = new ArrayList<>();
    int nodeColumn = 0;
    int edgeColumn = 0;
    for (FeatureBlock block : blocks) {
      int nodeWidth = block.nodeColumns().size();
      int edgeWidth = block.edgeColumns().size();
      Columns ofNodes = new Columns(nodes, nodeColumns.size(), nodeColumn, nodeWidth);
      Columns ofEdges = new Columns(edges, edgeColumns.size(), edgeColumn, edgeWidth);
      tasks.add(() -> compute(block, graph, ofNodes, ofEdges));
      nodeColumn += nodeWidth;
      edgeColumn += edgeWidth;
    }
    engine.runAll(tasks.size(), task -> tasks.get(task).run());
    return graph.toGraph(
        Array.of(nodes, residues, nodeColumns.size()),
        Array.of(edges, graph.edgeCount(), edgeColumns.size()));
  }

  private static void compute(
      FeatureBlock block, ResidueGraph graph, Columns nodes, Columns edges) {
    block.compute(graph, nodes, edges);
    if (!nodes.areFinite() || !edges.areFinite()) {
      throw new IllegalStateException(
          "the block " + block.name() + " gave a value that is not finite");
    }
  }
}
