package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.evidence.Findings;
import bio.egg.assess.internal.evidence.Notes;
import bio.egg.assess.internal.evidence.Spread;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.compare.Score;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a model that has been assessed alone, until its pool is known.
 *
 * @param scores for each score, the estimate and then its quantiles at {@link Spread#PROBABILITIES}
 * @param weakestLink the accuracy of the worst interface that is needed to hold all chains together
 */
public record Candidate(
    String name,
    int number,
    Map<Score, List<Double>> scores,
    Set<Evidence> evidence,
    String predictor,
    Map<Confidence.Measure, Double> confidence,
    double weakestLink,
    @Nullable String note,
    Outline outline) {
  /** Best first. Names break ties, so that the order of the files does not matter. */
  static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingDouble(Candidate::merit)
          .reversed()
          .thenComparing(Candidate::name)
          .thenComparingInt(Candidate::number);

  /** Keeps what a pool needs of a model's findings. */
  public static Candidate of(Findings findings) {
    Prediction prediction = findings.prediction();
    Map<Score, List<Double>> scores = new EnumMap<>(Score.class);
    findings
        .scores()
        .forEach(
            (score, belief) ->
                scores.put(
                    score,
                    Stream.concat(
                            Stream.of(belief.value()),
                            Spread.PROBABILITIES.stream().map(belief::quantile))
                        .toList()));
    return new Candidate(
        prediction.name(),
        prediction.number(),
        scores,
        findings.evidence(),
        prediction.confidence().predictor(),
        findings.confidence(),
        weakestLink(findings),
        Notes.of(prediction).orElse(null),
        Outline.of(prediction.structure(), findings.focus().view()));
  }

  /** Adds chain after chain by the best interface that is left, and returns the worst of those. */
  private static double weakestLink(Findings findings) {
    int chains = findings.focus().view().structure().chainCount();
    if (chains < 3 || findings.focus().output().local() == null) {
      return 1;
    }
    List<Findings.Joint> joints =
        findings.interfaces().stream()
            .filter(one -> one.pair().isProtein() && one.pair().contactCount() > 0)
            .sorted(Comparator.comparingDouble(Findings.Joint::accuracy).reversed())
            .toList();
    BitSet joined = new BitSet();
    joined.set(0);
    double weakest = 1;
    while (joined.cardinality() < chains) {
      Optional<Findings.Joint> next =
          joints.stream()
              .filter(
                  one ->
                      joined.get(one.pair().first().index())
                          != joined.get(one.pair().second().index()))
              .findFirst();
      if (next.isEmpty()) {
        return 0;
      }
      joined.set(next.get().pair().first().index());
      joined.set(next.get().pair().second().index());
      weakest = Math.min(weakest, next.get().accuracy());
    }
    return weakest;
  }

  /** Returns what is believed of a score from this model alone. */
  public Distribution belief(Score score) {
    List<Double> numbers = Objects.requireNonNull(scores.get(score));
    return Spread.through(
        numbers.get(0), numbers.stream().skip(1).mapToDouble(number -> number).toArray());
  }

  /** Returns QS-best, or failing that the TM-score, or failing that the predictor's ipTM. */
  double merit() {
    List<Double> numbers = scores.getOrDefault(Score.QS_BEST, scores.get(Score.TM_SCORE));
    return numbers != null ? numbers.get(0) : confidence.getOrDefault(Confidence.Measure.IPTM, 0.0);
  }
}
