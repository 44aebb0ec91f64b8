package bio.egg.train.internal.fit;

import bio.egg.assess.internal.evidence.Clue;
import bio.egg.assess.internal.evidence.Formula;
import bio.egg.assess.internal.evidence.Spread;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.util.Precision;

/** Fits the few coefficients of formulas and spreads. */
final class Curves {
  /** Draws weights towards 0, so that clues which say the same share their weight. */
  private static final double RIDGE = 0.002;

  /**
   * Errors beyond this count by their size and not its square, since some labels are of a second,
   * true interface.
   */
  private static final double USUAL_ERROR = 0.1;

  private static final int STEPS = 30;
  private static final int SWEEPS = 200;

  private Curves() {}

  /** Fits an estimate of a score, which is little moved by the few that no clue foretells. */
  static Formula ofScore(List<Lesson> lessons, List<Clue> clues) {
    return logistic(lessons, clues, USUAL_ERROR);
  }

  /** Fits a chance, which is right on average. */
  static Formula ofChance(List<Lesson> lessons, List<Clue> clues) {
    return logistic(lessons, clues, Double.POSITIVE_INFINITY);
  }

  /**
   * Logistic regression by Newton's method, with no weight below 0: no confidence counts against a
   * model.
   */
  private static Formula logistic(List<Lesson> lessons, List<Clue> clues, double usualError) {
    int size = clues.size() + 1;
    double[][] inputs =
        lessons.stream()
            .map(
                lesson ->
                    DoubleStream.concat(
                            DoubleStream.of(1),
                            clues.stream()
                                .mapToDouble(clue -> lesson.clues().getOrDefault(clue, 0.0)))
                        .toArray())
            .toArray(double[][]::new);
    double total = lessons.stream().mapToDouble(Lesson::weight).sum();
    double[] weights = new double[size];
    for (int step = 0; step < STEPS; step++) {
      double[] slope = new double[size];
      double[][] curvature = new double[size][size];
      for (int i = 0; i < inputs.length; i++) {
        double logit = 0;
        for (int a = 0; a < size; a++) {
          logit += weights[a] * inputs[i][a];
        }
        double estimate = 1 / (1 + Math.exp(-logit));
        double error = estimate - lessons.get(i).truth();
        double weight =
            lessons.get(i).weight() / total / Math.sqrt(1 + Math.pow(error / usualError, 2));
        for (int a = 0; a < size; a++) {
          slope[a] += weight * error * inputs[i][a];
          for (int b = 0; b < size; b++) {
            curvature[a][b] +=
                weight * Math.max(0.02, estimate * (1 - estimate)) * inputs[i][a] * inputs[i][b];
          }
        }
      }
      for (int a = 1; a < size; a++) {
        slope[a] += RIDGE * weights[a];
        curvature[a][a] += RIDGE;
      }
      for (int sweep = 0; sweep < SWEEPS * size; sweep++) {
        int a = sweep % size;
        double change =
            Math.max(a == 0 ? Double.NEGATIVE_INFINITY : -weights[a], -slope[a] / curvature[a][a]);
        weights[a] += change;
        for (int b = 0; b < size; b++) {
          slope[b] += curvature[b][a] * change;
        }
      }
    }
    Map<Clue, Double> named = new EnumMap<>(Clue.class);
    for (int a = 1; a < size; a++) {
      if (rounded(weights[a]) > 0) {
        named.put(clues.get(a - 1), rounded(weights[a]));
      }
    }
    return new Formula(rounded(weights[0]), named);
  }

  static double rounded(double value) {
    return Precision.round(value, 4);
  }

  /** An estimate with the truth, and how much the pair counts. */
  record Guess(double estimate, double truth, double weight) {}

  /** Quantile regression: for each probability, the line with the least pinball loss. */
  static Spread spread(List<Guess> guesses) {
    double total = guesses.stream().mapToDouble(Guess::weight).sum();
    Spread.Line[] best = new Spread.Line[Spread.PROBABILITIES.size()];
    double[] least = new double[best.length];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int tenths = 3; tenths <= 20; tenths++) {
      double slope = tenths / 10.0;
      List<double[]> offsets =
          guesses.stream()
              .map(
                  guess ->
                      new double[] {
                        Clue.logit(guess.truth) - slope * Clue.logit(guess.estimate), guess.weight
                      })
              .sorted(Comparator.comparingDouble(offset -> offset[0]))
              .toList();
      int at = 0;
      double below = offsets.get(0)[1];
      for (int i = 0; i < best.length; i++) {
        double probability = Spread.PROBABILITIES.get(i);
        while (below < probability * total && at + 1 < offsets.size()) {
          below += offsets.get(++at)[1];
        }
        Spread.Line line = new Spread.Line(rounded(offsets.get(at)[0]), slope);
        double loss =
            guesses.stream()
                .mapToDouble(
                    guess -> {
                      double over = guess.truth - line.at(guess.estimate);
                      return guess.weight * over * (over > 0 ? probability : probability - 1);
                    })
                .sum();
        if (loss < least[i]) {
          least[i] = loss;
          best[i] = line;
        }
      }
    }
    return new Spread(List.of(best));
  }
}
