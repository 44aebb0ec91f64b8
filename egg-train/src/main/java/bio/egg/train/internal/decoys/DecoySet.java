package bio.egg.train.internal.decoys;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.Sha256;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A folder of labelled decoys, with the table {@code models.tsv} to train on.
 *
 * <p>The table lists only finished targets and is renewed as the set grows. A run that was stopped
 * goes on where it was. The result depends on the settings and the natives' names and contents, and
 * not on their order or the number of threads.
 */
public final class DecoySet {
  /** The columns of the report that {@link #fill} writes, one row for each native. */
  public static final List<String> REPORT_COLUMNS = List.of("model", "target", "decoys", "status");

  private static final Duration BETWEEN_TABLES = Duration.ofSeconds(20);

  private final Settings settings;
  private final DecoyFolder folder;
  private final Map<String, Target> finished;
  private final List<Input> natives;
  private final Map<String, String> families = new HashMap<>();
  private final Map<String, List<Path>> models = new HashMap<>();
  private String setName;

  private DecoySet(DecoyFolder folder, List<Input> natives, Settings settings) throws IOException {
    this.folder = folder;
    this.natives = natives;
    this.settings = settings;
    finished = folder.finished();
    setName = settings.kind().toString();
  }

  /**
   * Starts a set in a new or empty folder, or goes on with the one that is there. Each native is a
   * target named after its file. The set's own files are passed over among the natives.
   *
   * @throws IllegalArgumentException if the folder holds anything else, or two natives share a name
   */
  public static DecoySet open(Path folder, List<Input> natives, Settings settings)
      throws IOException {
    DecoyFolder opened = new DecoyFolder(folder, settings);
    Map<String, Input> byName = new TreeMap<>();
    for (Input input : natives) {
      if (!opened.owns(input.path())) {
        Input other = byName.putIfAbsent(Input.stem(input.path()).toLowerCase(Locale.ROOT), input);
        if (other != null && !other.path().equals(input.path())) {
          throw new IllegalArgumentException(
              other.name() + " and " + input.name() + " would be the same target; rename one");
        }
      }
    }
    List<Input> order = new ArrayList<>(byName.values());
    // A set that is stopped early is then a fair sample.
    Collections.shuffle(order, new Random(settings.seed()));
    return new DecoySet(opened, order, settings);
  }

  /** The number of natives that {@link #fill} will go through. */
  public int nativeCount() {
    return natives.size();
  }

  /**
   * Takes the families from a table's columns {@code target} and {@code family}, instead of
   * computing them. A native that the table lacks then fails.
   */
  public void useFamilies(Path table) throws IOException {
    for (Table.Line line : Table.read(table, "target", "family").lines()) {
      String earlier = families.put(line.text("target"), line.text("family"));
      if (earlier != null && !earlier.equals(line.text("family"))) {
        throw line.error(line.text("target") + " is in two families");
      }
    }
    for (String target : finished.keySet()) {
      if (!families.containsKey(target)) {
        throw new IOException(table + " has no family for " + target + ", which is in the set");
      }
    }
  }

  /** Sets the table's column {@code set}, which is otherwise the kind of decoy. */
  public void name(String set) {
    setName = set;
  }

  /**
   * Starts from the models in a table with the columns {@code file} and {@code target}, instead of
   * from the natives. A folder in place of a file holds partners that were solved alone. For a swap
   * the file is the other complex.
   */
  public void useModels(Path table) throws IOException {
    int most = settings.kind() == Kind.REFINED ? settings.count() : Integer.MAX_VALUE;
    for (Table.Line line : Table.read(table, "file", "target").lines()) {
      List<Path> own = models.computeIfAbsent(line.text("target"), target -> new ArrayList<>());
      if (own.size() < most
          && folder
              .setLeftOut()
              .filter(line.optionalText("set").orElse("")::equalsIgnoreCase)
              .isEmpty()) {
        own.add(line.path("file"));
      }
    }
    if (natives.stream().noneMatch(input -> models.containsKey(Input.stem(input.path())))) {
      throw new IOException(table + " has no target that is named like one of the natives' files");
    }
  }

  /**
   * Makes, labels and writes the decoys that are still missing.
   *
   * @param afterEach called whenever a native is done, to show progress
   * @return the number of natives that failed
   */
  public int fill(int threads, Runnable afterEach, TableWriter report) throws IOException {
    if (families.isEmpty()) {
      families.putAll(Families.of(sequences()));
    }
    Map<String, Target> earlier = Map.copyOf(finished);
    Batch.Sink<Target> sink =
        new Batch.Sink<>() {
          private long lastTable = System.nanoTime();

          @Override
          public void accept(Input input, Target target) throws IOException {
            finished.put(target.name(), target);
            if (System.nanoTime() - lastTable > BETWEEN_TABLES.toNanos()) {
              writeTable();
              lastTable = System.nanoTime();
            }
            tell(input, new Row().put("decoys", target.labels().size()).status(Status.OK));
          }

          @Override
          public void reject(Input input, Failure failure) throws IOException {
            tell(input, new Row().status(failure.status()));
          }

          private void tell(Input input, Row row) throws IOException {
            report.write(row.put("model", input.name()).put("target", Input.stem(input.path())));
            report.flush();
          }
        };
    int failures = new Batch(natives, threads, afterEach).run(file -> make(file, earlier), sink);
    writeTable();
    return failures;
  }

  /**
   * Parts the table into {@code train.tsv} and {@code validation.tsv}, by whole families. A swap
   * between the two parts is in neither.
   */
  public void split(double validationShare) throws IOException {
    List<String> present =
        finished.keySet().stream().map(target -> families.getOrDefault(target, target)).toList();
    Set<String> heldFamilies = Families.shares(present, validationShare, 1).get(0);
    for (boolean validation : new boolean[] {false, true}) {
      Predicate<String> inPart =
          target -> heldFamilies.contains(families.getOrDefault(target, target)) == validation;
      folder.writeTable(
          validation ? "validation.tsv" : "train.tsv",
          finished.values().stream()
              .filter(target -> inPart.test(target.name()))
              .map(target -> target.withPartners(inPart))
              .toList(),
          families,
          setName);
    }
  }

  private void writeTable() throws IOException {
    folder.writeTable("models.tsv", finished.values(), families, setName);
  }

  private Target make(Path file, Map<String, Target> earlier) throws IOException {
    String name = Input.stem(file);
    List<Path> sources = new ArrayList<>(List.of(file));
    List<List<Path>> starts = new ArrayList<>();
    for (Path model : models.getOrDefault(name, List.of())) {
      starts.add(
          Files.isDirectory(model)
              ? Input.find(List.of(model.toString())).stream().map(Input::path).toList()
              : List.of(model));
    }
    starts.forEach(sources::addAll);
    String digest = HexFormat.of().formatHex(Sha256.of(sources));
    Target done = earlier.get(name);
    if (done != null && !done.sha256().equals(digest)) {
      throw new InputException(Status.CHANGED, "the set has decoys of other files for " + name);
    }
    Structure complex = Structures.read(file);
    if (!families.containsKey(name)) {
      throw new InputException(Status.NO_FAMILY, "the table of families has no target " + name);
    }
    boolean whole =
        done != null
            && done.labels().stream().allMatch(label -> Files.exists(folder.resolve(label.file())));
    List<Target.Label> labels =
        done != null && whole ? done.labels() : makeDecoys(name, complex, starts);
    Target target =
        new Target(name, folder.pathTo(file), digest, Families.sequences(complex), labels);
    if (!target.equals(done)) {
      folder.write(target);
    }
    return target;
  }

  private List<Target.Label> makeDecoys(String name, Structure complex, List<List<Path>> starts)
      throws IOException {
    TargetMaker maker = new TargetMaker(settings, folder, name, complex);
    return models.isEmpty() ? maker.fromNative() : maker.from(starts);
  }

  /** The chains of the finished targets, and of every native that can be read. */
  private Map<String, List<String>> sequences() {
    Map<String, List<String>> sequences = new HashMap<>();
    finished.forEach((name, target) -> sequences.put(name, target.sequences()));
    for (Input input : natives) {
      sequences.computeIfAbsent(
          Input.stem(input.path()), name -> Families.sequencesOrNone(input.path()));
    }
    return sequences;
  }
}
