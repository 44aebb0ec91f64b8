package bio.egg.study.internal;

import bio.egg.core.Engine;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.internal.svm.Classifier;
import bio.egg.piscore.internal.svm.SvmRecipe;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** The paper's three classifiers, and what they must be measured against. */
enum Learner {
  SVM,
  /** The SVM for interfaces that have no alignment. */
  SVM_NO_ALIGNMENT,
  /** The SVM with the inputs and settings of our default. */
  SVM_OUR_RECIPE,
  RANDOM_FOREST,
  PERCEPTRON,
  /** The statistical potential alone. */
  POTENTIAL,
  /** An SVM that sees only clashes and area. If it does well, the negatives are too easy. */
  SHORTCUT,
  /** Always the larger class. */
  CONSTANT;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Trains on one part of a split, and scores the other: above 0 for a positive. */
  double[] score(Split split, Engine engine, long seed) {
    TrainingSet training = split.training();
    TrainingSet test = split.test();
    return switch (this) {
      case SVM ->
          Classifier.train(engine, training.recipe(), training.examples())
              .score(engine, test.features());
      case SVM_NO_ALIGNMENT ->
          SVM.score(split.with(training.recipe().withoutConservation()), engine, seed);
      case SVM_OUR_RECIPE ->
          SVM.score(
              split.with(
                  training.recipe().features().contains(Feature.CONSERVED)
                      ? SvmRecipe.DEFAULT
                      : SvmRecipe.DEFAULT.withoutConservation()),
              engine,
              seed);
      case SHORTCUT ->
          SVM.score(
              split.with(new SvmRecipe(List.of(Feature.CLASHES, Feature.AREA), true, 1, 0.5)),
              engine,
              seed);
      case RANDOM_FOREST ->
          new Forest(ScaledFeatures.of(training, training), seed)
              .score(ScaledFeatures.of(test, training).points());
      case PERCEPTRON ->
          new Perceptron(ScaledFeatures.of(training, training), seed)
              .score(ScaledFeatures.of(test, training).points());
      case POTENTIAL -> new ContactPotential(training).score(test);
      case CONSTANT -> {
        double lead = training.members().stream().mapToInt(each -> each.positive() ? 1 : -1).sum();
        yield DoubleStream.generate(() -> lead).limit(test.members().size()).toArray();
      }
    };
  }
}
