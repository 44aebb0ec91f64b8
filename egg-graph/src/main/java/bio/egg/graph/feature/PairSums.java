package bio.egg.graph.feature;

import bio.egg.structure.Structure;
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
  private int first = -1;
  private int second = -1;
  private int nodeOffset;
  private int forward;
  private int backward;

  PairSums(ResidueGraph graph, Columns nodes, Columns edges, int quantities) {
    this.graph = graph;
    this.nodes = nodes;
    this.edges = edges;
    this.quantities = quantities;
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

  /** Chooses the pair that {@link #add} is about. */
  void select(int firstAtom, int secondAtom) {
    Structure structure = graph.structure();
    if (structure.residueOf(firstAtom) != first || structure.residueOf(secondAtom) != second) {
      first = structure.residueOf(firstAtom);
      second = structure.residueOf(secondAtom);
      nodeOffset = structure.chainOf(first) == structure.chainOf(second) ? 0 : quantities;
      forward = graph.edge(second, first);
      backward = forward < 0 ? -1 : graph.edge(first, second);
    }
  }

  void add(int quantity, float value) {
    add(quantity, quantity, value);
  }

  /** Adds a quantity that the two residues see differently. An edge sees as its target does. */
  void add(int forFirst, int forSecond, float value) {
    nodes.add(first, nodeOffset + forFirst, value);
    nodes.add(second, nodeOffset + forSecond, value);
    if (forward >= 0) {
      edges.add(forward, forFirst, value);
      edges.add(backward, forSecond, value);
    }
  }
}
