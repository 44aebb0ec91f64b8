package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.evidence.Weighing;
import bio.egg.structure.compare.Score;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a model weighs the networks' estimates with other evidence. It is fitted after training, and
 * stored with the networks.
 *
 * @param weighings one for each set of a predictor's confidences
 * @param pools for each score
 */
public record Combination(List<Weighing> weighings, Map<Score, Consensus> pools) {
  /** That of a model which knows only coordinates. */
  public static final Combination NONE = new Combination(List.of(), Map.of());

  /** Copies the collections. */
  public Combination {
    weighings = List.copyOf(weighings);
    pools = Collections.unmodifiableMap(new TreeMap<>(pools));
  }
}
