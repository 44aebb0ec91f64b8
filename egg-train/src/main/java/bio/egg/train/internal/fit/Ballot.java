package bio.egg.train.internal.fit;

import bio.egg.assess.internal.evidence.Findings;
import bio.egg.assess.internal.evidence.Weighing;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Distinct;
import bio.egg.assess.internal.pool.PoolKind;
import bio.egg.assess.internal.pool.Votes;
import bio.egg.core.Engine;
import bio.egg.structure.compare.Score;
import bio.egg.train.Example;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One labelled pool's votes for one score.
 *
 * @param set its source, by which results are reported
 * @param family pools of one family are never split between fitting and measuring
 * @param own what is believed of each model alone
 * @param fitted false for a pool that is only measured
 */
record Ballot(
    String set,
    String target,
    String family,
    Score score,
    PoolKind kind,
    List<Votes> votes,
    List<Distribution> own,
    List<Double> truth,
    boolean fitted) {
  /** Returns the ballots of a pool of labelled models; none if fewer than two are distinct. */
  static List<Ballot> of(String set, List<Seen> models, List<Weighing> weighings, Engine engine) {
    Map<String, Example> byName = new HashMap<>();
    List<Candidate> candidates = new ArrayList<>();
    for (Seen model : models) {
      byName.put(model.whole().prediction().name(), model.example());
      candidates.add(Candidate.of(new Findings(model.whole(), model.whole(), weighings)));
    }
    Distinct pool = new Distinct(candidates, engine);
    Example first = models.get(0).example();
    return pool.models().size() < 2
        ? List.of()
        : candidates.get(0).scores().keySet().stream()
            .map(
                score ->
                    new Ballot(
                        set + (pool.kind().samples() ? ", one predictor's samples" : ""),
                        first.target(),
                        first.family(),
                        score,
                        pool.kind(),
                        pool.votes(score),
                        pool.models().stream().map(model -> model.belief(score)).toList(),
                        pool.models().stream()
                            .map(
                                model ->
                                    Objects.requireNonNull(byName.get(model.name())).score(score))
                            .toList(),
                        /* fitted= */ true))
            .toList();
  }
}
