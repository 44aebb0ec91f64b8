package bio.egg.assess;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Journal;
import bio.egg.assess.internal.pool.Standings;
import bio.egg.assess.internal.pool.Targets;
import bio.egg.assess.internal.read.Result;
import bio.egg.core.Engine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rankings of all the targets among some files: what {@code egg rank} prints. Immutable.
 *
 * <pre>{@code
 * Screen screen = Screen.with(egg).rank(new Batch(inputs.list(), 4));
 * }</pre>
 */
public final class Screen {
  private final Egg egg;
  private final List<Ranking> rankings;
  private final List<Rejected> failures;
  private final Map<String, Input> inputs;

  /**
   * A file, or one of its models, that could not be assessed.
   *
   * @param number which model of the file it is, from 1; or 0 for the whole file
   */
  public record Rejected(String name, int number, Failure failure) {}

  private Screen(
      Egg egg, List<Ranking> rankings, List<Rejected> failures, Map<String, Input> inputs) {
    this.egg = egg;
    this.rankings = rankings;
    this.failures = failures;
    this.inputs = inputs;
  }

  /** Starts one, whose pools are found from the models' sequences. */
  public static Builder with(Egg egg) {
    return new Builder(egg);
  }

  /** Returns each target's ranking, the one with the best model first. */
  public List<Ranking> rankings() {
    return rankings;
  }

  /** Returns what could not be assessed, by name. */
  public List<Rejected> failures() {
    return failures;
  }

  /**
   * Reads some models again, and returns what a function makes of each one's full assessment. A
   * model that fails is logged, and has no result.
   *
   * @param work called on several threads at once
   */
  public <T> Map<Ranking.Entry, T> revisit(
      Collection<Ranking.Entry> entries, int threads, Function<Assessment, T> work)
      throws IOException {
    Map<String, Map<Integer, Ranking.Entry>> wanted =
        entries.stream()
            .collect(
                Collectors.groupingBy(
                    Ranking.Entry::name,
                    TreeMap::new,
                    Collectors.toMap(Ranking.Entry::number, entry -> entry)));
    Map<Ranking.Entry, T> found = new ConcurrentHashMap<>();
    new Batch(wanted.keySet().stream().map(inputs::get).toList(), threads)
        .run(
            egg.reader()
                .results(
                    prediction -> {
                      Ranking.Entry entry =
                          wanted.getOrDefault(prediction.name(), Map.of()).get(prediction.number());
                      if (entry != null) {
                        found.put(entry, work.apply(entry.assess(prediction)));
                      }
                      return prediction.number();
                    }),
            (input, done) -> {});
    return found;
  }

  /** The options of a screen. */
  public static final class Builder {
    private final Egg egg;
    private Function<String, @Nullable String> targets = name -> null;
    private boolean onePool;
    private int threads = 1;
    private Runnable afterEach = () -> {};
    private @Nullable Journal journal;

    private Builder(Egg egg) {
      this.egg = egg;
    }

    /** Takes all the models for those of one target, whatever their sequences. */
    public Builder onePool() {
      onePool = true;
      return this;
    }

    /** Gives the target of a model's name, or null to find it from the model's sequences. */
    public Builder targets(Function<String, @Nullable String> ofName) {
      targets = ofName;
      return this;
    }

    /** Sets the threads that compare the models, once the batch has assessed them. */
    public Builder threads(int count) {
      threads = count;
      return this;
    }

    /** Sets what is called, on any thread, for each distinct model that has been compared. */
    public Builder afterEachCompared(Runnable progress) {
      afterEach = progress;
      return this;
    }

    /** Sets where the command keeps its work, so that it can be resumed. */
    public Builder journal(Journal kept) {
      journal = kept;
      return this;
    }

    /** Assesses a batch's models, finds their pools, and ranks each. */
    public Screen rank(Batch batch) throws IOException {
      List<Result<Candidate>> results = new ArrayList<>();
      Map<String, Input> inputs = new HashMap<>();
      Batch.Task<List<Result<Candidate>>> task = task();
      batch.run(
          journal == null ? task : journal.around(task),
          new Batch.Sink<>() {
            @Override
            public void accept(Input input, List<Result<Candidate>> models) {
              if (inputs.putIfAbsent(input.name(), input) == null) {
                results.addAll(models);
              }
            }

            @Override
            public void reject(Input input, Failure failure) {
              accept(input, List.of(new Result<>(input.name(), 0, null, failure)));
            }
          });
      return rank(results, inputs);
    }

    /** Returns the work on one file, for those who spread it over machines. */
    public Batch.Task<List<Result<Candidate>>> task() {
      return egg.reader().results(prediction -> Candidate.of(egg.findings(prediction)));
    }

    /** Ranks what {@link #task} has made. Such a screen cannot {@link #revisit} its models. */
    public Screen rank(List<Result<Candidate>> results) {
      return rank(results, Map.of());
    }

    private Screen rank(List<Result<Candidate>> results, Map<String, Input> inputs) {
      List<Candidate> models =
          results.stream().flatMap(result -> Stream.ofNullable(result.value())).toList();
      String all = Targets.nameOfAll(models.stream().map(Candidate::name).toList());
      List<Map.Entry<String, List<Candidate>>> pools =
          List.copyOf(
              Targets.of(
                      models, Candidate::name, Candidate::outline, onePool ? name -> all : targets)
                  .entrySet());
      Ranking[] ranked = new Ranking[pools.size()];
      try (Engine engine = Engine.java(threads)) {
        // Threads go to the pools where there are many, and else to each pool's models.
        boolean many = pools.size() > 4 * threads;
        Engine alone = Engine.java(1);
        (many ? engine : alone)
            .runAll(
                ranked.length,
                i ->
                    ranked[i] =
                        new Ranking(
                            egg,
                            pools.get(i).getKey(),
                            new Standings(
                                pools.get(i).getValue(),
                                egg.model().combination().pools(),
                                many ? alone : engine,
                                afterEach)));
      }
      return new Screen(
          egg,
          Stream.of(ranked)
              .sorted(Comparator.comparingDouble(ranking -> -ranking.bestEstimate()))
              .toList(),
          results.stream()
              .flatMap(
                  result ->
                      Stream.ofNullable(result.failure())
                          .map(failure -> new Rejected(result.name(), result.number(), failure)))
              .sorted(Comparator.comparing(Rejected::name).thenComparingInt(Rejected::number))
              .toList(),
          inputs);
    }
  }
}
