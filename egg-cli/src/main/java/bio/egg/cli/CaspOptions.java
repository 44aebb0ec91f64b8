package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.jobs.CaspSubmission;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code --format casp} and {@code --format casp17}. */
final class CaspOptions {
  @Option(
      names = "--qmode",
      paramLabel = "N",
      description = "For --format casp: 1, or 2 with interface residues (default: 2).")
  private @Nullable Integer qmode;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "For --format casp or casp17 (default: from the models' names).")
  private @Nullable String target;

  @Option(
      names = "--author",
      paramLabel = "CODE",
      description = "For --format casp or casp17: your registration code.")
  private @Nullable String author;

  /** Returns the submission to write, or null if another format is asked for. */
  @Nullable CaspSubmission submission(BatchOptions batch, Egg egg) throws IOException {
    boolean casp17 = batch.output().hasFormat("casp17");
    if (!casp17 && !batch.output().hasFormat("casp")) {
      if (qmode != null || target != null || author != null) {
        throw new UsageException("--qmode, --target and --author need --format casp");
      }
      return null;
    }
    if (qmode != null && (casp17 || qmode < 1 || qmode > 2)) {
      throw new UsageException("--qmode is 1 or 2, and CASP17 has none");
    }
    boolean residues = qmode == null ? egg.model().hasLocalEstimates() : qmode == 2;
    if (casp17 || residues) {
      EggOptions.requireLocalEstimates(egg, casp17 ? "--format casp17" : "--qmode 2");
    }
    CaspSubmission.Style style =
        casp17
            ? CaspSubmission.Style.CASP17
            : residues ? CaspSubmission.Style.QMODE_2 : CaspSubmission.Style.QMODE_1;
    List<Input> inputs = batch.inputs();
    return UsageException.checking(
        () ->
            new CaspSubmission(
                Objects.requireNonNullElseGet(target, () -> CaspSubmission.targetOf(inputs)),
                Objects.requireNonNullElse(author, "0000-0000-0000"),
                style));
  }
}
