package bio.egg.train;

import bio.egg.core.Engine;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.train.Epoch;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * Where and how training runs. None of it changes the result on a given engine.
 *
 * @param threads for making graphs; with one, batches are not staged ahead either
 * @param checkpoints a folder for one network's checkpoints, or null
 */
record Workspace(
    Engine engine, int threads, @Nullable Path checkpoints, Training.Listener listener) {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

  /** Returns that of one network among several, whose name is put before those of its stages. */
  Workspace of(String network) {
    return new Workspace(
        engine,
        threads,
        checkpoints == null ? null : checkpoints.resolve(network),
        new Training.Listener() {
          @Override
          public void onProgress(String stage, long done, long total) {
            listener.onProgress(network + "/" + stage, done, total);
          }

          @Override
          public void onCurve(String stage, List<Epoch> curve) {
            listener.onCurve(network + "/" + stage, curve);
          }
        });
  }

  /**
   * Trains weights in place, or continues from the stage's checkpoint if that has the same subject.
   */
  void train(
      String stage,
      TrainingSettings settings,
      String subject,
      Weights weights,
      Objective training,
      Objective validation)
      throws IOException {
    Trainer.Listener progress =
        new Trainer.Listener() {
          @Override
          public void onStep(long done, long total) {
            listener.onProgress(stage, done, total);
          }

          @Override
          public void onEpoch(List<Epoch> curve) {
            listener.onCurve(stage, curve);
          }
        };
    Trainer.Checkpoints saved =
        checkpoints == null
            ? null
            : checkpoint(checkpoints.resolve(stage + ".checkpoint"), subject);
    progress.onEpoch(
        new Trainer(
                settings, saved, progress, threads == 1 ? Runnable::run : ForkJoinPool.commonPool())
            .train(weights, training, validation));
  }

  /** A checkpoint that words the same subject in an earlier release's format keeps its wording. */
  private static Trainer.Checkpoints checkpoint(Path file, String subject) throws IOException {
    String stored =
        Files.exists(file) ? ModelFile.read(file, "checkpoint").text("subject") : subject;
    return new Trainer.Checkpoints(
        file,
        RecipeFormats.upgradedSubject(stored).equals(subject) ? stored : subject,
        CHECKPOINT_INTERVAL);
  }
}
