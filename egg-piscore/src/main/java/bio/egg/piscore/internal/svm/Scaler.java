package bio.egg.piscore.internal.svm;

import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.util.FastMath;

/**
 * Turns features into a classifier's inputs: each is kept within the range seen in training, then
 * standardised. Where the surfaces touch too little to be compared, Sc counts as 0 and their
 * separation as 2 A. Any other missing value counts as the mean.
 */
public final class Scaler {
  private static final Map<Feature, Double> IF_MISSING =
      Map.of(Feature.SC, 0.0, Feature.SEPARATION, 2.0);

  /** What is stored for each feature: the mean, the standard deviation, the least and the most. */
  private static final int STATISTICS = 4;

  private final List<Feature> features;
  private final boolean compress;
  private final float[] statistics;

  private Scaler(List<Feature> features, boolean compress, float[] statistics) {
    this.features = features;
    this.compress = compress;
    this.statistics = statistics;
  }

  /** Fits a recipe's inputs to training examples. */
  public static Scaler fit(SvmRecipe recipe, List<SvmExample> examples) {
    Scaler scaler =
        new Scaler(
            recipe.features(), recipe.compress(), new float[STATISTICS * recipe.features().size()]);
    int at = 0;
    for (Feature feature : recipe.features()) {
      SummaryStatistics seen = new SummaryStatistics();
      examples.stream()
          .mapToDouble(example -> scaler.transform(feature, example.features()))
          .filter(Double::isFinite)
          .forEach(seen::addValue);
      if (seen.getN() == 0) {
        throw new UnscorableException(
            Status.INVALID, "no example has a value for " + feature.column());
      }
      scaler.statistics[at++] = (float) seen.getMean();
      scaler.statistics[at++] =
          seen.getMax() > seen.getMin() ? (float) Math.sqrt(seen.getPopulationVariance()) : 1;
      scaler.statistics[at++] = (float) seen.getMin();
      scaler.statistics[at++] = (float) seen.getMax();
    }
    return scaler;
  }

  /** The inputs for an interface, in the order of the recipe's features. */
  public float[] apply(FeatureValues values) {
    float[] inputs = new float[features.size()];
    for (int i = 0; i < inputs.length; i++) {
      int at = STATISTICS * i;
      double value =
          Math.max(
              statistics[at + 2], Math.min(statistics[at + 3], transform(features.get(i), values)));
      inputs[i] = Double.isNaN(value) ? 0 : (float) ((value - statistics[at]) / statistics[at + 1]);
    }
    return inputs;
  }

  private double transform(Feature feature, FeatureValues values) {
    double value =
        values.has(feature) ? values.get(feature) : IF_MISSING.getOrDefault(feature, Double.NaN);
    return switch (feature) {
      case POLAR, HYDROPHOBIC, CHARGED, CONSERVED, SC, P_VALUE -> value;
      case SOLVATION_ENERGY -> compress ? FastMath.asinh(value / 3) : value;
      case INTERFACE_RESIDUES,
          CONTACT_PAIRS,
          HYDROGEN_BONDS,
          SALT_BRIDGES,
          AREA,
          CLASHES,
          SEPARATION ->
          compress ? Math.log1p(value) : value;
    };
  }

  static Scaler read(ModelFile file, String prefix) {
    return new Scaler(
        Stream.of(file.text(prefix + "features").split(",", -1))
            .map(name -> Feature.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList(),
        Boolean.parseBoolean(file.text(prefix + "compress")),
        file.array(prefix + "scaling").floats());
  }

  void store(String prefix, Map<String, String> metadata, Map<String, Array> arrays) {
    metadata.put(
        prefix + "features",
        features.stream().map(Feature::column).collect(Collectors.joining(",")));
    metadata.put(prefix + "compress", String.valueOf(compress));
    arrays.put(prefix + "scaling", Array.of(statistics, features.size(), STATISTICS));
  }
}
