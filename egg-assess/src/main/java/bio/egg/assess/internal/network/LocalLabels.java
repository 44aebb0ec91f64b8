package bio.egg.assess.internal.network;

import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Graph;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The truth about each residue and each contact of a model, which training aims at. NaN stands for
 * unknown.
 *
 * @param residues a row for each residue: its lDDT, and whether it is in the true interface
 * @param contacts for each edge between chains, how well the reference keeps its distance, as in
 *     the QS-score: 1 - |d - d'| / 12, and 0 where d' is over 12 A
 */
public record LocalLabels(Array residues, Array contacts) {
  public static final int PER_RESIDUE = 2;
  public static final int LDDT = 0;
  public static final int IN_INTERFACE = 1;

  /** CASP's interface: CB atoms of different chains this near, in angstroms. */
  public static final double INTERFACE_CUTOFF = 8;

  private static final double QS_CUTOFF = 12;

  /** Returns the edges between chains. */
  public static int[] contacts(Graph graph) {
    return IntStream.range(0, graph.edgeCount())
        .filter(edge -> graph.strength(edge, Graph.BETWEEN) > 0)
        .toArray();
  }

  public static BitSet interfaceResidues(Structure structure) {
    BitSet found = new BitSet();
    int[] atoms =
        IntStream.range(0, structure.residueCount()).map(structure::representative).toArray();
    NeighborSearch.of(structure.coordinates(atoms), INTERFACE_CUTOFF)
        .forEachPair(
            (i, j, squared) -> {
              if (structure.chainOf(i) != structure.chainOf(j)) {
                found.set(i);
                found.set(j);
              }
            });
    return found;
  }

  public static double distance(Structure structure, int first, int second) {
    return Math.sqrt(
        structure.distanceSquared(
            structure.representative(first), structure.representative(second)));
  }

  public static LocalLabels unknown(Graph graph) {
    float[] residues = new float[graph.nodeCount() * PER_RESIDUE];
    float[] contacts = new float[contacts(graph).length];
    Arrays.fill(residues, Float.NaN);
    Arrays.fill(contacts, Float.NaN);
    return new LocalLabels(Array.of(residues), Array.of(contacts));
  }

  public static LocalLabels of(Structure model, Graph graph, Reference reference)
      throws StructureException {
    Structure truth = reference.structure();
    Comparison comparison = reference.compare(model);
    int[] partner = comparison.residuePairing();
    double[] lddt = comparison.residueLddt();
    BitSet inModel = interfaceResidues(model);
    BitSet inTruth = interfaceResidues(truth);
    float[] residues = new float[partner.length * PER_RESIDUE];
    for (int r = 0; r < partner.length; r++) {
      residues[r * PER_RESIDUE + LDDT] = (float) lddt[r];
      residues[r * PER_RESIDUE + IN_INTERFACE] =
          partner[r] < 0 || !inModel.get(r) ? Float.NaN : inTruth.get(partner[r]) ? 1 : 0;
    }
    int[] edges = contacts(graph);
    float[] contacts = new float[edges.length];
    for (int c = 0; c < edges.length; c++) {
      int i = graph.source(edges[c]);
      int j = graph.target(edges[c]);
      double kept =
          partner[i] < 0 || partner[j] < 0 ? Double.NaN : distance(truth, partner[i], partner[j]);
      contacts[c] =
          kept > QS_CUTOFF
              ? 0
              : (float) Math.max(0, 1 - Math.abs(kept - distance(model, i, j)) / QS_CUTOFF);
    }
    return new LocalLabels(Array.of(residues), Array.of(contacts));
  }
}
