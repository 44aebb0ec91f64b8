package bio.egg.assess;

import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.core.Activation;
import bio.egg.structure.Structure;
import java.util.ArrayList;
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
  private final LocalLogits logits;

  LocalEstimates(Structure structure, LocalLogits logits) {
    this.structure = structure;
    this.logits = logits;
  }

  List<ResidueEstimate> residues() {
    BitSet atInterface = LocalLabels.interfaceResidues(structure);
    return IntStream.range(0, structure.residueCount())
        .mapToObj(
            residue ->
                new ResidueEstimate(
                    structure.residueId(residue),
                    structure.aminoAcid(residue),
                    Activation.SIGMOID.value(logits.lddt(residue)),
                    atInterface.get(residue)
                        ? OptionalDouble.of(Activation.SIGMOID.value(logits.inInterface(residue)))
                        : OptionalDouble.empty()))
        .toList();
  }

  List<InterfaceEstimate> interfaces() {
    int chains = structure.chainCount();
    Map<Integer, List<Integer>> byPair =
        IntStream.range(0, logits.contactCount())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> {
                      int a = structure.chainOf(logits.first(i));
                      int b = structure.chainOf(logits.second(i));
                      return Math.min(a, b) * chains + Math.max(a, b);
                    },
                    TreeMap::new,
                    Collectors.toList()));
    List<InterfaceEstimate> interfaces = new ArrayList<>();
    byPair.forEach(
        (pair, contacts) -> {
          double right =
              contacts.stream()
                  .mapToDouble(
                      i -> logits.strength(i) * Activation.SIGMOID.value(logits.rightness(i)))
                  .sum();
          double all = contacts.stream().mapToDouble(i -> logits.strength(i)).sum();
          int close =
              (int)
                  contacts.stream()
                      .filter(
                          i ->
                              logits.first(i) < logits.second(i)
                                  && LocalLabels.distance(
                                          structure, logits.first(i), logits.second(i))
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
