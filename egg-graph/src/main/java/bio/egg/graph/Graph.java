package bio.egg.graph;

import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An immutable directed graph with a row of features for each node and edge. Messages flow from an
 * edge's source to its target.
 *
 * <p>An edge may also have {@link #CHANNELS} strengths, from 0 to 1, which say how much it counts
 * within a part and between parts. They let an edge fade out near a cutoff instead of vanishing.
 */
public final class Graph {
  /** The number of strengths that an edge has. */
  public static final int CHANNELS = 2;

  /** The channel of edges within a part, such as a chain. */
  public static final int WITHIN = 0;

  /** The channel of edges between parts. */
  public static final int BETWEEN = 1;

  final float[] nodes;
  final float[] edges;
  final int[] source;
  final int[] target;
  final float[] strengths;
  private final int nodeCount;
  private final int nodeWidth;
  private final int edgeWidth;

  private Graph(
      int nodeCount,
      int nodeWidth,
      int edgeWidth,
      float[] nodes,
      float[] edges,
      int[] source,
      int[] target,
      float[] strengths) {
    if (source.length != target.length
        || edges.length != source.length * edgeWidth
        || strengths.length != CHANNELS * source.length) {
      throw new IllegalArgumentException(
          "the edges' features, sources, targets and strengths differ in number");
    }
    this.nodeCount = nodeCount;
    this.nodeWidth = nodeWidth;
    this.edgeWidth = edgeWidth;
    this.nodes = nodes;
    this.edges = edges;
    this.source = source;
    this.target = target;
    this.strengths = strengths;
  }

  /** Makes a graph whose edges all lie within one part, from two matrices of features. */
  public static Graph of(Array nodes, Array edges, int[] source, int[] target) {
    float[] strengths = new float[CHANNELS * source.length];
    for (int edge = 0; edge < source.length; edge++) {
      strengths[CHANNELS * edge + WITHIN] = 1;
    }
    return of(nodes, edges, source, target, strengths);
  }

  /** Makes a graph with {@link #CHANNELS} strengths for each edge. */
  public static Graph of(Array nodes, Array edges, int[] source, int[] target, float[] strengths) {
    int count = nodes.shape().get(0);
    for (int[] ends : List.of(source, target)) {
      for (int node : ends) {
        Objects.checkIndex(node, count);
      }
    }
    return new Graph(
        count,
        nodes.columns(),
        edges.columns(),
        nodes.floats(),
        edges.floats(),
        source.clone(),
        target.clone(),
        strengths.clone());
  }

  /** Reads what {@link #toArrays} gave. */
  public static Graph of(ModelFile file) {
    return of(
        file.array("nodes"),
        file.array("edges"),
        file.array("source").ints(),
        file.array("target").ints(),
        file.array("strengths").floats());
  }

  /** Returns {@code nodes}, {@code edges}, {@code source}, {@code target} and {@code strengths}. */
  public Map<String, Array> toArrays() {
    return Map.of(
        "nodes",
        Array.of(nodes, nodeCount, nodeWidth),
        "edges",
        Array.of(edges, edgeCount(), edgeWidth),
        "source",
        Array.of(source),
        "target",
        Array.of(target),
        "strengths",
        Array.of(strengths, edgeCount(), CHANNELS));
  }

  Graph withFeatures(float[] newNodes, float[] newEdges) {
    return new Graph(
        nodeCount, nodeWidth, edgeWidth, newNodes, newEdges, source, target, strengths);
  }

  /** Returns some neighbouring features of all nodes, as a matrix. */
  public Array nodeColumns(int from, int count) {
    return columns(nodes, nodeCount, nodeWidth, from, count);
  }

  /** Returns some neighbouring features of all edges, as a matrix. */
  public Array edgeColumns(int from, int count) {
    return columns(edges, edgeCount(), edgeWidth, from, count);
  }

  private static Array columns(float[] matrix, int rows, int width, int from, int count) {
    Objects.checkFromIndexSize(from, count, width);
    float[] part = new float[rows * count];
    for (int row = 0; row < rows; row++) {
      System.arraycopy(matrix, row * width + from, part, row * count, count);
    }
    return Array.of(part, rows, count);
  }

  /** Returns the same nodes and edges, whose features are these matrices side by side. */
  public Graph withColumns(List<Array> ofNodes, List<Array> ofEdges) {
    return new Graph(
        nodeCount,
        width(ofNodes),
        width(ofEdges),
        sideBySide(ofNodes, nodeCount),
        sideBySide(ofEdges, edgeCount()),
        source,
        target,
        strengths);
  }

  private static int width(List<Array> matrices) {
    return matrices.stream().mapToInt(Array::columns).sum();
  }

  private static float[] sideBySide(List<Array> matrices, int rows) {
    int width = width(matrices);
    float[] all = new float[rows * width];
    int from = 0;
    for (Array matrix : matrices) {
      float[] part = matrix.floats();
      int count = matrix.columns();
      for (int row = 0; count > 0 && row < rows; row++) {
        System.arraycopy(part, row * count, all, row * width + from, count);
      }
      from += count;
    }
    return all;
  }

  /** Returns the number of nodes. */
  public int nodeCount() {
    return nodeCount;
  }

  /** Returns the number of edges. */
  public int edgeCount() {
    return source.length;
  }

  /** Returns the number of features of a node. */
  public int nodeWidth() {
    return nodeWidth;
  }

  /** Returns the number of features of an edge. */
  public int edgeWidth() {
    return edgeWidth;
  }

  /** Returns one feature of a node. */
  public float node(int node, int column) {
    return nodes[node * nodeWidth + Objects.checkIndex(column, nodeWidth)];
  }

  /** Returns one feature of an edge. */
  public float edge(int edge, int column) {
    return edges[edge * edgeWidth + Objects.checkIndex(column, edgeWidth)];
  }

  /** Returns the node that an edge leaves. */
  public int source(int edge) {
    return source[edge];
  }

  /** Returns the node that an edge reaches. */
  public int target(int edge) {
    return target[edge];
  }

  /** Returns an edge's strength in {@link #WITHIN} or {@link #BETWEEN}. */
  public float strength(int edge, int channel) {
    return strengths[CHANNELS * edge + Objects.checkIndex(channel, CHANNELS)];
  }
}
