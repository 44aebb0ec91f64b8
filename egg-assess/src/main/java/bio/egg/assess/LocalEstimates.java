package bio.egg.assess;

import bio.egg.core.Activation;
import bio.egg.graph.Graph;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a network's logits for residues and contacts into estimates, when they are asked for. */
final class LocalEstimates {
  private final Structure structure;
  private final int[] first;
  private final int[] second;
  private final float[] strengths;
  private final float[] residueLogits;
  private final float[] contactLogits;

  LocalEstimates(Structure structure, Graph graph, float[] residueLogits, float[] contactLogits) {
    this.structure = structure;
    this.residueLogits = residueLogits;
    this.contactLogits = contactLogits;
    int[] edges = LocalLabels.contacts(graph);
    first = Arrays.stream(edges).map(graph::source).toArray();
    second = Arrays.stream(edges).map(graph::target).toArray();
    strengths = new float[edges.length];
    for (int i = 0; i < edges.length; i++) {
      strengths[i] = graph.strength(edges[i], Graph.BETWEEN);
    }
  }

  private LocalEstimates(LocalEstimates places, float[] residueLogits, float[] contactLogits) {
    structure = places.structure;
    first = places.first;
    second = places.second;
    strengths = places.strengths;
    this.residueLogits = residueLogits;
    this.contactLogits = contactLogits;
  }

  /** Returns the estimates from the mean logits of several networks for one graph. */
  static LocalEstimates mean(List<LocalEstimates> members) {
    return new LocalEstimates(
        members.get(0),
        meanOf(members.stream().map(member -> member.residueLogits).toList()),
        meanOf(members.stream().map(member -> member.contactLogits).toList()));
  }

  private static float[] meanOf(List<float[]> rows) {
    float[] mean = new float[rows.get(0).length];
    for (float[] row : rows) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += row[i] / rows.size();
      }
    }
    return mean;
  }

  List<ResidueEstimate> residues() {
    BitSet atInterface = LocalLabels.interfaceResidues(structure);
    return IntStream.range(0, structure.residueCount())
        .mapToObj(
            residue ->
                new ResidueEstimate(
                    structure.residueId(residue),
                    structure.aminoAcid(residue),
                    Activation.SIGMOID.value(
                        residueLogits[residue * LocalLabels.PER_RESIDUE + LocalLabels.LDDT]),
                    atInterface.get(residue)
                        ? OptionalDouble.of(
                            Activation.SIGMOID.value(
                                residueLogits[
                                    residue * LocalLabels.PER_RESIDUE + LocalLabels.IN_INTERFACE]))
                        : OptionalDouble.empty()))
        .toList();
  }

  List<InterfaceEstimate> interfaces() {
    int chains = structure.chainCount();
    Map<Integer, List<Integer>> byPair =
        IntStream.range(0, first.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> {
                      int a = structure.chainOf(first[i]);
                      int b = structure.chainOf(second[i]);
                      return Math.min(a, b) * chains + Math.max(a, b);
                    },
                    TreeMap::new,
                    Collectors.toList()));
    List<InterfaceEstimate> interfaces = new ArrayList<>();
    byPair.forEach(
        (pair, contacts) -> {
          double right =
              contacts.stream()
                  .mapToDouble(i -> strengths[i] * Activation.SIGMOID.value(contactLogits[i]))
                  .sum();
          double all = contacts.stream().mapToDouble(i -> strengths[i]).sum();
          int close =
              (int)
                  contacts.stream()
                      .filter(
                          i ->
                              first[i] < second[i]
                                  && LocalLabels.distance(structure, first[i], second[i])
                                      <= LocalLabels.INTERFACE_CUTOFF)
                      .count();
          interfaces.add(
              new InterfaceEstimate(
                  structure.chainName(pair / chains),
                  structure.chainName(pair % chains),
                  close,
                  right / all));
        });
    return List.copyOf(interfaces);
  }
}
