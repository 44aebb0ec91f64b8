package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.core.Engine;
import bio.egg.structure.compare.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pool's distinct models in their final order, with their estimates and clusters. */
public final class Standings {
  /**
   * One distinct model.
   *
   * @param copies the other files that hold it
   * @param cluster from 1, in the order of the clusters' best models
   */
  public record Place(
      Candidate model,
      List<Candidate> copies,
      Map<Score, Distribution> scores,
      int cluster,
      int clusterSize) {}

  private final List<Place> places = new ArrayList<>();
  private final int[] order;
  private final Geometry geometry;
  private final Jury.Voters voters;
  private final @Nullable Votes contactWeights;
  private final boolean agreed;
  private final double agreement;
  private @Nullable Profile profile;

  /**
   * Ranks a pool.
   *
   * @param rules how agreement counts for each score; with none, the models keep their own
   *     estimates
   * @param afterEach called once for each distinct model, to show progress
   */
  public Standings(
      List<Candidate> pool, Map<Score, Consensus> rules, Engine engine, Runnable afterEach) {
    Distinct distinct = new Distinct(pool, engine);
    List<Candidate> models = distinct.models();
    geometry = distinct.geometry;
    voters = distinct.jury().voters;
    agreed = !rules.isEmpty() && distinct.scored() > 1;
    List<Map<Score, Distribution>> scores = new ArrayList<>();
    for (Candidate model : models) {
      scores.add(new EnumMap<>(Score.class));
      model
          .scores()
          .keySet()
          .forEach(score -> scores.get(scores.size() - 1).put(score, model.belief(score)));
    }
    Votes ofContacts = null;
    for (Map.Entry<Score, Consensus> rule :
        agreed ? rules.entrySet() : Set.<Map.Entry<Score, Consensus>>of()) {
      PoolKind kind = distinct.kind();
      List<Votes> votes = distinct.votes(rule.getKey());
      for (int model = 0; model < votes.size(); model++) {
        Votes its = votes.get(model);
        scores
            .get(model)
            .computeIfPresent(
                rule.getKey(),
                (score, own) -> own.value() == 0 ? own : rule.getValue().belief(its, own, kind));
      }
      ofContacts = rule.getKey() == Score.QS_BEST ? rule.getValue().weights(kind) : ofContacts;
    }
    contactWeights = ofContacts;
    order =
        IntStream.range(0, models.size())
            .boxed()
            .sorted(Comparator.comparingDouble(model -> -overall(scores.get(model))))
            .mapToInt(model -> model)
            .toArray();
    int[] clusters = geometry.clusters(order, afterEach);
    int[] sizes = new int[order.length];
    Arrays.stream(clusters).forEach(cluster -> sizes[cluster]++);
    for (int i = 0; i < order.length; i++) {
      places.add(
          new Place(
              models.get(order[i]),
              distinct.copiesOf(order[i]),
              scores.get(order[i]),
              clusters[i] + 1,
              sizes[clusters[i]]));
    }
    IntFunction<float[]> toBest = geometry.against(Score.QS_BEST, new int[] {order[0]});
    agreement =
        models.get(order[0]).scores().isEmpty()
            ? Double.NaN
            : Arrays.stream(order)
                .skip(1)
                .mapToDouble(model -> toBest.apply(model)[0])
                .average()
                .orElse(Double.NaN);
  }

  /** Returns QS-best, or failing that the TM-score, or failing that -1. */
  public static double overall(Map<Score, Distribution> scores) {
    Distribution found = scores.getOrDefault(Score.QS_BEST, scores.get(Score.TM_SCORE));
    return found == null ? -1 : found.value();
  }

  /** Returns the distinct models, best first. */
  public List<Place> places() {
    return Collections.unmodifiableList(places);
  }

  /** Returns whether the estimates rest on the pool too. */
  public boolean agreed() {
    return agreed;
  }

  /** Returns the other models' mean likeness to the best, by their contacts; NaN with no others. */
  public double agreement() {
    return agreement;
  }

  /** Returns what the pool does to the local estimates of the model at a place, from 0. */
  public synchronized Support support(int place) {
    if (!agreed) {
      return Support.NONE;
    }
    if (profile == null) {
      profile = new Profile(geometry, voters);
    }
    return profile.of(order[place], Objects.requireNonNullElse(contactWeights, Votes.OWN_ALONE));
  }
}
