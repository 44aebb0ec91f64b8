package bio.egg.core.train;

import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The training loop. The same weights, settings and examples give the same result on one engine,
 * whether or not the run was interrupted and resumed. It stops when its thread is interrupted.
 */
public final class Trainer {
  /** Receives the progress of a run. */
  public interface Listener {
    /**
     * Called after each step with the batches done so far, and their number if no epoch is skipped.
     */
    default void onStep(long done, long total) {}

    /** Called after each epoch with the whole curve so far. */
    default void onEpoch(List<Epoch> curve) {}
  }

  /**
   * Where a run saves itself, after each epoch and at intervals within one. A run whose file exists
   * continues from it.
   *
   * @param file the checkpoint
   * @param subject identifies the network and the data, so that no other run takes it up
   * @param interval the longest time between saves
   */
  public record Checkpoints(Path file, String subject, Duration interval) {}

  private final TrainingSettings settings;
  private final @Nullable Checkpoints checkpoints;
  private final Listener listener;
  private final Executor staging;

  /** Makes a trainer with no checkpoints that stages batches in the common pool. */
  public Trainer(TrainingSettings settings) {
    this(settings, null, new Listener() {}, ForkJoinPool.commonPool());
  }

  /** Makes a trainer that stages each next batch on {@code staging}. */
  public Trainer(
      TrainingSettings settings,
      @Nullable Checkpoints checkpoints,
      Listener listener,
      Executor staging) {
    this.settings = settings;
    this.checkpoints = checkpoints;
    this.listener = listener;
    this.staging = staging;
  }

  /**
   * Trains the weights in place and returns the learning curve. With validation examples, the
   * weights end as they were after the best epoch, unless the settings keep the last.
   *
   * @throws TrainingException if a loss or gradient is not a finite number
   * @throws CancellationException if the thread is interrupted
   * @throws IOException if a checkpoint cannot be read or written
   */
  public List<Epoch> train(Weights weights, Objective training, @Nullable Objective validation)
      throws IOException {
    if (training.size() == 0) {
      throw new IllegalArgumentException("there are no training examples");
    }
    try (RunState state = new RunState(weights, settings, checkpoints)) {
      state.resume();
      while (state.curve().size() < settings.epochs() && !state.hasRunOutOfPatience()) {
        double rate = runEpoch(weights, training, state);
        boolean validated = validation != null && validation.size() > 0;
        double loss =
            validation != null && validated
                ? validation.meanLoss(weights, settings.batchSize())
                : Double.NaN;
        if (validated && !Double.isFinite(loss)) {
          throw diverged("validation loss", state);
        }
        state.finishEpoch(rate, loss);
        listener.onEpoch(state.curve());
      }
      state.restoreBest();
      return state.curve();
    }
  }

  private record Staged(Tape tape, Supplier<Value> loss) {}

  private double runEpoch(Weights weights, Objective training, RunState state) throws IOException {
    int epoch = state.curve().size();
    int batches = (training.size() - 1) / settings.batchSize() + 1;
    SplittableRandom random =
        new SplittableRandom(new SplittableRandom(settings.seed()).nextLong() + epoch).split();
    int[] order = shuffled(training.size(), random);
    long[] seeds = random.longs(batches).toArray();
    IntFunction<CompletableFuture<Staged>> stage =
        batch ->
            CompletableFuture.supplyAsync(
                () -> {
                  int from = batch * settings.batchSize();
                  Tape tape = Tape.training(weights, seeds[batch]);
                  try {
                    return new Staged(
                        tape,
                        training.stage(
                            tape,
                            Arrays.copyOfRange(
                                order,
                                from,
                                from + Math.min(settings.batchSize(), order.length - from))));
                  } catch (RuntimeException e) {
                    tape.close();
                    throw e;
                  }
                },
                staging);
    double rate = 0;
    int accumulated = 0;
    CompletableFuture<Staged> next = stage.apply(state.batchesDone());
    try {
      for (int batch = state.batchesDone(); batch < batches; batch++) {
        Staged staged = await(next);
        boolean last = batch == batches - 1;
        try (Tape tape = staged.tape()) {
          if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("training was interrupted");
          }
          if (!last) {
            next = stage.apply(batch + 1);
          }
          Value loss = staged.loss().get();
          tape.backward(loss);
          float value = loss.toArray()[0];
          if (!Float.isFinite(value)) {
            throw diverged("loss", state);
          }
          state.finishBatch(value);
        }
        if (++accumulated == settings.accumulation() || last) {
          rate =
              settings.learningRate()
                  * settings.schedule().factor(epoch + (batch + 0.5) / batches, settings.epochs());
          if (!state.optimiser().step(rate, accumulated)) {
            throw diverged("gradient", state);
          }
          accumulated = 0;
          if (!last) {
            state.saveIfDue();
          }
          listener.onStep((long) epoch * batches + batch + 1, (long) settings.epochs() * batches);
        }
      }
    } finally {
      // A batch staged for a step that never came still holds memory.
      next.thenAccept(staged -> staged.tape().close()).exceptionally(failure -> null).join();
    }
    return rate;
  }

  private static Staged await(CompletableFuture<Staged> batch) {
    try {
      return batch.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static int[] shuffled(int size, SplittableRandom random) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  private TrainingException diverged(String what, RunState state) {
    return new TrainingException(
        "the "
            + what
            + " turned NaN or infinite in epoch "
            + (state.curve().size() + 1)
            + "; lower the learning rate, or look for extreme inputs"
            + (checkpoints != null && Files.exists(checkpoints.file())
                ? ". The last good checkpoint is " + checkpoints.file()
                : ""));
  }
}
