package bio.egg.assess.internal.interfaces;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.table.Row;
import bio.egg.piscore.PiScore;
import bio.egg.piscore.PiScorer;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.internal.density.DensityMap;
import bio.egg.piscore.internal.density.MapFit;
import bio.egg.structure.InputException;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.Precision;
import org.jspecify.annotations.Nullable;

/** Turns a structure file into the rows of {@code egg piscore}. Threads may share it. */
public final class PiScoreJob {
  /**
   * A map that the models were fitted in.
   *
   * @param resolution in angstroms
   */
  public record Density(DensityMap map, double resolution) {
    /** Checks that the resolution suits the map. */
    public Density {
      MapFit.checkResolution(map, resolution);
    }
  }

  private final PiScorer scorer;
  private final Sides.@Nullable Rule rule;
  private final @Nullable Density density;

  /**
   * A job.
   *
   * @param rule finds the one interface to score, or null for all
   * @param density the map to compare with, or null
   */
  public PiScoreJob(PiScorer scorer, Sides.@Nullable Rule rule, @Nullable Density density) {
    this.scorer = scorer;
    this.rule = rule;
    this.density = density;
  }

  /** The columns of its table. */
  public List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("model", "side_a", "side_b", "pi_score"));
    Feature.PAPER.forEach(feature -> columns.add(feature.column()));
    columns.addAll(
        List.of(
            "status",
            "probability",
            Feature.CLASHES.column(),
            Feature.SEPARATION.column(),
            "model_number"));
    if (density != null) {
      columns.addAll(List.of("ccc", "smoc"));
    }
    return columns;
  }

  /**
   * A row for each interface of each of a file's models, or one with the status {@code
   * no_interface}.
   */
  public Batch.Task<List<Row>> task() {
    return PredictionReader.structuresOnly().rows(prediction -> rows(prediction.structure()));
  }

  private List<Row> rows(Structure structure) throws InputException {
    List<PiScore> scores = score(structure);
    if (scores.isEmpty()) {
      return List.of(
          (rule == null ? new Row() : row(rule.of(structure))).status(Status.NO_INTERFACE));
    }
    MapFit fit =
        density == null ? null : new MapFit(density.map(), density.resolution(), structure);
    List<Row> rows = new ArrayList<>();
    for (PiScore score : scores) {
      Interface contact = score.contact();
      Row row =
          row(contact.sides())
              .put("pi_score", round(score.value(), 5))
              .put("probability", round(score.probability(), 5));
      putFeatures(contact.features(), row);
      if (fit != null && fit.covers(contact)) {
        row.put("ccc", round(fit.crossCorrelation(contact), 4))
            .put("smoc", round(fit.meanSmoc(contact), 4));
      } else if (fit != null) {
        row.status(Status.OUTSIDE_MAP);
      }
      rows.add(row);
    }
    return rows;
  }

  /** The scores of one model. */
  List<PiScore> score(Structure structure) throws InputException {
    if (structure.chainCount() < 2) {
      throw new InputException(Status.SINGLE_CHAIN, "there is only one protein chain");
    }

    return rule == null
        ? scorer.score(structure)
        : scorer.score(structure, rule.of(structure)).stream().toList();
  }

  /** A row that names two sides. */
  public static Row row(Sides sides) {
    return new Row()
        .put("side_a", String.join("+", sides.a()))
        .put("side_b", String.join("+", sides.b()));
  }

  /** Puts each feature into its column. */
  public static void putFeatures(FeatureValues features, Row row) {
    features.values().forEach((feature, value) -> row.put(feature.column(), round(value, 4)));
  }

  private static double round(double value, int decimals) {
    return Precision.round(value, decimals);
  }
}
