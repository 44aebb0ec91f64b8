package bio.egg.train.internal.fit;

import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.pool.Consensus;
import bio.egg.assess.internal.pool.Votes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/** Fits the weights of a pool's {@link Votes}, for one score. */
final class PoolFit {
  /** How much a pool's mean error counts beside the errors within it, which decide its order. */
  private static final double LEVEL = 0.3;

  /** With fewer pools than this, a kind of pool keeps the models' own estimates. */
  private static final int FEWEST_POOLS = 5;

  /**
   * The most weight that each vote may have. For samples, only those that leave the best model
   * first count.
   */
  private static final Votes FOR_SAMPLES =
      new Votes(
          /* own= */ 1, /* ifAgreed= */ 1, /* byBest= */ 1, /* byVoters= */ 0, /* consensus= */ 0);

  /**
   * With more weight on the voters, the most typical of a few good models comes first, and that is
   * seldom the best.
   */
  private static final Votes FOR_FEW =
      new Votes(
          /* own= */ 1,
          /* ifAgreed= */ 0,
          /* byBest= */ 1,
          /* byVoters= */ 0.4,
          /* consensus= */ 0);

  private static final Votes FOR_MANY =
      new Votes(
          /* own= */ 1, /* ifAgreed= */ 0, /* byBest= */ 0, /* byVoters= */ 1, /* consensus= */ 1);

  private PoolFit() {}

  /**
   * Fits on the ballots that may be fitted on, and measures every one by a fit without its family.
   */
  static Consensus fit(List<Ballot> ballots, Figures figures) {
    List<Ballot> allowed = ballots.stream().filter(Ballot::fitted).toList();
    Consensus all = fit(allowed);
    Map<Integer, Consensus> byFold = new HashMap<>();
    for (Ballot ballot : ballots) {
      Consensus rule =
          !ballot.fitted()
              ? all
              : byFold.computeIfAbsent(
                  Lesson.foldOf(ballot.family()),
                  fold ->
                      fit(
                          allowed.stream()
                              .filter(other -> Lesson.foldOf(other.family()) != fold)
                              .toList()));
      measure(ballot, rule, figures.of(ballot.set(), "pool", ballot.score().column()));
    }
    return all;
  }

  private static void measure(Ballot ballot, Consensus rule, Figures.Group group) {

    for (int model = 0; model < ballot.votes().size(); model++) {
      Votes votes = ballot.votes().get(model);
      double truth = ballot.truth().get(model);
      // A stand-in's estimate has no interval of its own.
      Distribution own =
          ballot.own().isEmpty()
              ? new Distribution(votes.own(), any -> votes.own())
              : ballot.own().get(model);
      Distribution belief = rule.belief(votes, own, ballot.kind());
      if (ballot.own().isEmpty() && ballot.kind().samples()) {
        group.add(Figures.COMBINED, ballot.target(), belief.value(), truth);
      } else {
        group.add(Figures.COMBINED, ballot.target(), belief, truth);
      }
      group.add("alone", ballot.target(), votes.own(), truth);
    }
  }

  private static Consensus fit(List<Ballot> ballots) {
    List<Ballot> many = ballots.stream().filter(ballot -> ballot.kind().manyness() > 0).toList();
    Votes ofFew =
        blend(
            ballots.stream()
                .filter(ballot -> !ballot.kind().samples() && ballot.kind().manyness() == 0)
                .toList(),
            FOR_FEW);
    Votes ofMany = many.size() < FEWEST_POOLS ? ofFew : blend(many, FOR_MANY);
    List<Curves.Guess> guesses = new ArrayList<>();
    for (Ballot ballot : many.size() < FEWEST_POOLS ? ballots : many) {
      for (int model = 0; model < ballot.votes().size(); model++) {
        guesses.add(
            new Curves.Guess(
                ballot.votes().get(model).blend(ofMany),
                ballot.truth().get(model),
                weight(ballot) / ballot.votes().size()));
      }
    }
    return new Consensus(
        blend(ballots.stream().filter(ballot -> ballot.kind().samples()).toList(), FOR_SAMPLES),
        ofFew,
        ofMany,
        Curves.spread(guesses));
  }

  /** A larger pool says more, but not in proportion, since its models are alike. */
  private static double weight(Ballot ballot) {
    return Math.sqrt(ballot.votes().size());
  }

  /**
   * Least squares, with weights that are not negative and add up to 1, so that an estimate stays
   * between the votes.
   */
  private static Votes blend(List<Ballot> ballots, Votes allowed) {
    if (ballots.size() < FEWEST_POOLS) {
      return Votes.OWN_ALONE;
    }
    double[] may = allowed.toArray();
    int size = may.length;
    double[][] products = new double[size][size];
    for (Ballot ballot : ballots) {
      int models = ballot.votes().size();
      double[][] errors =
          IntStream.range(0, models)
              .mapToObj(
                  model ->
                      Arrays.stream(ballot.votes().get(model).toArray())
                          .map(vote -> vote - ballot.truth().get(model))
                          .toArray())
              .toArray(double[][]::new);
      double[] means =
          IntStream.range(0, size)
              .mapToDouble(
                  a -> Stream.of(errors).mapToDouble(row -> row[a]).average().orElseThrow())
              .toArray();
      for (double[] row : errors) {
        for (int i = 0; i < size * size; i++) {
          products[i / size][i % size] +=
              weight(ballot)
                  / models
                  * (row[i / size] * row[i % size]
                      - (1 - LEVEL) * means[i / size] * means[i % size]);
        }
      }
    }
    double[] weights = Votes.OWN_ALONE.toArray();
    // Each step moves weight from one vote to another, as far as that lowers the error.
    for (int step = 0; step < 200 * size * size; step++) {
      int from = step % size;
      int to = step / size % size;
      double curvature = products[from][from] + products[to][to] - 2 * products[from][to];
      if (curvature > 1e-12) {
        double gain =
            MathArrays.linearCombination(products[from], weights)
                - MathArrays.linearCombination(products[to], weights);
        double moved =
            Math.max(0, Math.min(Math.min(weights[from], may[to] - weights[to]), gain / curvature));
        weights[from] -= moved;
        weights[to] += moved;
      }
    }
    return Votes.of(Arrays.stream(weights).map(Curves::rounded).toArray());
  }
}
