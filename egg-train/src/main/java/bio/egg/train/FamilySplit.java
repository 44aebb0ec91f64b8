package bio.egg.train;

import bio.egg.structure.internal.math.UnionFind;
import bio.egg.train.internal.decoys.Families;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a data set's families into folds. Families that share a target count as one. */
final class FamilySplit {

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

  private Set<String> withJoined(Set<String> roots) {
    return families.stream()
        .filter(family -> roots.contains(root(family)))
        .collect(Collectors.toSet());
  }

  List<Set<String>> shares(double share, int folds) {
    return Families.shares(familyOfTarget.values().stream().map(this::root).toList(), share, folds)
        .stream()
        .map(this::withJoined)
        .toList();
  }

  /**
   * Gives the family of each of these examples to the fold with the fewest so far, the largest
   * first.
   */
  List<Set<String>> dealt(List<Example> judged, int folds) {
    List<Set<String>> roots = Stream.<Set<String>>generate(HashSet::new).limit(folds).toList();
    long[] sizes = new long[folds];
    judged.stream()
        .collect(
            Collectors.groupingBy(
                example -> root(example.family()), TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey, Families.SHUFFLED))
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
