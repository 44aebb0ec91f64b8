package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Adds quantities of atom pairs to the columns of their two residues and of the edges between them.
 * A residue has each quantity twice: from its own chain, and then from other chains.
 */
final class PairSums {
  private final ResidueGraph graph;
  private final Columns nodes;
  private final Columns edges;
  private final int quantities;
  private final Structure structure;

  /** What the chosen residues have so far: the first one's quantities, and then the second's. */
  private final float[] sums;

  private int first = -1;
  private int second = -1;

  PairSums(ResidueGraph graph, Columns nodes, Columns edges, int quantities) {
    this.graph = graph;
    this.nodes = nodes;
    this.edges = edges;
    this.quantities = quantities;
    structure = graph.structure();
    sums = new float[2 * quantities];
  }

  /** Returns the names of a residue's columns. */
  static List<String> nodeColumns(List<String> quantities) {
    return Stream.of("_own", "_other")
        .flatMap(suffix -> quantities.stream().map(name -> name + suffix))
        .toList();
  }

  /** Returns whether the residues of two atoms are in different chains or this far apart in one. */
  static boolean areApart(Structure structure, int firstAtom, int secondAtom, int separation) {
    return structure.residueOf(secondAtom) - structure.residueOf(firstAtom) >= separation
        || structure.chainOfAtom(firstAtom) != structure.chainOfAtom(secondAtom);
  }

  /** Chooses the pair that {@link #add} is about. It is quick for the same residues as the last. */
  void select(int firstAtom, int secondAtom) {
    if (structure.residueOf(firstAtom) != first || structure.residueOf(secondAtom) != second) {
      flush();
      first = structure.residueOf(firstAtom);
      second = structure.residueOf(secondAtom);
    }
  }

  void add(int quantity, float value) {
    add(quantity, quantity, value);
  }

  /** Adds a quantity that the two residues see differently. An edge sees as its target does. */
  void add(int forFirst, int forSecond, float value) {
    sums[forFirst] += value;
    sums[quantities + forSecond] += value;
  }

  /** Writes what is still held, and compresses all the block's columns. */
  void finish() {
    flush();
    nodes.compress();
    edges.compress();
  }

  private void flush() {
    if (first < 0) {
      return;
    }
    int offset = structure.chainOf(first) == structure.chainOf(second) ? 0 : quantities;
    nodes.addAll(first, offset, sums, 0, quantities);
    nodes.addAll(second, offset, sums, quantities, quantities);
    int forward = graph.edge(second, first);
    if (forward >= 0) {
      edges.addAll(forward, 0, sums, 0, quantities);
      edges.addAll(graph.edge(first, second), 0, sums, quantities, quantities);
    }
    Arrays.fill(sums, 0);
  }
}
