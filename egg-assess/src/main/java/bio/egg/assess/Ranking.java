package bio.egg.assess;

import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Standings;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.compare.Score;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The distinct models of one target, best first. Immutable. */
public final class Ranking {
  /** The QS-best from which a pose is credible. */
  private static final double CREDIBLE = 0.7;

  /** The QS-best under which it is unlikely. */
  private static final double UNLIKELY = 0.4;

  /** Whether to believe a target's best pose. None of these is a measurement of binding. */
  public enum Call {
    /** The pose is probably right. */
    CREDIBLE,
    /** It could be right or wrong. */
    DOUBTFUL,
    /** It is probably wrong. */
    UNLIKELY
  }

  /** One distinct model. It holds neither coordinates nor the PAE. */
  public final class Entry {
    private final int index;
    private final Standings.Place place;
    private final Candidate file;

    private Entry(int index, Standings.Place place, Candidate file) {
      this.index = index;
      this.place = place;
      this.file = file;
    }

    /** Returns its file's name, as the user knows it. */
    public String name() {
      return file.name();
    }

    /** Returns which model of its file it is, from 1. */
    public int number() {
      return file.number();
    }

    /** Returns its place in the pool, from 1. */
    public int rank() {
      return index + 1;
    }

    /** Returns the estimated TM-score. */
    public Estimate tmScore() {
      return Estimate.required(place.scores(), Score.TM_SCORE);
    }

    /** Returns the estimated QS-best. */
    public Estimate qsBest() {
      return Estimate.required(place.scores(), Score.QS_BEST);
    }

    /** Returns an estimate, if there is one; see {@link Assessment#estimate}. */
    public Optional<Estimate> estimate(Score score) {
      return Optional.ofNullable(place.scores().get(score)).map(Estimate::new);
    }

    /**
     * Returns its cluster of like poses. Clusters count from 1, in the order of their best models.
     */
    public int cluster() {
      return place.cluster();
    }

    /** Returns the number of distinct models in its cluster. */
    public int clusterSize() {
      return place.clusterSize();
    }

    /** Returns what the estimates rest on. */
    public Set<Evidence> evidence() {
      Set<Evidence> kinds = EnumSet.copyOf(place.model().evidence());
      if (standings.agreed() && !place.scores().isEmpty()) {
        kinds.add(Evidence.POOL);
      }
      return Collections.unmodifiableSet(kinds);
    }

    /** Returns the predictor's own scores, and those computed from its confidences alone. */
    public Map<Confidence.Measure, Double> confidence() {
      return Collections.unmodifiableMap(file.confidence());
    }

    /** Says what the estimates do not take into account. */
    public Optional<String> note() {
      return Optional.ofNullable(file.note());
    }

    /** Returns the other files that hold the same model. They share its rank and estimates. */
    public List<Entry> copies() {
      return file.equals(place.model())
          ? place.copies().stream().map(copy -> new Entry(index, place, copy)).toList()
          : List.of();
    }

    /**
     * Returns all that is estimated of it, down to interfaces and residues, given its prediction
     * again.
     */
    public Assessment assess(Prediction prediction) {
      return new Assessment(egg.findings(prediction), place.scores(), standings.support(index));
    }
  }

  private final Egg egg;
  private final String target;
  private final Standings standings;
  private final List<Entry> entries;

  Ranking(Egg egg, String target, Standings standings) {
    this.egg = egg;
    this.target = target;
    this.standings = standings;
    List<Standings.Place> places = standings.places();
    entries =
        IntStream.range(0, places.size())
            .mapToObj(i -> new Entry(i, places.get(i), places.get(i).model()))
            .toList();
  }

  /** Returns the target's name: that of its models' folder, or what their names share. */
  public String target() {
    return target;
  }

  /** Returns the distinct models, best first by QS-best. There is at least one. */
  public List<Entry> entries() {
    return entries;
  }

  /** Returns the model to take. */
  public Entry best() {
    return entries.get(0);
  }

  /** Returns the best model of each of the best clusters, at most so many. */
  public List<Entry> top(int clusters) {
    Set<Integer> seen = new HashSet<>();
    return entries.stream()
        .filter(entry -> entry.cluster() <= clusters && seen.add(entry.cluster()))
        .toList();
  }

  /** Returns how alike the other models' contacts are to the best one's, from 0 to 1 on average. */
  public OptionalDouble agreement() {
    return DoubleStream.of(standings.agreement()).filter(Double::isFinite).findAny();
  }

  /**
   * Returns whether to believe the best pose; empty if there is no estimate of QS-best. With three
   * chains or more, each must be held by a good interface, so that an antibody's own interface does
   * not vouch for its pose on the antigen.
   */
  public Optional<Call> call() {
    return best()
        .estimate(Score.QS_BEST)
        .map(estimate -> Math.min(estimate.value(), best().file.weakestLink()))
        .map(
            score ->
                score >= CREDIBLE
                    ? Call.CREDIBLE
                    : score >= UNLIKELY ? Call.DOUBTFUL : Call.UNLIKELY);
  }

  double bestEstimate() {
    return Standings.overall(best().place.scores());
  }

  @Override
  public String toString() {
    return "Ranking of " + entries.size() + " models of " + target;
  }
}
