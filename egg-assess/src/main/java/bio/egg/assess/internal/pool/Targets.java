package bio.egg.assess.internal.pool;

import bio.egg.assess.batch.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Sorts models into pools, and names the pools. */
public final class Targets {
  private Targets() {}

  /**
   * Returns the pools by their names.
   *
   * @param declared gives the target of a model's name, or null to go by its sequences
   */
  public static <T> SortedMap<String, List<T>> of(
      List<T> models,
      Function<T, String> name,
      Function<T, Outline> outline,
      Function<String, @Nullable String> declared) {
    SortedMap<String, List<T>> pools = new TreeMap<>();
    List<T> free = new ArrayList<>();
    for (T model : models) {
      String target = declared.apply(name.apply(model));
      (target == null ? free : pools.computeIfAbsent(target, key -> new ArrayList<>())).add(model);
    }
    Molecules molecules = Molecules.found(free.stream().map(outline).toList());
    free.sort(Comparator.comparing(name));
    Collection<List<T>> found =
        free.stream()
            .collect(
                Collectors.groupingBy(
                    model -> molecules.target(outline.apply(model)),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values();
    List<String> prefixes =
        found.stream()
            .map(
                pool -> StringUtils.getCommonPrefix(pool.stream().map(name).toArray(String[]::new)))
            .toList();
    Map<String, Long> poolsInFolder =
        prefixes.stream()
            .flatMap(Targets::foldersAbove)
            .collect(Collectors.groupingBy(folder -> folder, Collectors.counting()));
    Map<String, Integer> uses = new HashMap<>();
    Iterator<String> prefix = prefixes.iterator();
    for (List<T> pool : found) {
      String shared = prefix.next();
      String wanted = title(shared, poolsInFolder.getOrDefault(folder(shared), 0L) == 1);
      String unique = wanted;
      while (pools.containsKey(unique)) {
        unique = wanted + " (" + (uses.merge(wanted, 1, Integer::sum) + 1) + ")";
      }
      pools.put(unique, pool);
    }
    return pools;
  }

  /** Returns a name for the one pool of all these models. */
  public static String nameOfAll(List<String> names) {
    return title(
        StringUtils.getCommonPrefix(names.toArray(String[]::new)), /* aloneInFolder= */ true);
  }

  private static Stream<String> foldersAbove(String path) {
    return Stream.iterate(folder(path), above -> !above.equals(folder(above)), Targets::folder);
  }

  private static String folder(String path) {
    return FilenameUtils.getFullPathNoEndSeparator(path);
  }

  /**
   * A pool is named for its folder or archive, or else for the start that its files' names share.
   */
  private static String title(String shared, boolean aloneInFolder) {
    String title =
        aloneInFolder && !folder(shared).matches("\\.?")
            ? folder(shared)
            : (FilenameUtils.getFullPath(shared) + Input.stem(shared))
                .replaceFirst("[-_./\\\\ ]+$", "");
    return title.isEmpty() ? "target" : title;
  }
}
