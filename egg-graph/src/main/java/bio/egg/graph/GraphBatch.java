package bio.egg.graph;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Graphs on a tape, joined into one with no edges between them. It is what graph layers take and
 * give.
 */
public final class GraphBatch {
  private final Value nodes;
  private final Value edges;
  private final Value strengths;
  private final Supplier<Index> source;
  private final Index target;
  private final Index graphOfNode;
  private final Supplier<Index> graphOfEdge;

  private GraphBatch(
      Value nodes,
      Value edges,
      Value strengths,
      Supplier<Index> source,
      Index target,
      Index graphOfNode,
      Supplier<Index> graphOfEdge) {
    this.nodes = nodes;
    this.edges = edges;
    this.strengths = strengths;
    this.source = source;
    this.target = target;
    this.graphOfNode = graphOfNode;
    this.graphOfEdge = graphOfEdge;
  }

  /** An index that is made if a layer asks for it. After the last pooling, none does. */
  private static final class LazyIndex implements Supplier<Index> {
    private final Supplier<Index> maker;
    private @Nullable Index index;

    LazyIndex(Supplier<Index> maker) {
      this.maker = maker;
    }

    @Override
    public Index get() {
      if (index == null) {
        index = maker.get();
      }
      return index;
    }
  }

  /** Puts one or more graphs of the same widths on the tape. */
  public static GraphBatch of(Tape tape, List<Graph> graphs) {
    int nodeCount = graphs.stream().mapToInt(Graph::nodeCount).sum();
    int edgeCount = graphs.stream().mapToInt(Graph::edgeCount).sum();
    int[] source = new int[edgeCount];
    int[] target = new int[edgeCount];
    int[] graphOfNode = new int[nodeCount];
    int[] graphOfEdge = new int[edgeCount];
    int firstNode = 0;
    int firstEdge = 0;
    for (int g = 0; g < graphs.size(); g++) {
      Graph graph = graphs.get(g);
      for (int edge = 0; edge < graph.edgeCount(); edge++) {
        source[firstEdge + edge] = firstNode + graph.source[edge];
        target[firstEdge + edge] = firstNode + graph.target[edge];
      }
      Arrays.fill(graphOfNode, firstNode, firstNode + graph.nodeCount(), g);
      Arrays.fill(graphOfEdge, firstEdge, firstEdge + graph.edgeCount(), g);
      firstNode += graph.nodeCount();
      firstEdge += graph.edgeCount();
    }
    Index sources = tape.index(source, nodeCount);
    Index owners = tape.index(graphOfEdge, graphs.size());
    return new GraphBatch(
        tape.constant(
            graphs.stream().map(graph -> graph.nodes).toList(),
            nodeCount,
            graphs.get(0).nodeWidth()),
        tape.constant(
            graphs.stream().map(graph -> graph.edges).toList(),
            edgeCount,
            graphs.get(0).edgeWidth()),
        tape.constant(
            graphs.stream().map(graph -> graph.strengths).toList(), edgeCount, Graph.CHANNELS),
        () -> sources,
        tape.index(target, nodeCount),
        tape.index(graphOfNode, graphs.size()),
        () -> owners);
  }

  /** Returns the same batch on another tape, for use while its own tape stays open. */
  public GraphBatch on(Tape other) {
    return new GraphBatch(
        other.constant(nodes.tensor()),
        other.constant(edges.tensor()),
        other.constant(strengths.tensor()),
        source,
        target,
        graphOfNode,
        graphOfEdge);
  }

  /** Returns a row for each node. */
  public Value nodes() {
    return nodes;
  }

  /** Returns a row for each edge. */
  public Value edges() {
    return edges;
  }

  /** Returns each edge's strengths, as in {@link Graph}. */
  public Value strengths() {
    return strengths;
  }

  /** Returns the node that each edge leaves. */
  public Index source() {
    return source.get();
  }

  /** Returns the node that each edge reaches. */
  public Index target() {
    return target;
  }

  /** Returns each node's graph, in rising order. */
  public Index graphOfNode() {
    return graphOfNode;
  }

  /** Returns each edge's graph, in rising order. */
  public Index graphOfEdge() {
    return graphOfEdge.get();
  }

  /** Returns the tape. */
  public Tape tape() {
    return nodes.tape();
  }

  /** Returns the number of graphs. */
  public int size() {
    return graphOfNode.segments();
  }

  /** Returns the same graphs with other features. */
  public GraphBatch with(Value newNodes, Value newEdges) {
    return new GraphBatch(newNodes, newEdges, strengths, source, target, graphOfNode, graphOfEdge);
  }

  /** Returns the part on these nodes, given in rising order, with the edges among them. */
  public GraphBatch subgraph(Index kept) {
    int[] number = new int[nodes.rows()];
    Arrays.fill(number, -1);
    for (int i = 0; i < kept.size(); i++) {
      number[kept.entries()[i]] = i;
    }
    int[] sources = source().entries();
    int[] targets = target.entries();
    int[] keptEdges = edgesAmong(number, sources, targets);
    Tape tape = tape();
    Index picked =
        keptEdges.length == sources.length ? null : tape.index(keptEdges, sources.length);
    return new GraphBatch(
        Ops.gather(nodes, kept),
        new Rows(edges, picked).toValue(),
        new Rows(strengths, picked).toValue(),
        new LazyIndex(() -> tape.index(atEnds(number, sources, keptEdges), kept.size())),
        tape.index(atEnds(number, targets, keptEdges), kept.size()),
        ownersOf(kept),
        new LazyIndex(() -> tape.index(atEnds(graphOfNode.entries(), targets, keptEdges), size())));
  }

  /**
   * As {@link #subgraph}, but each node has one edge, from itself, which is the mean of those that
   * would have reached it. Attention pooling needs no more, and no edge is looked at on the host.
   */
  GraphBatch subgraphOfMeans(Index kept) {
    Tape tape = tape();
    float[] stays = new float[nodes.rows()];
    for (int node : kept.entries()) {
      stays[node] = 1;
    }
    Value counts = Ops.gather(tape.column(stays), source());
    Value means =
        Ops.edgeSum(counts, Rows.of(edges), target)
            .dividedBy(Ops.segmentSum(counts, target).atLeast(1));
    Index self = tape.index(IntStream.range(0, kept.size()).toArray(), kept.size());
    Index owners = ownersOf(kept);
    return new GraphBatch(
        Ops.gather(nodes, kept),
        Ops.gather(means, kept),
        tape.constant(new float[Graph.CHANNELS * kept.size()], kept.size(), Graph.CHANNELS),
        () -> self,
        self,
        owners,
        () -> owners);
  }

  private Index ownersOf(Index kept) {
    return tape()
        .index(
            Arrays.stream(kept.entries()).map(node -> graphOfNode.entries()[node]).toArray(),
            size());
  }

  private static int[] edgesAmong(int[] number, int[] sources, int[] targets) {
    int[] kept = new int[sources.length];
    int count = 0;
    for (int edge = 0; edge < sources.length; edge++) {
      // With no branch, since whether an edge stays is as good as random.
      kept[count] = edge;
      count += ~(number[sources[edge]] | number[targets[edge]]) >>> 31;
    }
    return Arrays.copyOf(kept, count);
  }

  private static int[] atEnds(int[] ofNode, int[] ends, int[] edges) {
    int[] found = new int[edges.length];
    for (int i = 0; i < edges.length; i++) {
      found[i] = ofNode[ends[edges[i]]];
    }
    return found;
  }
}
