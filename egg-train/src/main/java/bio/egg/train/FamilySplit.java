package bio.egg.train;

import bio.egg.structure.internal.math.UnionFind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a data set's families into folds. Families that share a target count as one. */
final class FamilySplit {
  /** Orders families by a hash of their names, which more examples of them do not change. */
  private static final Comparator<String> SHUFFLED =
      Comparator.comparingLong(family -> new SplittableRandom(family.hashCode()).nextLong());

  private final Map<String, String> familyOfTarget = new HashMap<>();
  private final List<String> families;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final UnionFind joined;

  FamilySplit(List<Example> examples) {
    families = examples.stream().map(Example::family).distinct().toList();
    families.forEach(family -> numbers.put(family, numbers.size()));
    joined = new UnionFind(families.size());
    for (Example example : examples) {
      joined.join(
          number(familyOfTarget.computeIfAbsent(example.target(), target -> example.family())),
          number(example.family()));
    }
  }

  private int number(String family) {
    return Objects.requireNonNull(numbers.get(family));
  }

  private String root(String family) {
    return families.get(joined.root(number(family)));
  }

  private Map<String, Long> counted(Stream<String> members) {
    return members.collect(Collectors.groupingBy(this::root, TreeMap::new, Collectors.counting()));
  }

  private Set<String> withJoined(Set<String> roots) {
    return families.stream()
        .filter(family -> roots.contains(root(family)))
        .collect(Collectors.toSet());
  }

  /**
   * A family that has more than a twentieth of over 100 targets would dominate a share, and is in
   * none.
   */
  List<Set<String>> shares(double share, int folds) {
    Map<String, Long> targets = counted(familyOfTarget.values().stream());
    int all = familyOfTarget.size();
    long each = (long) Math.ceil(share * targets.size());
    List<String> order =
        targets.entrySet().stream()
            .filter(family -> all <= 100 || family.getValue() <= all / 20)
            .map(Map.Entry::getKey)
            .sorted(SHUFFLED)
            .limit(Math.max(0, targets.size() - 1))
            .toList();
    return IntStream.range(0, folds)
        .mapToObj(
            fold ->
                withJoined(
                    order.stream().skip(fold * each).limit(each).collect(Collectors.toSet())))
        .toList();
  }

  /**
   * Gives the family of each of these examples to the fold with the fewest so far, the largest
   * first.
   */
  List<Set<String>> dealt(List<Example> judged, int folds) {
    List<Set<String>> roots = Stream.<Set<String>>generate(HashSet::new).limit(folds).toList();
    long[] sizes = new long[folds];
    counted(judged.stream().map(Example::family)).entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey, SHUFFLED))
        .forEachOrdered(
            family -> {
              int lightest =
                  IntStream.range(0, folds)
                      .boxed()
                      .min(Comparator.comparingLong(fold -> sizes[fold]))
                      .orElseThrow();
              roots.get(lightest).add(family.getKey());
              sizes[lightest] += family.getValue();
            });
    return roots.stream().map(this::withJoined).toList();
  }
}
