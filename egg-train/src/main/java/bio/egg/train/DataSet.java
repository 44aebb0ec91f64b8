package bio.egg.train;

import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.structure.compare.Score;
import bio.egg.train.internal.decoys.Families;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Labelled models and experimental structures. It names their files. */
public record DataSet(List<Example> examples) {
  private static final String NAME = "file|model";
  private static final String UNKNOWN = "";

  /** Copies the list. */
  public DataSet {
    examples = List.copyOf(examples);
  }

  /**
   * Reads label tables. Targets with no family are put into families by their sequences.
   *
   * @param labels tables with {@code file} or {@code model}, and {@code tm_score}, {@code qs_best}
   *     or both; optionally {@code target}, {@code family}, {@code set} and {@code reference}
   * @param folder where to look for models that do not lie relative to their table, by their path
   *     or by their name with or without extensions
   * @param natives experimental structures: a folder, or a table with {@code file} and optionally
   *     {@code target}, {@code family} and {@code kind}, where rows of another kind than "native"
   *     are left out
   */
  public static DataSet read(List<Path> labels, @Nullable Path folder, @Nullable Path natives)
      throws IOException {
    List<Example> nativeExamples = natives == null ? List.of() : readNatives(natives);
    Map<String, Example> nativeOf = new HashMap<>();
    nativeExamples.forEach(example -> nativeOf.put(example.target(), example));
    ModelFinder finder = new ModelFinder(folder);
    List<Example> examples = new ArrayList<>();
    for (Path file : labels) {
      Table table = Table.read(file, NAME, "tm_score|qs_best");
      for (Table.Line line : table.lines()) {
        examples.add(
            example(line, finder.find(line, table.has("file") ? "file" : "model"), nativeOf));
      }
    }
    examples.addAll(nativeExamples);
    return new DataSet(withFamilies(examples));
  }

  private static List<Example> withFamilies(List<Example> examples) {
    Map<String, String> familyOfTarget = new HashMap<>();
    examples.stream()
        .filter(example -> !example.family().equals(UNKNOWN))
        .forEach(example -> familyOfTarget.putIfAbsent(example.target(), example.family()));
    // Targets with the very same chains are compared once, under the first one's name.
    Map<List<String>, String> firstWith = new HashMap<>();
    Map<String, String> standIn = new HashMap<>();
    for (Example example : examples) {
      if (!familyOfTarget.containsKey(example.target()) && !standIn.containsKey(example.target())) {
        List<String> chains = Families.sequencesOrNone(example.file());
        if (!chains.isEmpty()) {
          standIn.put(
              example.target(),
              firstWith.computeIfAbsent(
                  chains.stream().sorted().toList(), key -> example.target()));
        }
      }
    }
    Map<String, String> found =
        Families.of(
            firstWith.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey)));
    standIn.forEach(
        (target, first) -> familyOfTarget.put(target, found.getOrDefault(first, first)));
    return examples.stream()
        .map(
            example ->
                !example.family().equals(UNKNOWN)
                    ? example
                    : new Example(
                        example.file(),
                        example.target(),
                        familyOfTarget.getOrDefault(example.target(), example.target()),
                        example.set(),
                        example.scores(),
                        example.reference()))
        .toList();
  }

  private static Example example(Table.Line line, Path file, Map<String, Example> nativeOf)
      throws TableException {
    Map<Score, Double> scores = new EnumMap<>(Score.class);
    for (Score score : Score.values()) {
      double value = line.numberOrNaN(score.column());
      if (value < 0 || value > 1) {
        throw line.error(score.column() + " must lie between 0 and 1, not " + value);
      }
      if (!Double.isNaN(value)) {
        scores.put(score, value);
      }
    }
    String target = line.optionalText("target").orElse(file.toString());
    Optional<Example> truth = Optional.ofNullable(nativeOf.get(target));
    return new Example(
        file,
        target,
        line.optionalText("family").orElse(UNKNOWN),
        line.optionalText("set").orElse("").toLowerCase(Locale.ROOT),
        scores,
        line.optionalText("reference").isPresent()
            ? line.path("reference")
            : truth.map(Example::file).orElse(null));
  }

  private static List<Example> readNatives(Path source) throws IOException {
    List<Example> natives = new ArrayList<>();
    if (Files.isDirectory(source)) {
      for (Input input : Input.find(List.of(source.toString()))) {
        natives.add(Example.ofNative(input.path(), Input.stem(input.path()), UNKNOWN));
      }
      return natives;
    }
    for (Table.Line line : Table.read(source, "file").lines()) {
      if (line.optionalText("kind").orElse(Example.NATIVE).equalsIgnoreCase(Example.NATIVE)) {
        String target = line.optionalText("target").orElse(Input.stem(line.path("file")));
        natives.add(
            Example.ofNative(
                line.path("file"), target, line.optionalText("family").orElse(UNKNOWN)));
      }
    }
    return natives;
  }

  /**
   * Chooses this share of the families for validation, by a hash of their names, so that more
   * examples of the same families do not change the choice. A family that has more than a twentieth
   * of over 100 targets would dominate, and stays in training. Families that share a target count
   * as one.
   */
  public Predicate<Example> validation(double share) {
    return validation(Holdout.of(share));
  }

  /** As {@link #validation(double)}, for one of several folds. The first is that of the share. */
  public Predicate<Example> validation(Holdout holdout) {
    return folds(holdout.share(), holdout.fold() - 1, holdout.fold());
  }

  /** Returns the examples that some fold holds out. */
  Predicate<Example> inAnyFold(Holdout holdout) {
    return folds(holdout.share(), 0, holdout.folds());
  }

  private Predicate<Example> folds(double share, int from, int to) {
    Map<String, String> joined = new HashMap<>();
    Map<String, String> familyOfTarget = new HashMap<>();
    for (Example example : examples) {
      String first =
          root(
              joined, familyOfTarget.computeIfAbsent(example.target(), target -> example.family()));
      String second = root(joined, example.family());
      if (!first.equals(second)) {
        joined.put(second, first);
      }
    }
    Map<String, Long> targets =
        familyOfTarget.values().stream()
            .collect(
                Collectors.groupingBy(
                    family -> root(joined, family), TreeMap::new, Collectors.counting()));
    int all = familyOfTarget.size();
    long each = (long) Math.ceil(share * targets.size());
    Set<String> chosen =
        targets.entrySet().stream()
            .filter(family -> all <= 100 || family.getValue() <= all / 20)
            .map(Map.Entry::getKey)
            .sorted(
                Comparator.comparingLong(
                    family -> new SplittableRandom(family.hashCode()).nextLong()))
            .limit(Math.max(0, Math.min(targets.size() - 1L, to * each)))
            .skip(from * each)
            .collect(Collectors.toSet());
    return example -> chosen.contains(root(joined, example.family()));
  }

  private static String root(Map<String, String> joined, String family) {
    String root = family;
    for (String next = joined.get(root); next != null; next = joined.get(root)) {
      root = next;
    }
    return root;
  }
}
