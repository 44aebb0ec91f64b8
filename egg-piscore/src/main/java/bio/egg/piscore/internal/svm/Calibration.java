package bio.egg.piscore.internal.svm;

import bio.egg.core.Activation;
import java.util.List;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.PowellOptimizer;

/**
 * Platt's (1999) sigmoid from a score to a probability, for two classes that are equally likely
 * beforehand.
 */
record Calibration(float slope, float offset) {
  /** Fits the sigmoid to scores that the examples got from classifiers not trained on them. */
  static Calibration fit(List<SvmExample> examples, double[] scores) {
    double positives =
        examples.stream().filter(SvmExample::positive).mapToDouble(SvmExample::weight).sum();
    double negatives = examples.stream().mapToDouble(SvmExample::weight).sum() - positives;
    MultivariateFunction loss =
        line -> {
          double sum = 0;
          for (int i = 0; i < scores.length; i++) {
            SvmExample example = examples.get(i);
            double logit = line[0] * scores[i] + line[1];
            // Platt's targets, just short of 0 and 1, keep the slope finite on separable classes.
            double target =
                example.positive() ? (positives + 1) / (positives + 2) : 1 / (negatives + 2);
            sum +=
                example.weight()
                    / (example.positive() ? positives : negatives)
                    * (Activation.SOFTPLUS.value(logit) - target * logit);
          }
          return sum;
        };
    double[] best =
        new PowellOptimizer(1e-9, 1e-12)
            .optimize(
                new MaxEval(100_000),
                new ObjectiveFunction(loss),
                GoalType.MINIMIZE,
                new InitialGuess(new double[] {1, 0}))
            .getPoint();
    return new Calibration((float) best[0], (float) best[1]);
  }

  double probability(double score) {
    return Activation.SIGMOID.value(slope * score + offset);
  }
}
