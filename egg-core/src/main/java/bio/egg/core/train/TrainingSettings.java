package bio.egg.core.train;

import java.util.function.Consumer;

/**
 * Everything but the data that decides what training gives. The optimiser is AdamW. Start from
 * {@link #DEFAULT}, and change options by name.
 *
 * @param epochs the most passes over the examples
 * @param batchSize examples in a batch
 * @param accumulation batches whose gradients are averaged for one step
 * @param learningRate the rate that the schedule scales
 * @param weightDecay AdamW's decoupled decay
 * @param schedule how the rate changes
 * @param clipQuantile AutoClip's quantile of earlier gradient norms; 1 never clips
 * @param clipHistory how many norms AutoClip remembers
 * @param patience epochs with no better validation loss after which training stops; 0 for never.
 *     Either way the best epoch's weights are kept, unless this is {@link #KEEP_LAST}
 * @param seed decides the order of examples, dropout and noise
 */
public record TrainingSettings(
    int epochs,
    int batchSize,
    int accumulation,
    double learningRate,
    double weightDecay,
    Schedule schedule,
    double clipQuantile,
    int clipHistory,
    int patience,
    long seed) {
  /** The patience that keeps the last epoch, for when validation is too small to choose one. */
  public static final int KEEP_LAST = -1;

  /** Settings that suit a small network. */
  public static final TrainingSettings DEFAULT =
      new TrainingSettings(20, 16, 1, 2e-3, 0.01, new Schedule.Cosine(0.05), 0.9, 1000, 0, 1);

  /** Checks the ranges. */
  public TrainingSettings {
    require(epochs >= 1, "epochs must be at least 1");
    require(batchSize >= 1, "batchSize must be at least 1");
    require(accumulation >= 1, "accumulation must be at least 1");
    require(learningRate > 0, "learningRate must be above 0");
    require(weightDecay >= 0, "weightDecay must be at least 0");
    require(schedule != null, "schedule is missing");
    require(clipQuantile >= 0 && clipQuantile <= 1, "clipQuantile must lie between 0 and 1");
    require(clipHistory >= 1, "clipHistory must be at least 1");
    require(patience >= KEEP_LAST, "patience must be at least 0, or -1 to keep the last epoch");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }

  /** Returns these with another number of epochs. */
  public TrainingSettings withEpochs(int value) {
    return with(draft -> draft.epochs = value);
  }

  /** Returns these with another batch size. */
  public TrainingSettings withBatchSize(int value) {
    return with(draft -> draft.batchSize = value);
  }

  /** Returns these with another number of batches for each step. */
  public TrainingSettings withAccumulation(int value) {
    return with(draft -> draft.accumulation = value);
  }

  /** Returns these with another learning rate. */
  public TrainingSettings withLearningRate(double value) {
    return with(draft -> draft.learningRate = value);
  }

  /** Returns these with another weight decay. */
  public TrainingSettings withWeightDecay(double value) {
    return with(draft -> draft.weightDecay = value);
  }

  /** Returns these with another schedule. */
  public TrainingSettings withSchedule(Schedule value) {
    return with(draft -> draft.schedule = value);
  }

  /** Returns these with another quantile at which gradients are clipped. */
  public TrainingSettings withClipQuantile(double value) {
    return with(draft -> draft.clipQuantile = value);
  }

  /** Returns these with another number of gradient norms to remember. */
  public TrainingSettings withClipHistory(int value) {
    return with(draft -> draft.clipHistory = value);
  }

  /** Returns these with another patience. */
  public TrainingSettings withPatience(int value) {
    return with(draft -> draft.patience = value);
  }

  /** Returns these with another seed. */
  public TrainingSettings withSeed(long value) {
    return with(draft -> draft.seed = value);
  }

  private TrainingSettings with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new TrainingSettings(
        draft.epochs,
        draft.batchSize,
        draft.accumulation,
        draft.learningRate,
        draft.weightDecay,
        draft.schedule,
        draft.clipQuantile,
        draft.clipHistory,
        draft.patience,
        draft.seed);
  }

  /** A copy that can be changed. */
  private final class Draft {
    int epochs = epochs();
    int batchSize = batchSize();
    int accumulation = accumulation();
    double learningRate = learningRate();
    double weightDecay = weightDecay();
    Schedule schedule = schedule();
    double clipQuantile = clipQuantile();
    int clipHistory = clipHistory();
    int patience = patience();
    long seed = seed();
  }
}
