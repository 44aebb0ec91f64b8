package bio.egg.train.internal.decoys;

import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.compare.SequenceAlignment;
import bio.egg.structure.internal.letters.VariableDomains;
import bio.egg.structure.internal.math.UnionFind;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups targets by sequence, so that a data set can be split without relatives on both sides.
 *
 * <p>Targets are of one family if a chain of related pairs joins them. Two targets are related if a
 * chain of each has 30% of the shorter one's residues identical. Peptides, and the chains of
 * antibodies and T-cell receptors, would join nearly everything; they count only in a target that
 * has no other chains.
 */
public final class Families {
  /** Orders families by a hash of their names, which more examples of them do not change. */
  public static final Comparator<String> SHUFFLED =
      Comparator.comparingLong(family -> new SplittableRandom(family.hashCode()).nextLong());

  private static final double IDENTITY = 0.3;
  private static final int SHORTEST_PROTEIN = 30;

  /** Unrelated short chains reach 30% identity by chance, but not this alignment score. */
  private static final double LEAST_SCORE = 50;

  private Families() {}

  /** The distinct sequences of a file's chains, or none if it cannot be read. */
  public static List<String> sequencesOrNone(Path file) {
    try {
      return sequences(Structures.read(file)).stream()
          .filter(chain -> chain.length() <= Reference.MAX_CHAIN_LENGTH)
          .toList();
    } catch (StructureException reportedByTheBatch) {
      return List.of();
    }
  }

  static List<String> sequences(Structure complex) {
    return IntStream.range(0, complex.chainCount()).mapToObj(complex::sequence).distinct().toList();
  }

  /**
   * Names each target's family after the family's first target in alphabetical order.
   *
   * @param sequences the one-letter sequences of each target's chains
   */
  public static Map<String, String> of(Map<String, List<String>> sequences) {
    List<String> targets = List.copyOf(new TreeSet<>(sequences.keySet()));
    UnionFind groups = new UnionFind(targets.size());
    Map<String, Integer> ownerOf = new HashMap<>();
    WordIndex index = new WordIndex();
    int target = 0;
    for (List<String> chains : new TreeMap<>(sequences).values()) {
      for (String chain : decisiveChains(chains)) {
        Integer owner = ownerOf.putIfAbsent(chain, target);
        if (owner != null) {
          groups.join(owner, target);
          continue;
        }
        for (String other : index.similarTo(chain)) {
          int relative = ownerOf.getOrDefault(other, target);
          if (groups.root(relative) != groups.root(target) && related(chain, other)) {
            groups.join(relative, target);
          }
        }
        index.add(chain);
      }
      target++;
    }
    Map<String, String> families = new TreeMap<>();
    for (int i = 0; i < targets.size(); i++) {
      families.put(targets.get(i), targets.get(groups.root(i)));
    }
    return Collections.unmodifiableMap(families);
  }

  /**
   * Sets aside a share of the families for each of several folds. At least one family is left over.
   * A family that has more than a twentieth of over 100 targets would dominate a share, and is in
   * none.
   *
   * @param familyOfEachTarget one entry for each target
   */
  public static List<Set<String>> shares(
      Collection<String> familyOfEachTarget, double share, int folds) {
    Map<String, Long> targets =
        familyOfEachTarget.stream()
            .collect(Collectors.groupingBy(family -> family, TreeMap::new, Collectors.counting()));
    int all = familyOfEachTarget.size();
    long each = (long) Math.ceil(share * targets.size());
    List<String> order =
        targets.entrySet().stream()
            .filter(family -> all <= 100 || family.getValue() <= all / 20)
            .map(Map.Entry::getKey)
            .sorted(SHUFFLED)
            .limit(Math.max(0, targets.size() - 1))
            .toList();
    return IntStream.range(0, folds)
        .mapToObj(fold -> order.stream().skip(fold * each).limit(each).collect(Collectors.toSet()))
        .toList();
  }

  /** The chains that decide a target's family. */
  private static List<String> decisiveChains(List<String> chains) {
    List<String> proteins =
        chains.stream().distinct().filter(chain -> chain.length() >= SHORTEST_PROTEIN).toList();
    List<String> others =
        proteins.stream().filter(chain -> !VariableDomains.foundIn(chain)).toList();
    return Stream.of(others, proteins).filter(list -> !list.isEmpty()).findFirst().orElse(chains);
  }

  private static boolean related(String first, String second) {
    SequenceAlignment alignment = SequenceAlignment.of(first, second);
    return alignment.identical() >= IDENTITY * Math.min(first.length(), second.length())
        && alignment.score() >= LEAST_SCORE;
  }
}
