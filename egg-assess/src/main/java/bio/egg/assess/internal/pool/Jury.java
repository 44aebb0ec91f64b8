package bio.egg.assess.internal.pool;

import bio.egg.core.Engine;
import bio.egg.structure.compare.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The models that vote, with their shares of the vote. A model's weight grows steeply with its own
 * estimate, and near-copies share part of theirs. Of a large pool a sample votes, so that the cost
 * grows as the pool does.
 */
public final class Jury {
  /** A model that is estimated this much higher has e times the weight. */
  private static final double STEEPNESS = 0.1;

  /** The power of the likeness at which another model counts as a near-copy. */
  private static final int NEAR_COPY = 8;

  /** Near-copies that number n have together n to this power times the weight of one. */
  private static final Map<Score, Double> CROWD = Map.of(Score.QS_BEST, 0.5, Score.TM_SCORE, 0.25);

  /** A jury whose own mean estimate is this low has agreed on a wrong pose, and lifts no model. */
  private static final double UNTRUSTED = 0.25;

  /** From this one on, its consensus counts in full. */
  private static final double TRUSTED = 0.5;

  private static final int MOST_FOR_CONTACTS = 256;

  /** A superposition costs far more than a comparison of contacts. */
  private static final int MOST_FOR_SHAPES = 48;

  /** Some models, each with its share of the vote. */
  static final class Voters {
    final int[] models;
    final double[] shares;

    /** Draws at even steps through the weights, so that a model's chance is as its weight. */
    Voters(double[] weights, int most) {
      double[] drawn = weights.clone();
      if (Arrays.stream(weights).filter(weight -> weight > 0).count() > most) {
        double step = step(weights, most);
        double passed = step / 2;
        for (int model = 0; model < weights.length; model++) {
          // A model that is sure to be drawn keeps its own weight.
          if (weights[model] < step) {
            passed += weights[model];
            drawn[model] = passed >= step ? step : 0;
            passed -= drawn[model];
          }
        }
      }
      models = IntStream.range(0, drawn.length).filter(model -> drawn[model] > 0).toArray();
      double total = Arrays.stream(drawn).sum();
      shares = Arrays.stream(models).mapToDouble(model -> drawn[model] / total).toArray();
    }

    /** Returns the step at which so many are drawn, where each heavier model takes one seat. */
    private static double step(double[] weights, int most) {
      double[] rising = Arrays.stream(weights).sorted().toArray();
      double[] sums = rising.clone();
      for (int i = 1; i < sums.length; i++) {
        sums[i] += sums[i - 1];
      }
      int light = rising.length;
      int seats = most;
      while (seats > 1 && rising[light - 1] >= sums[light - 1] / seats) {
        light--;
        seats--;
      }
      return sums[light - 1] / seats;
    }
  }

  private final Likeness likeness;
  private final Engine engine;
  private final float[][] contacts;
  private final double poses;
  private final double trust;
  private final double[] nearCopies;
  private final Voters drawn;
  final Voters voters;

  /**
   * Seats the jury.
   *
   * @param merits each model's own estimate, highest first
   * @param engine lends its threads
   */
  public Jury(double[] merits, Likeness likeness, Engine engine) {
    this.likeness = likeness;
    this.engine = engine;
    double[] weights =
        Arrays.stream(merits).map(merit -> Math.exp((merit - merits[0]) / STEEPNESS)).toArray();
    drawn = new Voters(weights, MOST_FOR_CONTACTS);
    contacts = rows(Score.QS_BEST, drawn.models, merits.length);
    double total = Arrays.stream(weights).sum();
    nearCopies = new double[drawn.models.length];
    for (float[] row : contacts) {
      for (int i = 0; i < row.length; i++) {
        nearCopies[i] += row[i] == 0 ? 0 : Math.pow(row[i], NEAR_COPY);
      }
    }
    poses =
        IntStream.range(0, nearCopies.length)
            .mapToDouble(i -> drawn.shares[i] * total / weights[drawn.models[i]] / nearCopies[i])
            .sum();
    voters = new Voters(weights(Score.QS_BEST), Integer.MAX_VALUE);
    double merit =
        IntStream.range(0, nearCopies.length)
            .mapToDouble(i -> voters.shares[i] * merits[voters.models[i]])
            .sum();
    trust = Math.max(0, Math.min(1, (merit - UNTRUSTED) / (TRUSTED - UNTRUSTED)));
  }

  private double[] weights(Score score) {
    double[] weights = new double[contacts.length];
    for (int i = 0; i < nearCopies.length; i++) {
      weights[drawn.models[i]] =
          drawn.shares[i] * Math.pow(nearCopies[i], CROWD.getOrDefault(score, 1.0) - 1);
    }
    return weights;
  }

  private float[][] rows(Score score, int[] references, int size) {
    IntFunction<float[]> row = likeness.against(score, references);
    float[][] rows = new float[size][];
    engine.runAll(size, model -> rows[model] = row.apply(model));
    for (int i = 0; i < references.length; i++) {
      rows[references[i]][i] = 1;
    }
    return rows;
  }

  /** Returns about how many models the pool has when near-copies count as one. */
  public double poses() {
    return poses;
  }

  /** Returns each model's votes for a score, given each one's own estimate of it. */
  public List<Votes> votes(Score score, double[] own) {
    Voters seated = voters;
    float[][] rows = contacts;
    if (score == Score.TM_SCORE) {
      seated = new Voters(weights(score), MOST_FOR_SHAPES);
      rows = rows(score, seated.models, own.length);
    }
    float[][] toBest = rows(score, new int[] {0}, own.length);
    double agreement =
        own.length == 1
            ? 1
            : Stream.of(toBest).skip(1).mapToDouble(row -> row[0]).average().orElseThrow();
    List<Votes> all = new ArrayList<>();
    for (int model = 0; model < own.length; model++) {
      double consensus = 0;
      double weighted = 0;

      for (int i = 0; i < seated.models.length; i++) {
        consensus += seated.shares[i] * rows[model][i];
        weighted += seated.shares[i] * rows[model][i] * own[seated.models[i]];
      }
      all.add(
          new Votes(
              own[model],
              own[model] * agreement,
              own[0] * toBest[model][0],
              weighted,
              weighted + trust * (consensus - weighted)));
    }
    return all;
  }
}
