package bio.egg.graph.feature;

import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Graph;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A structure with its edges, as {@link FeatureBlock}s see it. Nodes are the residues in order, and
 * edges are sorted by target and then by source. Several blocks may read it at once.
 */
public final class ResidueGraph {
  private final Prediction prediction;
  private final Structure structure;
  private final Engine engine;
  private final Map<Class<?>, AtomicReference<@Nullable Object>> shared = new ConcurrentHashMap<>();
  private final Pairs residuePairs;
  private final int[] firstEdge;
  private final int[] source;
  private final int[] target;
  private final float[] strengths;

  /** Finds the edges. */
  public ResidueGraph(Structure structure, EdgeRule rule) {
    this(Prediction.of(structure), rule, Pairs.ONE_THREAD);
  }

  ResidueGraph(Prediction prediction, EdgeRule rule, Engine engine) {
    this.prediction = prediction;
    structure = prediction.structure();
    this.engine = engine;
    residuePairs = Pairs.ofResidues(structure);
    List<Link> links = rule == EdgeRule.PAPER ? paperLinks() : interfaceLinks();
    firstEdge = new int[structure.residueCount() + 1];
    for (Link link : links) {
      firstEdge[link.first + 1]++;
      firstEdge[link.second + 1]++;
    }
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      firstEdge[residue + 1] += firstEdge[residue];
    }
    long[] edges = new long[2 * links.size()];
    int[] next = firstEdge.clone();
    for (Link link : links) {
      int strength = Float.floatToRawIntBits(link.strength);
      edges[next[link.first]++] = (long) link.second << 32 | strength;
      edges[next[link.second]++] = (long) link.first << 32 | strength;
    }
    source = new int[edges.length];
    target = new int[edges.length];
    strengths = new float[Graph.CHANNELS * edges.length];
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      Arrays.sort(edges, firstEdge[residue], firstEdge[residue + 1]);
      for (int edge = firstEdge[residue]; edge < firstEdge[residue + 1]; edge++) {
        source[edge] = (int) (edges[edge] >>> 32);
        target[edge] = residue;
        strengths[Graph.CHANNELS * edge + (isBetweenChains(edge) ? Graph.BETWEEN : Graph.WITHIN)] =
            Float.intBitsToFloat((int) edges[edge]);
      }
    }
  }

  private record Link(int first, int second, float strength) {}

  private List<Link> paperLinks() {
    List<Link> links = new ArrayList<>();
    for (int p = 0; p < residuePairs.count; p++) {
      if (residuePairs.distance[p] <= 8) {
        links.add(new Link(residuePairs.first[p], residuePairs.second[p], 1));
      }
    }
    return links;
  }

  private List<Link> interfaceLinks() {
    Map<Long, Link> between = new HashMap<>();
    float[] nearness = new float[structure.residueCount()];
    Consumer<Link> join =
        link -> {
          if (link.strength > 0) {
            between.merge(
                (long) link.first * nearness.length + link.second,
                link,
                (a, b) -> a.strength > b.strength ? a : b);
          }
        };
    Consumer<Link> approach =
        link -> {
          nearness[link.first] = Math.max(nearness[link.first], link.strength);
          nearness[link.second] = Math.max(nearness[link.second], link.strength);
        };
    for (int p = 0; p < residuePairs.count; p++) {
      int i = residuePairs.first[p];
      int j = residuePairs.second[p];
      if (structure.chainOf(i) != structure.chainOf(j)) {
        join.accept(new Link(i, j, Smooth.fade(residuePairs.distance[p], 7.5f, 9.5f)));
        approach.accept(new Link(i, j, Smooth.fade(residuePairs.distance[p], 9, 12)));
      }
    }
    Pairs atoms = atomPairs();
    float nearest = Float.MAX_VALUE;
    for (int p = 0; p < atoms.count; p++) {
      int i = structure.residueOf(atoms.first[p]);
      int j = structure.residueOf(atoms.second[p]);
      if (structure.chainOf(i) != structure.chainOf(j)) {
        nearest = Math.min(nearest, atoms.distance[p]);
        if (p + 1 == atoms.count
            || structure.residueOf(atoms.first[p + 1]) != i
            || structure.residueOf(atoms.second[p + 1]) != j) {
          join.accept(new Link(i, j, Smooth.fade(nearest, 4.5f, 5.5f)));
          nearest = Float.MAX_VALUE;
        }
      }
    }
    List<Link> links = new ArrayList<>(between.values());
    links.forEach(approach);
    for (int p = 0; p < residuePairs.count; p++) {
      int i = residuePairs.first[p];
      int j = residuePairs.second[p];
      float strength =
          Math.min(nearness[i], nearness[j]) * Smooth.fade(residuePairs.distance[p], 7, 8.5f);
      if (strength > 0 && structure.chainOf(i) == structure.chainOf(j)) {
        links.add(new Link(i, j, strength));
      }
    }
    return links;
  }

  /** Returns the structure. */
  public Structure structure() {
    return structure;
  }

  /** Returns the number of edges, counting both directions. */
  public int edgeCount() {
    return source.length;
  }

  /** Returns the residue that an edge leaves. */
  public int source(int edge) {
    return source[edge];
  }

  /** Returns the residue that an edge reaches. */
  public int target(int edge) {
    return target[edge];
  }

  /** Returns whether an edge joins two chains. */
  public boolean isBetweenChains(int edge) {
    return structure.chainOf(source[edge]) != structure.chainOf(target[edge]);
  }

  /** Returns an edge's strength, from 0 to 1. */
  public float strength(int edge) {
    return strengths[Graph.CHANNELS * edge] + strengths[Graph.CHANNELS * edge + 1];
  }

  /** Returns the edge from one residue to another, or a negative number if there is none. */
  public int edge(int from, int to) {
    return Arrays.binarySearch(source, firstEdge[to], firstEdge[to + 1], from);
  }

  /** Returns something that several blocks need, which is computed for the first that asks. */
  public <T> T shared(Class<T> type, Function<ResidueGraph, T> compute) {
    AtomicReference<@Nullable Object> slot =
        shared.computeIfAbsent(type, unused -> new AtomicReference<>());
    synchronized (slot) {
      Object value = slot.get();
      if (value == null) {
        value = Objects.requireNonNull(compute.apply(this));
        slot.set(value);
      }
      return type.cast(value);
    }
  }

  int[] edgesBetweenChains() {
    return IntStream.range(0, edgeCount()).filter(this::isBetweenChains).toArray();
  }

  /** Returns a number for the chains of an edge's source and target, in that order. */
  int chainPair(int edge) {
    return structure.chainOf(source[edge]) * structure.chainCount()
        + structure.chainOf(target[edge]);
  }

  Pairs residuePairs() {
    return residuePairs;
  }

  Pairs atomPairs() {
    return shared(Pairs.class, unused -> Pairs.ofAtoms(structure, engine));
  }

  Graph toGraph(Array nodes, Array edges) {
    return Graph.of(nodes, edges, source, target, strengths);
  }

  /** Returns the prediction whose structure this is. */
  public Prediction prediction() {
    return prediction;
  }

  /** Throws an {@code UnscorableException} if a structure is too dense to be made a graph. */
  public static void checkDensity(Structure structure) {
    Pairs.ofResidues(structure);
    Pairs.ofAtoms(structure);
  }
}
