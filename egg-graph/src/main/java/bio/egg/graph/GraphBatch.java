package bio.egg.graph;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.Arrays;
import java.util.List;

/**
 * Graphs on a tape, joined into one with no edges between them. It is what graph layers take and
 * give.
 *
 * @param nodes a row for each node
 * @param edges a row for each edge
 * @param strengths a row for each edge, as in {@link Graph}
 * @param source the node that each edge leaves
 * @param target the node that each edge reaches
 * @param graphOfNode each node's graph, in rising order
 * @param graphOfEdge each edge's graph, in rising order
 */
public record GraphBatch(
    Value nodes,
    Value edges,
    Value strengths,
    Index source,
    Index target,
    Index graphOfNode,
    Index graphOfEdge) {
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
        tape.index(source, nodeCount),
        tape.index(target, nodeCount),
        tape.index(graphOfNode, graphs.size()),
        tape.index(graphOfEdge, graphs.size()));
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
    int[] sources = source.entries();
    int[] targets = target.entries();
    int[] keptEdges = new int[sources.length];
    int count = 0;
    for (int edge = 0; edge < sources.length; edge++) {
      // With no branch, since whether an edge stays is as good as random.
      keptEdges[count] = edge;
      count += ~(number[sources[edge]] | number[targets[edge]]) >>> 31;
    }
    keptEdges = Arrays.copyOf(keptEdges, count);
    Tape tape = tape();
    Index picked = count == sources.length ? null : tape.index(keptEdges, sources.length);
    return new GraphBatch(
        Ops.gather(nodes, kept),
        new Rows(edges, picked).toValue(),
        new Rows(strengths, picked).toValue(),
        tape.index(pick(number, pick(sources, keptEdges)), kept.size()),
        tape.index(pick(number, pick(targets, keptEdges)), kept.size()),
        tape.index(pick(graphOfNode.entries(), kept.entries()), size()),
        tape.index(pick(graphOfEdge.entries(), keptEdges), size()));
  }

  private static int[] pick(int[] values, int[] places) {
    int[] picked = new int[places.length];
    for (int i = 0; i < places.length; i++) {
      picked[i] = values[places[i]];
    }
    return picked;
  }
}
