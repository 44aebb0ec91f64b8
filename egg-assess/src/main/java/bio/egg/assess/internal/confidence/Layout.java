package bio.egg.assess.internal.confidence;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a predictor names the files beside a model.
 *
 * @param model matches the model's name, less its extension
 * @param files their names, where {@code $1} stands for the pattern's first group
 * @param plddtAsBFactor whether such a file shows that the model's B-factors are pLDDT
 */
record Layout(String predictor, Pattern model, List<String> files, boolean plddtAsBFactor) {
  /** The files in which AlphaFold-Multimer, and MassiveFold, rank all the models of a job. */
  static final List<String> RANKINGS =
      List.of("ranking_debug.json", "ranking_iptm.json", "ranking_ptm.json");

  /** AlphaFold-Multimer, AlphaPulldown and MassiveFold: a rank, the model's own name, or both. */
  static final Pattern RANKED =
      Pattern.compile("(?:ranked_(\\d{1,9})|(?:ranked_\\d+_)?(?:un)?relaxed_(.+))");

  /** The layout of which most files are there is taken; of several, the first. */
  static final List<Layout> ALL =
      List.of(
          of("AlphaFold 3", "(.*)model", "$1summary_confidences.json", "$1confidences.json"),
          of(
              "OpenFold3",
              "(.+)_model",
              "$1_confidences_aggregated.json",
              "$1_confidences.json",
              "$1_confidences.npz"),
          of(
              "AlphaFold 3",
              "(.*)model_(\\d+)",
              "$1summary_confidences_$2.json",
              "$1full_data_$2.json"),
          of("Boltz", "(.+)", "confidence_$1.json", "pae_$1.npz", "plddt_$1.npz"),
          of(
              "ColabFold",
              "(.*)_(?:un)?relaxed_(rank_.*)",
              "$1_scores_$2.json",
              "$1_unrelaxed_$2_scores.json"),
          of(
              "Chai-1",
              "pred\\.(.+)",
              "scores.$1.npz",
              "scores.$1.json",
              "pae.$1.npy",
              "pae.$1.npz"),
          of(
              "Protenix",
              "(.+)_sample_(\\d+)",
              "$1_summary_confidence_sample_$2.json",
              "$1_full_data_sample_$2.json"),
          new Layout(
              "", Pattern.compile("(?s)(.+)"), List.of("$1.json"), /* plddtAsBFactor= */ false));

  private static Layout of(String predictor, String model, String... files) {
    return new Layout(
        predictor,
        Pattern.compile(model, Pattern.DOTALL),
        List.of(files),
        /* plddtAsBFactor= */ true);
  }

  /** Returns the names that the files of a model would have; none if its name does not fit. */
  List<String> namesFor(String stem) {
    List<String> names = new ArrayList<>();
    for (String file : files) {
      Matcher match = model.matcher(stem);
      if (match.matches()) {
        StringBuilder name = new StringBuilder();
        match.appendReplacement(name, file);
        names.add(name.toString());
      }
    }
    return names;
  }
}
