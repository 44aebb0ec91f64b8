package bio.egg.assess;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is estimated of one model of a complex. Immutable. */
public final class Assessment {
  private final Map<Score, Estimate> estimates;
  private final @Nullable LocalEstimates local;

  Assessment(Map<Score, Estimate> estimates, @Nullable LocalEstimates local) {
    this.estimates = Map.copyOf(estimates);
    this.local = local;
  }

  /** Returns the estimated TM-score, which a network trained only for QS-best does not have. */
  public Estimate tmScore() {
    return required(Score.TM_SCORE);
  }

  /** Returns the estimated QS-best, which a network trained only for the TM-score does not have. */
  public Estimate qsBest() {
    return required(Score.QS_BEST);
  }

  /** Returns an estimate, if the network was trained for that score. */
  public Optional<Estimate> estimate(Score score) {
    return Optional.ofNullable(estimates.get(score));
  }

  /** Returns the mean of each estimate, and of each of its quantiles. */
  static Assessment mean(List<Assessment> members) {
    Map<Score, Estimate> means = new EnumMap<>(Score.class);
    for (Score score : members.get(0).estimates.keySet()) {
      List<Estimate> all = members.stream().map(member -> member.required(score)).toList();
      means.put(
          score,
          new Estimate(
              all.stream().mapToDouble(Estimate::value).sum() / all.size(),
              probability ->
                  all.stream().mapToDouble(one -> one.quantile(probability)).sum() / all.size()));
    }
    List<LocalEstimates> local =
        members.stream().flatMap(member -> Stream.ofNullable(member.local)).toList();
    return new Assessment(means, local.isEmpty() ? null : LocalEstimates.mean(local));
  }

  private Estimate required(Score score) {
    return estimate(score)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "the network was not trained to estimate " + score.column()));
  }

  /** Returns each pair of chains that touch; none if the network gives no local estimates. */
  public List<InterfaceEstimate> interfaces() {
    return local == null ? List.of() : local.interfaces();
  }

  /**
   * Returns each residue, in the structure's order; none if the network gives no local estimates.
   */
  public List<ResidueEstimate> residues() {
    return local == null ? List.of() : local.residues();
  }

  @Override
  public String toString() {
    return new TreeMap<>(estimates).toString();
  }
}
