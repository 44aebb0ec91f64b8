package bio.egg.cli;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.core.train.Epoch;
import bio.egg.train.Training;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows each stage of training as a progress bar, and keeps the learning curves in a table. */
final class TrainingProgress implements Training.Listener, AutoCloseable {
  private final @Nullable Path curveFile;
  private final Map<String, List<Epoch>> curves = new LinkedHashMap<>();
  private String stage = "";
  private String prefix = "";
  private long last;
  private @Nullable Progress progress;

  TrainingProgress(@Nullable Path curveFile) {
    this.curveFile = curveFile;
  }

  /** Puts text before the stages' names in the curves from now on. */
  void rename(String before) {
    prefix = before;
  }

  @Override
  public void onProgress(String name, long done, long total) {
    if (progress == null || !name.equals(stage) || done < last) {
      close();
      stage = name;
      progress = new Progress(name, total);
    }
    last = done;
    progress.stepTo(done);
  }

  @Override
  public void onCurve(String name, List<Epoch> curve) {
    curves.put(prefix + name, curve);
    Epoch epoch = curve.get(curve.size() - 1);
    if (progress != null) {
      progress.note(
          String.format(
              Locale.ROOT,
              "loss %.4f, validation %.4f",
              epoch.trainingLoss(),
              epoch.validationLoss()));
    }
    if (curveFile != null) {
      try {
        AtomicFiles.write(curveFile, this::writeCurves);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void writeCurves(OutputStream out) throws IOException {
    try (TableWriter table =
        TableWriter.open(
            out,
            Format.TSV,
            List.of("stage", "epoch", "learning_rate", "training_loss", "validation_loss"))) {
      for (Map.Entry<String, List<Epoch>> curve : curves.entrySet()) {
        for (Epoch epoch : curve.getValue()) {
          table.write(
              new Row()
                  .put("stage", curve.getKey())
                  .put("epoch", epoch.number())
                  .put("learning_rate", epoch.learningRate())
                  .put("training_loss", epoch.trainingLoss())
                  .put("validation_loss", epoch.validationLoss()));
        }
      }
    }
  }

  @Override
  public void close() {
    if (progress != null) {
      progress.close();
    }
  }
}
