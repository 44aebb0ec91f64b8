package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Estimate;
import bio.egg.assess.Interval;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.table.Row;
import bio.egg.structure.Prediction;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Turns a structure file into the rows of {@code egg score}. Threads may share it. */
public final class ScoreJob {

  /** What a row stands for. */
  public enum Per {
    /** A whole model. */
    MODEL,
    /** Two chains that touch. */
    INTERFACE,
    /** A residue. */
    RESIDUE
  }

  /** More work on each model that has been scored. Several threads call it at once. */
  @FunctionalInterface
  public interface Action {
    /** Takes a model. An exception fails it. */
    void accept(ScoredModel model) throws IOException;
  }

  private final Egg egg;
  private final Per per;
  private final Action action;

  /** A job that only makes rows. */
  public ScoreJob(Egg egg, Per per) {
    this(egg, per, model -> {});
  }

  /** A job that also hands each scored model to an action. */
  public ScoreJob(Egg egg, Per per, Action action) {
    this.egg = egg;
    this.per = per;
    this.action = action;
  }

  /** The columns of its table. */
  public List<String> columns() {
    return switch (per) {
      case MODEL ->
          List.of(
              "model",
              "tm_score",
              "qs_best",
              "tm_low",
              "tm_high",
              "qs_low",
              "qs_high",
              "status",
              "model_number",
              "note");
      case INTERFACE ->
          List.of(
              "model",
              "chain_a",
              "chain_b",
              "contacts",
              "accuracy",
              "status",
              "model_number",
              "note");
      case RESIDUE ->
          List.of(
              "model",
              "chain",
              "residue",
              "insertion_code",
              "amino_acid",
              "lddt",
              "interface_probability",
              "status",
              "model_number",
              "note");
    };
  }

  /** The task that gives the rows of all of a file's models. */
  public Batch.Task<List<Row>> task() {
    return PredictionReader.structuresOnly().rows(this::rows);
  }

  private List<Row> rows(Prediction prediction) throws IOException {
    ScoredModel model = new ScoredModel(prediction, egg.assess(prediction));
    action.accept(model);
    List<Row> rows = rows(model.assessment());
    model.note().ifPresent(note -> rows.forEach(row -> row.put("note", note)));
    return rows;
  }

  private List<Row> rows(Assessment assessment) {
    return switch (per) {
      case MODEL -> {
        Row row = new Row();
        assessment
            .estimate(Score.TM_SCORE)
            .ifPresent(estimate -> put(row, "tm_score", "tm", estimate));
        assessment
            .estimate(Score.QS_BEST)
            .ifPresent(estimate -> put(row, "qs_best", "qs", estimate));
        yield List.of(row);
      }
      case INTERFACE ->
          assessment.interfaces().isEmpty()
              ? List.of(new Row().status(Status.NO_INTERFACE))
              : assessment.interfaces().stream()
                  .map(
                      pair ->
                          new Row()
                              .put("chain_a", pair.firstChain())
                              .put("chain_b", pair.secondChain())
                              .put("contacts", pair.contacts())
                              .put("accuracy", rounded(pair.accuracy(), 4, RoundingMode.HALF_EVEN)))
                  .toList();
      case RESIDUE -> assessment.residues().stream().map(ScoreJob::row).toList();
    };
  }

  private static Row row(ResidueEstimate residue) {
    ResidueId id = residue.id();
    Row row =
        new Row()
            .put("chain", id.chain())
            .put("residue", id.number())
            .put(
                "insertion_code",
                id.insertionCode() == ' ' ? null : String.valueOf(id.insertionCode()))
            .put("amino_acid", residue.aminoAcid().code())
            .put("lddt", rounded(residue.lddt(), 4, RoundingMode.HALF_EVEN));
    residue
        .interfaceProbability()
        .ifPresent(
            chance -> row.put("interface_probability", rounded(chance, 4, RoundingMode.HALF_EVEN)));
    return row;
  }

  /** An estimate has six decimals, so that the models of a large pool seldom tie. */
  private static void put(Row row, String column, String prefix, Estimate estimate) {
    Interval interval = estimate.interval(0.9);
    row.put(column, rounded(estimate.value(), 6, RoundingMode.HALF_EVEN))
        .put(prefix + "_low", rounded(interval.low(), 3, RoundingMode.FLOOR))
        .put(prefix + "_high", rounded(interval.high(), 3, RoundingMode.CEILING));
  }

  private static BigDecimal rounded(double value, int decimals, RoundingMode mode) {
    return BigDecimal.valueOf(value).setScale(decimals, mode);
  }
}
