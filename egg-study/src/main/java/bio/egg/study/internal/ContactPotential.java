package bio.egg.study.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A statistical interface potential over pairs of amino acids in contact, standing in for the
 * paper's PIE and PISA potentials. A pair scores the log of its frequency in the positive training
 * interfaces over that in the negative ones, so decoys are the reference state (Chuang et al.
 * 2008).
 */
final class ContactPotential {
  private static final int LETTERS = 26;

  private final double[] logOdds = new double[LETTERS * LETTERS];

  ContactPotential(TrainingSet training) {
    double[] positive = frequencies(training, true);
    double[] negative = frequencies(training, false);
    Arrays.setAll(logOdds, pair -> Math.log(positive[pair] / negative[pair]));
  }

  /** Each interface's sum over its contacts: above 0 where they are more like the positives'. */
  double[] score(TrainingSet data) {
    return data.members().stream()
        .mapToDouble(each -> pairs(each).mapToDouble(pair -> logOdds[pair]).sum())
        .toArray();
  }

  private static double[] frequencies(TrainingSet data, boolean positive) {
    double[] counts = new double[LETTERS * LETTERS];
    Arrays.fill(counts, 1);
    data.members().stream()
        .filter(each -> each.positive() == positive)
        .flatMapToInt(ContactPotential::pairs)
        .forEach(pair -> counts[pair]++);
    double total = Arrays.stream(counts).sum();
    return Arrays.stream(counts).map(count -> count / total).toArray();
  }

  private static IntStream pairs(LabelledInterface contact) {
    String letters = contact.contacts();
    return IntStream.range(0, letters.length() / 2)
        .map(
            i -> {
              int first = Math.floorMod(letters.charAt(2 * i) - 'A', LETTERS);
              int second = Math.floorMod(letters.charAt(2 * i + 1) - 'A', LETTERS);
              return Math.min(first, second) * LETTERS + Math.max(first, second);
            });
  }
}
