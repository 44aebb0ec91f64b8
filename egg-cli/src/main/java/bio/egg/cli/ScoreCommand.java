package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.jobs.Annotations;
import bio.egg.assess.internal.jobs.CaspSubmission;
import bio.egg.assess.internal.jobs.ScoreJob;
import bio.egg.assess.internal.jobs.ScoreJob.Per;
import bio.egg.core.Engine;
import bio.egg.structure.StructureFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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

  @Option(
      names = "--qmode",
      paramLabel = "N",
      description = "For --format casp: 1, or 2 with interface residues (default: 2).")
  private @Nullable Integer qmode;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "For --format casp (default: from the models' names).")
  private @Nullable String target;

  @Option(
      names = "--author",
      paramLabel = "CODE",
      description = "For --format casp: your registration code.")
  private @Nullable String author;

  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ResourceOptions resources = new ResourceOptions();

  @Override
  public Integer call() throws IOException {
    Model model = modelOption.read();
    boolean local = model.hasLocalEstimates();
    if (!local && (per != Per.MODEL || annotate != null || Objects.equals(qmode, 2))) {
      throw new UsageException(
          "this model was trained for whole complexes only, so --per must be model, with no --annotate or --qmode 2");
    }
    CaspSubmission casp = casp(local);
    try (Engine engine = engineOption.open(batch.threadsPerInput())) {
      Egg egg = Egg.of(model, engine, resources.load(model.blocks(), engine));
      Path[] alsoRead = resources.filesAnd(modelOption.file());
      if (casp != null) {
        return batch.write((files, out) -> casp.write(egg, files, out), alsoRead);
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

  private @Nullable CaspSubmission casp(boolean local) throws IOException {
    if (!batch.output().hasFormat("casp")) {
      if (qmode != null || target != null || author != null) {
        throw new UsageException("--qmode, --target and --author need --format casp");
      }
      return null;
    }
    if (per != Per.MODEL || annotate != null) {
      throw new UsageException("--format casp goes with neither --per nor --annotate");
    }
    List<Input> inputs = batch.inputs();
    return UsageException.checking(
        () ->
            new CaspSubmission(
                Objects.requireNonNullElseGet(target, () -> CaspSubmission.targetOf(inputs)),
                Objects.requireNonNullElse(author, "0000-0000-0000"),
                Objects.requireNonNullElse(qmode, local ? 2 : 1)));
  }
}
