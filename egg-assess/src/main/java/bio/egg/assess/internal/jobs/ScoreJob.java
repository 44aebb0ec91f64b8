package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.InterfaceEstimate;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.table.Row;
import bio.egg.structure.Evidence;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Status;
import java.io.IOException;
import java.util.List;

/** Turns a structure file into the rows of {@code egg score}. Threads may share it. */
public final class ScoreJob {
  /** What a row stands for. */
  public enum Per {
    /** A whole model. */
    MODEL(Columns.ESTIMATES + " status model_number note evidence " + Columns.OF_MODEL),
    /** Two chains that touch. */
    INTERFACE(
        "chain_a chain_b contacts accuracy status model_number note evidence " + Columns.OF_PAIR),
    /** A residue. */
    RESIDUE(
        "chain residue insertion_code amino_acid lddt interface_probability status model_number note evidence plddt");

    private final String columns;

    Per(String columns) {
      this.columns = "model " + columns;
    }

    List<String> columns() {
      return Columns.split(columns);
    }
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
    return per.columns();
  }

  /** The task that gives the rows of all of a file's models. */
  public Batch.Task<List<Row>> task() {
    return (egg.readsConfidences()
            ? PredictionReader.withConfidences()
            : PredictionReader.structuresOnly())
        .rows(
            prediction -> {
              Assessment assessment = egg.assess(prediction);
              // One protein chain on a nucleic acid has no estimates to act on.
              if (prediction.structure().chainCount() > 1) {
                action.accept(new ScoredModel(prediction, assessment));
              }
              return rows(assessment, per);
            });
  }

  static List<Row> rows(Assessment assessment, Per per) {
    List<Row> rows =
        switch (per) {
          case MODEL ->
              List.of(
                  Columns.withConfidence(
                      Columns.estimates(assessment::estimate), assessment.confidence()));
          case INTERFACE ->
              orElse(
                  assessment.interfaces().stream().map(ScoreJob::row).toList(),
                  Status.NO_INTERFACE);
          case RESIDUE -> assessment.residues().stream().map(ScoreJob::row).toList();
        };
    String note = assessment.note().orElse(null);
    String evidence = Evidence.join(assessment.evidence());
    rows.forEach(row -> row.put("note", note).put("evidence", evidence));
    return rows;
  }

  private static List<Row> orElse(List<Row> rows, Status status) {
    return rows.isEmpty() ? List.of(new Row().status(status)) : rows;
  }

  private static Row row(InterfaceEstimate pair) {
    return Columns.withConfidence(new Row(), pair.confidence())
        .put("chain_a", pair.firstChain())
        .put("chain_b", pair.secondChain())
        .put("contacts", pair.contacts())
        .put("accuracy", Columns.rounded(pair.accuracy()));
  }

  private static Row row(ResidueEstimate residue) {
    ResidueId id = residue.id();
    return new Row()
        .put("chain", id.chain())
        .put("residue", id.number())
        .put(
            "insertion_code", id.insertionCode() == ' ' ? null : String.valueOf(id.insertionCode()))
        .put("amino_acid", residue.aminoAcid().code())
        .put("lddt", Columns.rounded(residue.lddt()))
        .put(
            "interface_probability",
            Columns.rounded(residue.interfaceProbability().orElse(Double.NaN)))
        .put("plddt", Columns.rounded(residue.plddt().orElse(Double.NaN)));
  }
}
