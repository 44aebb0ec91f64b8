package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.internal.read.Result;
import bio.egg.assess.table.Row;
import bio.egg.structure.Confidence;
import bio.egg.structure.InputException;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.compare.DockQ.Capri;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a predictor did on each target: the DockQ of its models in the order that it ranked them. */
public final class Benchmark {
  /** The columns of {@link #targetRows}. */
  public static final List<String> TARGET_COLUMNS =
      List.of(
          "target models first_model first_dockq first_capri top5_dockq top10_dockq best_model best_dockq best_capri ranked_by status note"
              .split(" ", -1));

  /** The columns of {@link #summaryRows}. */
  public static final List<String> SUMMARY_COLUMNS =
      List.of("capri", "targets", "top1", "top5", "top10", "best");

  private static final Logger LOG = LoggerFactory.getLogger(Benchmark.class);
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /**
   * What is kept of a model.
   *
   * @param confidence what its predictor ranks by, or NaN
   * @param shape equal for copies of one model
   */
  private record Measured(double dockq, double confidence, int shape) {}

  private record Entry(String name, Measured measured, Status status) {
    double dockq() {
      return measured.dockq;
    }
  }

  private static final Measured FAILED = new Measured(Double.NaN, Double.NaN, 0);

  private final Comparer comparer;
  private final Map<String, List<Entry>> byTarget = new TreeMap<>();

  /** Starts with no models. */
  public Benchmark(Comparer comparer) {
    this.comparer = comparer;
  }

  /** Compares a batch's models, and returns the number of inputs that failed. */
  public int add(Batch batch) throws IOException {
    int[] partlyFailed = {0};
    int failed =
        batch.run(
            PredictionReader.withConfidences().results(this::measure),
            new Batch.Sink<>() {
              @Override
              public void accept(Input input, List<Result<Measured>> results) throws IOException {

                partlyFailed[0] +=
                    results.stream().anyMatch(result -> result.failure() != null) ? 1 : 0;
                for (Result<Measured> result : results) {
                  String name =
                      results.size() > 1 ? input.name() + "#" + result.number() : input.name();
                  Failure failure = result.failure();
                  add(
                      input,
                      new Entry(
                          name,
                          Objects.requireNonNullElse(result.value(), FAILED),
                          failure == null ? Status.OK : failure.status()));
                }
              }

              @Override
              public void reject(Input input, Failure failure) throws IOException {
                add(input, new Entry(input.name(), FAILED, failure.status()));
              }
            });
    long unmodelled =
        comparer.targets.all().stream().map(Target::name).distinct().count() - byTarget.size();
    if (unmodelled > 0) {
      LOG.warn("references that have no model, and are not counted: {}", unmodelled);
    }
    return failed + partlyFailed[0];
  }

  private Measured measure(Prediction model) throws IOException {
    double dockq = comparer.compare(model, comparer.targets.of(model.name())).dockq();
    Confidence confidence = model.confidence();
    double rank =
        Double.isNaN(confidence.rankingScore()) ? confidence.iptm() : confidence.rankingScore();
    return new Measured(dockq, rank, Arrays.hashCode(model.structure().coordinates()));
  }

  private void add(Input input, Entry entry) throws IOException {
    Target target;
    try {
      target = comparer.targets.of(input.name());
    } catch (InputException reported) {
      return;
    }
    // A reference that lies among the models would be the best of them.
    boolean isReference =
        entry.status == Status.OK && Files.isSameFile(input.file(), target.reference());
    if (!isReference) {
      byTarget.computeIfAbsent(target.name(), unused -> new ArrayList<>()).add(entry);
    }
  }

  /** One row for each target, in the order of their names. */
  public List<Row> targetRows() {
    return byTarget.entrySet().stream()
        .map(target -> row(target.getValue()).put("target", target.getKey()))
        .toList();
  }

  private static Row row(List<Entry> entries) {
    List<Entry> ranked = ranked(entries);
    if (ranked.isEmpty()) {
      return new Row().put("models", 0).status(entries.get(0).status);
    }
    Entry first = ranked.get(0);
    Entry best = best(ranked, ranked.size());
    long failed = entries.stream().filter(entry -> entry.status != Status.OK).count();
    return new Row()
        .put("models", ranked.size())
        .put("first_model", first.name)
        .put("first_dockq", CompareRows.rounded(first.dockq()))
        .put("first_capri", CompareRows.capri(first.dockq()))
        .put("top5_dockq", CompareRows.rounded(best(ranked, 5).dockq()))
        .put("top10_dockq", CompareRows.rounded(best(ranked, 10).dockq()))
        .put("best_model", best.name)
        .put("best_dockq", CompareRows.rounded(best.dockq()))
        .put("best_capri", CompareRows.capri(best.dockq()))
        .put("ranked_by", Double.isNaN(first.measured.confidence) ? "name" : "confidence")
        .put(
            "note",
            failed > 0 ? "models that could not be compared, and are left out: " + failed : null)
        .status(Status.OK);
  }

  /** For each class, the share of targets with a model that good or better among the first few. */
  public List<Row> summaryRows() {
    List<List<Entry>> pools = byTarget.values().stream().map(Benchmark::ranked).toList();
    return Stream.of(Capri.ACCEPTABLE, Capri.MEDIUM, Capri.HIGH)
        .map(
            least ->
                new Row()
                    .put("capri", least.toString())
                    .put("targets", pools.size())
                    .put("top1", success(pools, least, 1))
                    .put("top5", success(pools, least, 5))
                    .put("top10", success(pools, least, 10))
                    .put("best", success(pools, least, Integer.MAX_VALUE)))
        .toList();
  }

  private static double success(List<List<Entry>> pools, Capri least, int top) {
    double hits =
        pools.stream()
            .filter(
                pool -> !pool.isEmpty() && Capri.of(best(pool, top).dockq()).compareTo(least) >= 0)
            .count();
    return CompareRows.rounded(hits / pools.size());
  }

  private static Entry best(List<Entry> ranked, int top) {
    return ranked.stream()
        .limit(top)
        .min(Comparator.comparingDouble(entry -> -entry.dockq()))
        .orElseThrow();
  }

  /**
   * The distinct models that were compared, by confidence, and else by name with numbers as such.
   */
  private static List<Entry> ranked(List<Entry> entries) {
    Set<Integer> shapes = new HashSet<>();
    return entries.stream()
        .filter(entry -> entry.status == Status.OK)
        .sorted(
            Comparator.<Entry>comparingDouble(entry -> -entry.measured.confidence)
                .thenComparing(
                    entry ->
                        DIGITS
                            .matcher(entry.name)
                            .replaceAll(
                                number ->
                                    "0".repeat(Math.max(0, 20 - number.group().length()))
                                        + number.group())))
        .filter(entry -> shapes.add(entry.measured.shape))
        .toList();
  }
}
