package bio.egg.train.internal.decoys;

import bio.egg.assess.table.Row;
import bio.egg.structure.compare.Comparison;
import java.util.List;

/**
 * One native's finished decoys, as stored beside them. Paths are relative to the set's folder.
 *
 * @param sha256 of the native's file and any models to refine, to notice that they have changed
 */
record Target(
    String name, String reference, String sha256, List<String> sequences, List<Label> labels) {
  static final List<String> COLUMNS =
      List.of(
          "file target family set method tm_score qs_best reference dockq_wave irmsd fnal"
              .split(" ", -1));

  /** One decoy's true scores. */
  record Label(
      String file,
      String method,
      double tmScore,
      double qsBest,
      double dockqWave,
      double irmsd,
      double fnal) {
    static Label of(String file, String method, Comparison comparison) {
      return new Label(
          file,
          method,
          rounded(comparison.tmScore()),
          rounded(comparison.qsBest()),
          rounded(comparison.dockqWave()),
          rounded(comparison.interfaceSimilarity().irmsd()),
          rounded(comparison.interfaceSimilarity().fnal()));
    }

    private static double rounded(double value) {
      return Math.rint(value * 1e4) / 1e4;
    }
  }

  Row row(Label label, String family, String set) {
    return new Row()
        .put("file", label.file())
        .put("target", name)
        .put("family", family)
        .put("set", set)
        .put("method", label.method())
        .put("tm_score", label.tmScore())
        .put("qs_best", label.qsBest())
        .put("reference", reference)
        .put("dockq_wave", label.dockqWave())
        .put("irmsd", label.irmsd())
        .put("fnal", label.fnal());
  }
}
