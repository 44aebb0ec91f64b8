package bio.egg.train.internal.decoys;

import bio.egg.assess.table.Row;
import bio.egg.structure.compare.Comparison;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One native's finished decoys, as stored beside them. Paths are relative to the set's folder.
 *
 * @param sha256 of the native's file and any models to refine, to notice that they have changed
 */
record Target(
    String name, String reference, String sha256, List<String> sequences, List<Label> labels) {
  static final List<String> COLUMNS =
      List.of(
          "file target family set method tm_score qs_best reference dockq_wave irmsd fnal partner_family"
              .split(" ", -1));

  /**
   * One decoy's true scores.
   *
   * @param reference the file that it was compared with, unless that is the native's own
   * @param partner the other target, if it has chains of two
   */
  record Label(
      String file,
      String method,
      double tmScore,
      double qsBest,
      double dockqWave,
      double irmsd,
      double fnal,
      @Nullable String reference,
      @Nullable String partner) {
    /** Chains that do not bind have no right contact. */
    static Label ofSwap(
        String file, String method, double tmScore, String reference, String partner) {
      return new Label(
          file, method, rounded(tmScore), 0, 0, Double.NaN, Double.NaN, reference, partner);
    }

    static Label of(String file, String method, Comparison comparison, @Nullable String reference) {
      return new Label(
          file,
          method,
          rounded(comparison.tmScore()),
          rounded(comparison.qsBest()),
          rounded(comparison.dockqWave()),
          rounded(comparison.interfaceSimilarity().irmsd()),
          rounded(comparison.interfaceSimilarity().fnal()),
          reference,
          null);
    }

    private static double rounded(double value) {
      return Math.rint(value * 1e4) / 1e4;
    }
  }

  /** Without the swaps whose other target fails the test. */
  Target withPartners(Predicate<String> kept) {
    return new Target(
        name,
        reference,
        sha256,
        sequences,
        labels.stream()
            .filter(label -> label.partner() == null || kept.test(label.partner()))
            .toList());
  }

  Row row(Label label, Map<String, String> families, String set) {
    Row row =
        new Row()
            .put("file", label.file())
            .put("target", name)
            .put("family", families.getOrDefault(name, name))
            .put("set", set)
            .put("method", label.method())
            .put("tm_score", label.tmScore())
            .put("qs_best", label.qsBest())
            .put("reference", Objects.requireNonNullElse(label.reference(), reference))
            .put("dockq_wave", label.dockqWave())
            .put("irmsd", label.irmsd())
            .put("fnal", label.fnal());
    String partner = label.partner();
    return partner == null
        ? row
        : row.put("partner_family", families.getOrDefault(partner, partner));
  }
}
