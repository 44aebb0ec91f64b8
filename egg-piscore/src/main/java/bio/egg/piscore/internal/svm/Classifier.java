package bio.egg.piscore.internal.svm;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import java.util.List;
import java.util.Map;

/** A scaler and an SVM: from an interface's features to its PI-score. Immutable. */
public final class Classifier {
  /**
   * With this many clashes to 100 square angstroms the chains pass through each other, and the
   * score is negative whatever the SVM says. Right models, unrelaxed ones too, stay near half of
   * it.
   */
  private static final double INTERPENETRATING = 2.5;

  private final Scaler scaler;
  private final Svm svm;

  private Classifier(Scaler scaler, Svm svm) {
    this.scaler = scaler;
    this.svm = svm;
  }

  /** Trains on examples of both classes. */
  public static Classifier train(Engine engine, SvmRecipe recipe, List<SvmExample> examples) {
    Scaler scaler = Scaler.fit(recipe, examples);
    List<float[]> points =
        examples.stream().map(example -> scaler.apply(example.features())).toList();
    double[] weights =
        examples.stream()
            .mapToDouble(example -> example.positive() ? example.weight() : -example.weight())
            .toArray();
    return new Classifier(
        scaler,
        new SvmTrainer(new Kernel(recipe.gamma()), recipe.cost()).train(engine, points, weights));
  }

  /**
   * Each interface's score: above 0 where it looks native, and beyond 1 in size where that is
   * clear.
   */
  public double[] score(Engine engine, List<FeatureValues> interfaces) {
    double[] scores = svm.decide(engine, interfaces.stream().map(scaler::apply).toList());
    for (int i = 0; i < scores.length; i++) {
      scores[i] = Math.min(scores[i], ceiling(interfaces.get(i)));
    }
    return scores;
  }

  /**
   * Far from its data an RBF machine returns its intercept, so it cannot be left to judge overlaps.
   */
  private static double ceiling(FeatureValues features) {
    double density = 100 * features.get(Feature.CLASHES) / features.get(Feature.AREA);
    return density > 0 ? Math.max(-3, 3 * (INTERPENETRATING - density)) : Double.POSITIVE_INFINITY;
  }

  static Classifier read(ModelFile file, String prefix) {
    return new Classifier(Scaler.read(file, prefix), Svm.read(file, prefix));
  }

  void store(String prefix, Map<String, String> metadata, Map<String, Array> arrays) {
    scaler.store(prefix, metadata, arrays);
    svm.arrays().forEach((name, array) -> arrays.put(prefix + name, array));
  }
}
