package bio.egg.assess.internal.evidence;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.compare.Score;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to weigh one set of evidence.
 *
 * @param evidence the kinds of the predictor's confidence that it is for
 * @param scores for the whole model, or for two sides
 * @param accuracy for an interface; null if the networks give no local estimates, as the next two
 * @param lddt for a residue
 * @param inInterface for a residue's chance of being in the true interface
 */
public record Weighing(
    List<Evidence> evidence,
    Map<Score, Formula> scores,
    Map<Score, Spread> spreads,
    @Nullable Formula accuracy,
    @Nullable Formula lddt,
    @Nullable Formula inInterface) {
  /** The kinds of evidence that a predictor can give. */
  public static final List<Evidence> KINDS = List.of(Evidence.PLDDT, Evidence.IPTM, Evidence.PAE);

  /** Copies the collections. */
  public Weighing {
    evidence = List.copyOf(evidence);
    scores = Map.copyOf(scores);
    spreads = Map.copyOf(spreads);
  }

  /** Returns the kinds of evidence in a predictor's confidences. */
  public static List<Evidence> kindsOf(Confidence confidence) {
    return KINDS.stream().filter(confidence::has).toList();
  }

  /** Returns the weighing for some kinds of evidence, or null if there is none. */
  public static @Nullable Weighing among(List<Weighing> weighings, List<Evidence> kinds) {
    return weighings.stream().filter(one -> one.evidence.equals(kinds)).findAny().orElse(null);
  }

  /** Returns what to believe of a score. */
  public Distribution estimate(Score score, Map<Clue, Double> clues) {
    return Objects.requireNonNull(spreads.get(score))
        .around(Objects.requireNonNull(scores.get(score)).share(clues));
  }
}
