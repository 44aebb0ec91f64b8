package bio.egg.structure.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells a reference with several copies of what was modelled from one that the model lacks a part
 * of, by how many chains of each sequence the two have.
 */
final class Copies {
  /** Reference chains of one sequence, and how many chains of it the model has. */
  private record Kind(List<Integer> chains, int modelled) {}

  private final Complex reference;
  private final List<Kind> kinds = new ArrayList<>();
  private final List<Integer> unmodelled = new ArrayList<>();

  /** The number of copies; 1 unless the reference has at least twice what the model has. */
  final int count;

  Copies(Pairings pairings) {
    reference = pairings.reference;
    Map<String, Kind> byCandidates = new LinkedHashMap<>();
    for (int r = 0; r < reference.chainCount(); r++) {
      int[] candidates = pairings.candidates(r);
      if (candidates.length == 0) {
        unmodelled.add(r);
      } else {
        byCandidates
            .computeIfAbsent(
                Arrays.toString(candidates),
                unused -> new Kind(new ArrayList<>(), candidates.length))
            .chains
            .add(r);
      }
    }
    kinds.addAll(byCandidates.values());
    // One chain is no complex: against a homodimer it lacks its partner.
    boolean isComplex = kinds.stream().mapToInt(Kind::modelled).sum() > 1;
    int most = kinds.stream().mapToInt(kind -> kind.chains.size() / kind.modelled).min().orElse(1);
    while (isComplex && most > 1 && !dividesSomeKind(most)) {
      most--;
    }
    count = isComplex ? Math.max(1, most) : 1;
  }

  private boolean dividesSomeKind(int copies) {
    return kinds.stream().anyMatch(kind -> kind.chains.size() % copies == 0);
  }

  /**
   * The copy that has these chains. It gets its share of each sequence, also of those that the
   * model lacks, from the chains that touch it most.
   */
  Complex around(Set<String> names, Aligner aligner) {
    List<List<Integer>> groups = new ArrayList<>(unmodelledKinds(aligner));
    kinds.forEach(kind -> groups.add(kind.chains));
    Set<String> chosen = new HashSet<>(names);
    for (int next = closest(groups, chosen); next >= 0; next = closest(groups, chosen)) {
      chosen.add(reference.chainName(next));
    }
    return reference.select(chain -> chosen.contains(chain.name()));
  }

  private List<List<Integer>> unmodelledKinds(Aligner aligner) {
    List<List<Integer>> groups = new ArrayList<>();
    for (int r : unmodelled) {
      groups.stream()
          .filter(group -> aligner.areAlike(reference, group.get(0), reference, r))
          .findFirst()
          .ifPresentOrElse(group -> group.add(r), () -> groups.add(new ArrayList<>(List.of(r))));
    }
    return groups;
  }

  /** Of the chains whose kind is short of its share, the one that touches most, or -1. */
  private int closest(List<List<Integer>> groups, Set<String> chosen) {
    int[] touches = new int[reference.chainCount()];
    for (Contacts.Interface pairs : reference.contacts.get().interfaces()) {
      touches[pairs.first] += chosen.contains(reference.chainName(pairs.second)) ? pairs.size : 0;
      touches[pairs.second] += chosen.contains(reference.chainName(pairs.first)) ? pairs.size : 0;
    }
    int best = -1;
    for (List<Integer> group : groups) {
      List<Integer> free =
          group.stream().filter(r -> !chosen.contains(reference.chainName(r))).toList();
      if (group.size() - free.size() < group.size() / count) {
        for (int r : free) {
          best = touches[r] > (best < 0 ? 0 : touches[best]) ? r : best;
        }
      }
    }
    return best;
  }
}
