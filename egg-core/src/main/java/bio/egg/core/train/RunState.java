package bio.egg.core.train;

import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.ModelFileException;
import bio.egg.core.internal.optimiser.AdamW;
import bio.egg.core.internal.optimiser.AutoClip;
import bio.egg.core.internal.tensor.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of a training run, which is saved to and restored from its checkpoint file. */
final class RunState implements AutoCloseable {
  private static final String KIND = "checkpoint";

  /** Where the run stands. */
  record Position(List<Epoch> curve, int batchesDone, double lossSum) {}

  private final Weights weights;
  private final TrainingSettings settings;
  private final Trainer.@Nullable Checkpoints checkpoints;
  private final AdamW optimiser;
  private final List<Epoch> curve = new ArrayList<>();
  private int batchesDone;
  private double lossSum;
  private Map<String, Array> best = Map.of();
  private long savedAt = System.nanoTime();

  RunState(Weights weights, TrainingSettings settings, Trainer.@Nullable Checkpoints checkpoints) {
    this.weights = weights;
    this.settings = settings;
    this.checkpoints = checkpoints;
    optimiser =
        new AdamW(
            weights,
            settings.weightDecay(),
            new AutoClip(settings.clipQuantile(), settings.clipHistory()));
  }

  AdamW optimiser() {
    return optimiser;
  }

  List<Epoch> curve() {
    return List.copyOf(curve);
  }

  int batchesDone() {
    return batchesDone;
  }

  void finishBatch(float loss) {
    batchesDone++;
    lossSum += loss;
  }

  void finishEpoch(double rate, double validationLoss) throws IOException {
    curve.add(new Epoch(curve.size() + 1, rate, lossSum / batchesDone, validationLoss));
    batchesDone = 0;
    lossSum = 0;
    if (settings.patience() != TrainingSettings.KEEP_LAST
        && !Double.isNaN(validationLoss)
        && bestEpoch() == curve.size()) {
      best = weights.toArrays();
    }
    save();
  }

  private int bestEpoch() {
    return Collections.min(curve, Comparator.comparingDouble(Epoch::validationLoss)).number();
  }

  boolean hasRunOutOfPatience() {
    return settings.patience() > 0
        && !best.isEmpty()
        && curve.size() - bestEpoch() >= settings.patience();
  }

  void restoreBest() {
    if (!best.isEmpty()) {
      weights.assign(best);
    }
  }

  void saveIfDue() throws IOException {
    if (checkpoints != null && System.nanoTime() - savedAt >= checkpoints.interval().toNanos()) {
      save();
    }
  }

  private void save() throws IOException {
    if (checkpoints != null) {
      Map<String, String> metadata =
          Map.of(
              "subject",
              checkpoints.subject(),
              "settings",
              Json.write(settings),
              "position",
              Json.write(new Position(curve, batchesDone, lossSum)));
      new ModelFile(KIND, metadata, Map.of())
          .withArrays("weights.", weights.toArrays())
          .withArrays("best.", best)
          .withArrays("optimiser.", optimiser.save())
          .write(checkpoints.file());
      savedAt = System.nanoTime();
    }
  }

  void resume() throws IOException {
    if (checkpoints == null || !Files.exists(checkpoints.file())) {
      return;
    }
    ModelFile file = ModelFile.read(checkpoints.file(), KIND);
    boolean sameSubject = file.text("subject").equals(checkpoints.subject());
    if (!sameSubject
        || !Json.read(file.text("settings"), TrainingSettings.class).equals(settings)) {
      throw new ModelFileException(
          ModelFileException.Reason.FOREIGN,
          checkpoints.file().toString(),
          "the checkpoint is of a run with "
              + (sameSubject
                  ? "other settings: " + file.text("settings")
                  : "another network or other data"));
    }
    weights.assign(file.arraysUnder("weights."));
    best = file.arraysUnder("best.");
    optimiser.restore(file, "optimiser.");
    Position position = Json.read(file.text("position"), Position.class);
    curve.addAll(position.curve());
    batchesDone = position.batchesDone();
    lossSum = position.lossSum();
  }

  @Override
  public void close() {
    optimiser.close();
  }
}
