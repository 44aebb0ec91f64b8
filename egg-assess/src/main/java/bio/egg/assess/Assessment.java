package bio.egg.assess;

import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.assess.internal.network.NetworkOutput;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Score;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that is estimated of one model of a complex. Immutable. */
public final class Assessment {
  private final Map<Score, Estimate> estimates = new EnumMap<>(Score.class);
  private final @Nullable LocalEstimates local;

  Assessment(Structure structure, NetworkOutput output) {
    output
        .scores()
        .forEach((score, distribution) -> estimates.put(score, new Estimate(distribution)));
    LocalLogits logits = output.local();
    local = logits == null ? null : new LocalEstimates(structure, logits);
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
