package bio.egg.assess.internal.evidence;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A logistic curve of a weighted sum of clues. A clue that is absent counts as 0. */
public record Formula(double intercept, Map<Clue, Double> weights) {
  /** Copies the weights. */
  public Formula {
    weights = Collections.unmodifiableMap(new TreeMap<>(weights));
  }

  /** Returns the weighted sum. */
  public double logit(Map<Clue, Double> clues) {
    double sum = intercept;
    for (Map.Entry<Clue, Double> weight : weights.entrySet()) {
      sum += weight.getValue() * clues.getOrDefault(weight.getKey(), 0.0);
    }
    return sum;
  }

  /** Returns the estimate, from 0 to 1. */
  public double share(Map<Clue, Double> clues) {
    return 1 / (1 + Math.exp(-logit(clues)));
  }
}
