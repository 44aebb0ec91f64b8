package bio.egg.assess.internal.pool;

import bio.egg.core.Engine;
import bio.egg.structure.Evidence;
import bio.egg.structure.compare.Score;
import java.util.Comparator;
import java.util.List;

/** A pool without its copies, best first by each model's own estimate, and its jury. */
public final class Distinct {
  private final List<List<Candidate>> groups;
  private final List<Candidate> models;
  private final int scored;
  private final Jury jury;
  final Geometry geometry;

  /** Finds the copies, and compares the other models. */
  public Distinct(List<Candidate> pool, Engine engine) {
    // A model with no estimates, which only a declared pool can mix in, comes last and has no vote.
    groups =
        Copies.of(pool).stream()
            .sorted(Comparator.comparing(group -> group.get(0).scores().isEmpty()))
            .toList();
    models = groups.stream().map(group -> group.get(0)).toList();
    scored = (int) models.stream().filter(model -> !model.scores().isEmpty()).count();
    geometry = new Geometry(models.stream().map(Candidate::outline).toList());
    jury =
        new Jury(
            models.stream().limit(Math.max(1, scored)).mapToDouble(Candidate::merit).toArray(),
            geometry,
            engine);
  }

  public List<Candidate> models() {
    return models;
  }

  List<Candidate> copiesOf(int model) {
    return groups.get(model).stream().skip(1).toList();
  }

  /** Returns how many of the first models have estimates. */
  int scored() {
    return scored;
  }

  Jury jury() {
    return jury;
  }

  public PoolKind kind() {
    boolean samples =
        models.stream()
            .allMatch(
                model ->
                    model.predictor().equals(models.get(0).predictor())
                        && (model.evidence().contains(Evidence.IPTM)
                            || model.evidence().contains(Evidence.PAE)));
    return samples ? PoolKind.SAMPLES : PoolKind.mixed(scored, jury.poses());
  }

  /** Returns the votes for each model that has estimates. */
  public List<Votes> votes(Score score) {
    return jury.votes(
        score,
        models.stream().limit(scored).mapToDouble(model -> model.belief(score).value()).toArray());
  }
}
