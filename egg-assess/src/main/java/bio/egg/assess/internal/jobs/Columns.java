package bio.egg.assess.internal.jobs;

import bio.egg.assess.Estimate;
import bio.egg.assess.Interval;
import bio.egg.assess.table.Row;
import bio.egg.structure.Confidence;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cells that {@code egg score} and {@code egg rank} have in common. */
final class Columns {
  static final String ESTIMATES = "tm_score qs_best tm_low tm_high qs_low qs_high";

  /** The predictor's scores for a model. */
  static final String OF_MODEL = confidences(EnumSet.of(Confidence.Measure.IPSAE_MIN));

  /** Those for a pair of chains. */
  static final String OF_PAIR =
      confidences(EnumSet.of(Confidence.Measure.PTM, Confidence.Measure.RANKING_SCORE));

  private Columns() {}

  private static String confidences(EnumSet<Confidence.Measure> without) {
    return EnumSet.complementOf(without).stream()
        .map(Confidence.Measure::column)
        .collect(Collectors.joining(" "));
  }

  /** Splits a text of column names at its spaces. */
  static List<String> split(String names) {
    return List.of(names.split(" ", -1));
  }

  /** An estimate has six decimals, so that the models of a large pool seldom tie. */
  static Row estimates(Function<Score, Optional<Estimate>> estimates) {
    Row row = new Row();
    for (Score score : Score.values()) {
      String prefix = score == Score.TM_SCORE ? "tm" : "qs";
      estimates
          .apply(score)
          .ifPresent(
              estimate -> {
                Interval interval = estimate.interval(0.9);
                row.put(score.column(), rounded(estimate.value(), 6, RoundingMode.HALF_EVEN))
                    .put(prefix + "_low", rounded(interval.low(), 3, RoundingMode.FLOOR))
                    .put(prefix + "_high", rounded(interval.high(), 3, RoundingMode.CEILING));
              });
    }
    // One protein chain on a nucleic acid has the predictor's scores, and none of ours.
    return row.has("tm_score") || row.has("qs_best") ? row : row.status(Status.SINGLE_CHAIN);
  }

  static Row withConfidence(Row row, Map<Confidence.Measure, Double> scores) {
    scores.forEach((measure, value) -> row.put(measure.column(), rounded(value)));
    return row;
  }

  /** Returns a value to four decimals, or null for NaN. */
  static @Nullable BigDecimal rounded(double value) {
    return Double.isFinite(value) ? rounded(value, 4, RoundingMode.HALF_EVEN) : null;
  }

  private static BigDecimal rounded(double value, int decimals, RoundingMode mode) {
    return BigDecimal.valueOf(value).setScale(decimals, mode);
  }
}
