package bio.egg.core.internal.optimiser;

import bio.egg.core.Engine;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.AdamWStep;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import java.util.List;
import java.util.Map;

/** The optimiser: AdamW with AutoClip, on all of a network's weights at once. */
public final class AdamW implements AutoCloseable {
  private final Weights weights;
  private final Engine engine;
  private final double weightDecay;
  private final AutoClip clip;
  private final Tensor mean;
  private final Tensor square;
  private int steps;

  /** Starts with no history. */
  public AdamW(Weights weights, double weightDecay, AutoClip clip) {
    this.weights = weights;
    engine = weights.engine();
    this.weightDecay = weightDecay;
    this.clip = clip;
    mean = engine.allocate(1, weights.learned().columns());
    square = engine.allocate(1, weights.learned().columns());
    for (Tensor tensor : List.of(mean, square, weights.gradient())) {
      engine.fill(0, tensor);
    }
  }

  /**
   * Steps along the mean gradient of the last {@code batches} backward passes, and clears it.
   *
   * @return false, with the weights unchanged, if the gradient is not finite
   */
  public boolean step(double learningRate, int batches) {
    Tensor gradient = weights.gradient();
    float norm;
    try (Tape tape = Tape.inference(weights)) {
      Value all = tape.constant(gradient);
      norm = (float) Math.sqrt(all.times(all).sum().toArray()[0]) / batches;
    }
    if (Float.isFinite(norm)) {
      AdamWStep step =
          AdamWStep.of(++steps, learningRate, weightDecay, clip.factor(norm) / batches);
      engine.adamW(step, gradient, mean, square, weights.learned());
    }
    engine.fill(0, gradient);
    return Float.isFinite(norm);
  }

  /** Returns its state, for a checkpoint. */
  public Map<String, Array> save() {
    return Map.of(
        "mean",
        Array.of(engine.download(mean)),
        "square",
        Array.of(engine.download(square)),
        "norms",
        Array.of(clip.history()),
        "steps",
        Array.of(new int[] {steps}));
  }

  /** Restores a new optimiser from what {@link #save} gave, stored under {@code prefix}. */
  public void restore(ModelFile file, String prefix) {
    engine.assign(file.array(prefix + "mean").floats(), mean);
    engine.assign(file.array(prefix + "square").floats(), square);
    for (float norm : file.array(prefix + "norms").floats()) {
      clip.factor(norm);
    }
    steps = file.array(prefix + "steps").ints()[0];
  }

  @Override
  public void close() {
    engine.release(mean);
    engine.release(square);
  }
}
