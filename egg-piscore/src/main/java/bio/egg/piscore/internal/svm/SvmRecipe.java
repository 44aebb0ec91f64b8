package bio.egg.piscore.internal.svm;

import bio.egg.piscore.features.Feature;
import java.util.List;

/**
 * How to train a classifier.
 *
 * @param features its inputs
 * @param compress whether counts, areas and energies are put on a logarithmic scale, which keeps
 *     very small and very large interfaces near the rest
 * @param cost the SVM's C
 * @param gamma the RBF kernel's, on standardised inputs; 0 for a linear kernel
 */
public record SvmRecipe(List<Feature> features, boolean compress, double cost, double gamma) {
  /** The paper's: its twelve features, with scikit-learn's defaults. */
  public static final SvmRecipe PAPER = new SvmRecipe(Feature.PAPER, false, 1, 1.0 / 12);

  /** That of the bundled default. */
  public static final SvmRecipe DEFAULT = new SvmRecipe(List.of(Feature.values()), true, 1, 0.02);

  /** Copies the list. */
  public SvmRecipe {
    features = List.copyOf(features);
  }

  /** The same for interfaces that have no alignment. */
  public SvmRecipe withoutConservation() {
    return new SvmRecipe(
        features.stream().filter(feature -> feature != Feature.CONSERVED).toList(),
        compress,
        cost,
        gamma);
  }
}
