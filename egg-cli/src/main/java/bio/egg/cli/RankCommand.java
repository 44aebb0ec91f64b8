package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Screen;
import bio.egg.assess.internal.jobs.CaspSubmission;
import bio.egg.assess.internal.jobs.RankTable;
import bio.egg.assess.internal.pool.Journal;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.core.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg rank}. */
@Command(
    name = "rank",
    description = "Finds the best models of each target, and the credible jobs of a screen.",
    footer = {
      "%nIt weighs each model's coordinates, its predictor's confidences and the other models.",
      "A credible pose is not a measurement of binding.",
      "%nExamples:",
      "  egg rank examples/",
      "  egg rank fold_job.zip --top 3",
      "  egg rank predictions/ --per target --output screen.csv",
      "  egg rank H1106/ --format casp --author 1234-5678-9000"
    })
final class RankCommand implements Callable<Integer> {
  @Mixin private BatchOptions batch = new BatchOptions();

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "A row for each distinct model (default), target, interface or residue.")
  private RankTable.Per per = RankTable.Per.MODEL;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Keep only the best model of each of a target's N best clusters of poses.")
  private @Nullable Integer top;

  @Option(
      names = "--copies",
      description = "Give a row to each file that holds the same model as another, too.")
  private boolean copies;

  @Mixin private PoolOptions poolOptions = new PoolOptions();
  @Mixin private EggOptions eggOptions = new EggOptions();
  @Mixin private CaspOptions caspOptions = new CaspOptions();

  @Override
  public Integer call() throws IOException {
    if (top != null && top < 1) {
      throw new UsageException("--top must be at least 1");
    }
    if (per == RankTable.Per.TARGET && (top != null || copies)) {
      throw new UsageException(
          "--per target gives one model of each target, so it goes with neither --top nor --copies");
    }
    try (Engine engine = eggOptions.openEngine(batch.threadsPerInput())) {
      Egg egg = eggOptions.load(engine);
      CaspSubmission casp = caspOptions.submission(batch, egg);
      if (casp != null
          && (per != RankTable.Per.MODEL || top != null || poolOptions.table() != null)) {
        throw new UsageException(
            "a CASP file has every model of one pool, so it goes with no --per, --top or --targets");
      }
      if (per == RankTable.Per.INTERFACE || per == RankTable.Per.RESIDUE) {
        EggOptions.requireLocalEstimates(egg, "--per interface or residue");
      }
      Screen.Builder screen = poolOptions.screen(egg, batch.inputs(), batch.threads());
      Path[] alsoRead = eggOptions.filesAnd(poolOptions.table());
      if (casp != null) {
        return write(batch, screen.onePool(), alsoRead, casp);
      }
      batch.output().format();
      RankTable table = new RankTable(per, Objects.requireNonNullElse(top, 0), copies);
      return write(
          batch,
          screen,
          alsoRead,
          ranked -> {
            int[] failures = {0};
            batch
                .output()
                .write(
                    table.columns(),
                    List.of(),
                    rows -> failures[0] = table.write(ranked, batch.threads(), rows::write));
            return failures[0];
          });
    }
  }

  /** Writes a screen, and returns the number of failures. */
  @FunctionalInterface
  interface Writing {
    int write(Screen screen) throws IOException;
  }

  /** Ranks the inputs, writes a CASP file, and returns the command's exit status. */
  static int write(BatchOptions batch, Screen.Builder screen, Path[] alsoRead, CaspSubmission casp)
      throws IOException {
    return write(
        batch,
        screen,
        alsoRead,
        ranked -> {
          int[] failures = {0};
          batch
              .output()
              .write(List.of(), out -> failures[0] = casp.write(ranked, batch.threads(), out));
          return failures[0];
        });
  }

  /** With a file as the output, each model's estimates are kept beside it until it is written. */
  static int write(BatchOptions batch, Screen.Builder screen, Path[] alsoRead, Writing writing)
      throws IOException {
    batch.checkOutput(
        PredictionReader.withConfidences().results(prediction -> prediction), alsoRead);
    Path output = batch.output().regularFile().orElse(null);
    if (output == null && batch.resume()) {
      throw new UsageException("--resume needs a file as --output");
    }
    try (Journal journal =
            output == null
                ? null
                : new Journal(
                    output.resolveSibling("." + output.getFileName() + ".ranking"),
                    batch.settings(alsoRead),
                    batch.resume());
        Progress comparing = new Progress("Comparing", batch.inputs().size())) {
      if (journal != null) {
        screen.journal(journal);
      }
      screen.afterEachCompared(comparing::step);
      int status = batch.run(batchOf -> writing.write(screen.rank(batchOf.apply(batch.inputs()))));
      if (journal != null) {
        journal.delete();
      }
      return status;
    }
  }
}
