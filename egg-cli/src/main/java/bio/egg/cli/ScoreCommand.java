package bio.egg.cli;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Estimate;
import bio.egg.assess.Interval;
import bio.egg.assess.Model;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.Score;
import bio.egg.assess.UnscorableException;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg score}. */
@Command(
    name = "score",
    description = "Estimates TM-score and QS-best of models of complexes, with no reference.",
    footer = {
      "%nBoth scores run from 0 (wrong) to 1 (right). The _low and _high columns are 90%% intervals.",
      "%nExamples:",
      "  egg score examples/",
      "  egg score predictions/ --output scores.csv",
      "  egg score ranked_0.pdb --per residue"
    })
final class ScoreCommand implements Callable<Integer> {
  /** What a row stands for. */
  enum Per {
    MODEL,
    INTERFACE,
    RESIDUE
  }

  @Mixin private BatchOptions batch = new BatchOptions();

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "A row for each model (default), interface or residue.")
  private Per per = Per.MODEL;

  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ResourceOptions resources = new ResourceOptions();

  private volatile boolean someModelFailed;

  @Override
  public Integer call() throws IOException {
    Model model = modelOption.read();
    if (per != Per.MODEL && model.recipe().localWeight() == 0) {
      throw new UsageException(
          "this model was trained for whole complexes only, so --per must be model");
    }
    // Threads go to files first, and what is left over to each file's arithmetic.
    try (Engine engine = engineOption.open(Math.max(1, batch.threads() / batch.inputs().size()))) {
      Egg egg = Egg.of(model, engine, resources.load(model.features().schema().blocks(), engine));
      int status =
          batch.tabulate(
              columns(), file -> rows(egg, file), resources.filesAnd(modelOption.file()));
      return someModelFailed ? 1 : status;
    }
  }

  private List<String> columns() {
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
              "model_number");
      case INTERFACE ->
          List.of("model", "chain_a", "chain_b", "contacts", "accuracy", "status", "model_number");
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
              "model_number");
    };
  }

  private List<Row> rows(Egg egg, Path file) throws IOException {
    List<Row> rows = new ArrayList<>();
    AtomicInteger number = new AtomicInteger();
    Structures.readEach(
        file,
        structure -> {
          number.incrementAndGet();
          List<Row> own;
          try {
            own = rows(egg.assess(structure));
          } catch (UnscorableException e) {
            // The file's other models still count.
            LoggerFactory.getLogger(ScoreCommand.class)
                .warn("{}, model {}: {}", file, number, e.getMessage());
            someModelFailed = true;
            own = List.of(new Row().put("status", e.status()));
          }
          own.forEach(row -> rows.add(row.put("model_number", number.get())));
        });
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
              ? List.of(new Row().put("status", "no_interface"))
              : assessment.interfaces().stream()
                  .map(
                      pair ->
                          new Row()
                              .put("chain_a", pair.firstChain())
                              .put("chain_b", pair.secondChain())
                              .put("contacts", pair.contacts())
                              .put("accuracy", rounded(pair.accuracy(), 4, RoundingMode.HALF_EVEN)))
                  .toList();
      case RESIDUE -> assessment.residues().stream().map(ScoreCommand::row).toList();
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
