package bio.egg.train.internal.fit;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.table.Row;
import bio.egg.train.internal.metrics.Metrics;
import bio.egg.train.internal.metrics.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.util.Precision;

/**
 * The table that tells how well a combination does on families and targets that it was not fitted
 * on.
 */
public final class Figures {
  /** Its columns. For pools, {@code pearson} is the mean over the pools. */
  public static final List<String> COLUMNS =
      List.of(
          "set",
          "evidence",
          "score",
          "predictor",
          "models",
          "l1",
          "pearson",
          "top1_loss",
          "covered");

  /** The predictor that is being fitted. */
  static final String COMBINED = "combined";

  private record Key(String set, String evidence, String score, String predictor) {}

  private final Map<Key, List<Outcome>> outcomes = new LinkedHashMap<>();
  private final Map<Key, Mean> covered = new HashMap<>();
  private final Set<Key> pooled = new HashSet<>();

  /** Where the outcomes of several predictors go. */
  final class Group {
    private final Function<String, Key> key;

    private Group(Function<String, Key> key) {
      this.key = key;
    }

    /** Adds one model. {@code pool} is empty where models are not compared within pools. */
    void add(String predictor, String pool, double estimate, double truth) {
      outcomes
          .computeIfAbsent(key.apply(predictor), any -> new ArrayList<>())
          .add(new Outcome(pool, estimate, truth));
      if (!pool.isEmpty()) {
        pooled.add(key.apply(predictor));
      }
    }

    void add(String predictor, String pool, Distribution belief, double truth) {
      add(predictor, pool, belief.value(), truth);
      covered
          .computeIfAbsent(key.apply(predictor), any -> new Mean())
          .increment(belief.low(0.9) <= truth && truth <= belief.high(0.9) ? 1 : 0);
    }
  }

  Group of(String set, String evidence, String score) {
    return new Group(predictor -> new Key(set, evidence, score, predictor));
  }

  /**
   * Returns a row for each predictor, and for the best constant, whose top-1 loss is a random
   * pick's.
   */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    outcomes.entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Key, List<Outcome>>, String>comparing(entry -> entry.getKey().set)
                .thenComparing(entry -> entry.getKey().evidence)
                .thenComparing(entry -> entry.getKey().score))
        .forEach(
            entry -> {
              Key key = entry.getKey();
              if (key.predictor.equals(COMBINED)) {
                double median =
                    new Median()
                        .evaluate(entry.getValue().stream().mapToDouble(Outcome::truth).toArray());
                rows.add(
                    row(
                            key,
                            entry.getValue().stream()
                                .map(one -> new Outcome(one.target(), median, one.truth()))
                                .toList())
                        .put("predictor", "constant")
                        .put("covered", (Number) null));
              }
              rows.add(row(key, entry.getValue()));
            });
    return rows;
  }

  private Row row(Key key, List<Outcome> found) {
    Metrics metrics = Metrics.of(found);
    return new Row()
        .put("set", key.set)
        .put("evidence", key.evidence)
        .put("score", key.score)
        .put("predictor", key.predictor)
        .put("models", metrics.models())
        .put("l1", Precision.round(metrics.l1(), 3))
        .put("pearson", Precision.round(metrics.pearson(), 3))
        .put(
            "top1_loss", pooled.contains(key) ? Precision.round(metrics.top1Loss(), 3) : Double.NaN)
        .put("covered", Precision.round(covered.getOrDefault(key, new Mean()).getResult(), 3));
  }
}
