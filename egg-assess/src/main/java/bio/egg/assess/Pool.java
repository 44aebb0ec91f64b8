package bio.egg.assess;

import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Standings;
import bio.egg.assess.internal.pool.Targets;
import bio.egg.structure.Prediction;
import java.io.IOException;
import java.util.List;

/** The models of one target. {@link Egg#rank} orders them. Immutable. */
public final class Pool {
  /** Assesses each model, reading it first if need be. */
  @FunctionalInterface
  interface Source {
    List<Candidate> candidates(Egg egg) throws IOException;
  }

  private final String target;
  private final int size;
  private final Source source;

  Pool(String target, int size, Source source) {
    this.target = target;
    this.size = size;
    this.source = source;
  }

  /** Takes these models for those of one target. */
  public static Pool of(List<Prediction> models) {
    List<Prediction> kept = List.copyOf(models);
    if (kept.isEmpty()) {
      throw new IllegalArgumentException("a pool needs a model");
    }
    return new Pool(
        Targets.nameOfAll(kept.stream().map(Prediction::name).toList()),
        kept.size(),
        egg -> kept.stream().map(model -> Candidate.of(egg.findings(model))).toList());
  }

  /** Returns the target's name: that of its models' folder, or what their names share. */
  public String target() {
    return target;
  }

  /** Returns the number of its models, copies included. */
  public int size() {
    return size;
  }

  Ranking rank(Egg egg) throws IOException {
    return new Ranking(
        egg,
        target,
        new Standings(
            source.candidates(egg), egg.model().combination().pools(), egg.engine(), () -> {}));
  }

  @Override
  public String toString() {
    return "Pool of " + size + " models of " + target;
  }
}
