package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Screen;
import bio.egg.assess.internal.jobs.Annotations;
import bio.egg.assess.internal.jobs.CaspSubmission;
import bio.egg.assess.internal.jobs.ScoreJob;
import bio.egg.assess.internal.jobs.ScoreJob.Per;
import bio.egg.core.Engine;
import bio.egg.structure.StructureFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
      "  egg score ranked_0.pdb --per residue",
      "  egg score fold_job.zip --annotate scored/",
      "  egg score H1106/ --format casp --author 1234-5678-9000"
    })
final class ScoreCommand implements Callable<Integer> {
  @Mixin private BatchOptions batch = new BatchOptions();

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "A row for each model (default), interface or residue.")
  private Per per = Per.MODEL;

  @Option(
      names = "--annotate",
      paramLabel = "FOLDER",
      description = "Also write each model here, with its residues' expected lDDT as B-factors.")
  private @Nullable Path annotate;

  @Option(names = "--annotate-as", paramLabel = "FORMAT", description = "mmcif (default) or pdb.")
  private StructureFormat annotateAs = StructureFormat.MMCIF;

  @Mixin private EggOptions eggOptions = new EggOptions();
  @Mixin private CaspOptions caspOptions = new CaspOptions();

  @Override
  public Integer call() throws IOException {
    try (Engine engine = eggOptions.openEngine(batch.threadsPerInput())) {
      Egg egg = eggOptions.load(engine);
      CaspSubmission casp = caspOptions.submission(batch, egg);
      if (per != Per.MODEL || annotate != null) {
        EggOptions.requireLocalEstimates(egg, "--per or --annotate");
        if (casp != null) {
          throw new UsageException("--format casp goes with neither --per nor --annotate");
        }
      }
      Path[] alsoRead = eggOptions.filesAnd(null);
      if (casp != null) {
        return RankCommand.write(
            batch, Screen.with(egg).onePool().threads(batch.threads()), alsoRead, casp);
      }
      ScoreJob job = job(egg);
      return batch.tabulate(job.columns(), job.task(), alsoRead);
    }
  }

  private ScoreJob job(Egg egg) throws IOException {
    if (annotate == null) {
      return new ScoreJob(egg, per);
    }
    OutputOptions.checkFolder(annotate);
    return new ScoreJob(egg, per, new Annotations(annotate, annotateAs, batch.inputs()));
  }
}
