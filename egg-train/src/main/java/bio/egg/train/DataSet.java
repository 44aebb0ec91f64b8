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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Labelled models and experimental structures. It names their files. */
public record DataSet(List<Example> examples) {
  private static final Logger LOG = LoggerFactory.getLogger(DataSet.class);
  private static final String NAME = "file|model";
  private static final String UNKNOWN = "";

  /** Copies the list. */
  public DataSet {
    examples = List.copyOf(examples);
  }

  /** Reads label tables, as {@link Reader#labels} describes them. */
  public static DataSet read(Path... labels) throws IOException {
    return reader().labels(List.of(labels)).read();
  }

  /** Starts to name the parts of a data set. */
  public static Reader reader() {
    return new Reader();
  }

  /**
   * Where a data set's parts lie. Targets with no family are put into families by their sequences.
   */
  public static final class Reader {
    private final List<Path> labels = new ArrayList<>();
    private @Nullable Path folder;
    private @Nullable Path natives;

    private Reader() {}

    /**
     * Adds tables with {@code file} or {@code model}, and {@code tm_score}, {@code qs_best} or
     * both; optionally {@code target}, {@code family}, {@code set} and {@code reference}. A table
     * from {@code egg compare} is one.
     */
    public Reader labels(List<Path> tables) {
      labels.addAll(tables);
      return this;
    }

    /**
     * Also looks for models below a folder, by their path or by their name with or without
     * extensions.
     */
    public Reader folder(@Nullable Path path) {
      folder = path;
      return this;
    }

    /**
     * Adds experimental structures: a folder, or a table with {@code file} and optionally {@code
     * target}, {@code family} and {@code kind}, where rows of another kind than "native" are left
     * out.
     */
    public Reader natives(@Nullable Path path) {
      natives = path;
      return this;
    }

    /** Reads the tables. */
    public DataSet read() throws IOException {
      List<Example> nativeExamples = natives == null ? List.of() : readNatives(natives);
      Map<String, Example> nativeOf = new HashMap<>();
      nativeExamples.forEach(example -> nativeOf.put(example.target(), example));
      ModelFinder finder = new ModelFinder(folder);
      List<Example> examples = new ArrayList<>();
      Map<Path, Map<Score, Double>> seen = new HashMap<>();
      for (Path file : labels) {
        Table table = Table.read(file, NAME, "tm_score|qs_best");
        String column = table.has("file") ? "file" : "model";
        for (Table.Line line : table.lines()) {
          if (line.numberOrNaN("model_number") > 1) {
            LOG.warn(
                "{}: model {} is left out, since training reads only the first of a file",
                line.text(column),
                line.text("model_number"));
            continue;
          }
          Example example = example(line, finder.find(line, column), nativeOf);
          if (example.scores().isEmpty()
              && !line.optionalText("status").orElse("ok").equals("ok")) {
            LOG.warn(
                "{}: left out, since its status is {}", line.text(column), line.text("status"));
            continue;
          }
          Map<Score, Double> earlier =
              seen.putIfAbsent(example.file().toAbsolutePath().normalize(), example.scores());
          if (earlier != null && !earlier.equals(example.scores())) {
            throw line.error(
                line.text(column)
                    + " was listed before with other labels; remove one of the two rows");
          }
          examples.add(example);
        }
      }
      examples.addAll(nativeExamples);
      return new DataSet(withFamilies(examples));
    }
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
                    : example.inFamily(
                        familyOfTarget.getOrDefault(example.target(), example.target())))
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
    String family = line.optionalText("family").orElse(UNKNOWN);
    return new Example(
        file,
        target,
        family,
        line.optionalText("set").orElse("").toLowerCase(Locale.ROOT),
        scores,
        line.optionalText("reference").isPresent()
            ? ModelFinder.path(line, "reference")
            : truth.map(Example::file).orElse(null),
        line.optionalText("partner_family").orElse(family));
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

  /** Returns the scores that every example has. */
  public List<Score> scores() {
    return Stream.of(Score.values())
        .filter(score -> examples.stream().allMatch(example -> example.scores().containsKey(score)))
        .toList();
  }

  /** Returns the experimental structures or, if none are given, the models' references. */
  List<Example> natives() {
    List<Example> given =
        examples.stream().filter(example -> example.set().equals(Example.NATIVE)).toList();
    Map<Path, Example> references = new LinkedHashMap<>();
    for (Example example : examples) {
      if (example.reference() != null) {
        references.putIfAbsent(
            example.reference(),
            Example.ofNative(example.reference(), example.target(), example.family()));
      }
    }
    return given.isEmpty() ? List.copyOf(references.values()) : given;
  }
}
