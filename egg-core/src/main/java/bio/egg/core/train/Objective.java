package bio.egg.core.train;

import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Numbered examples and the loss on them. */
public interface Objective {
  /** Returns the number of examples. */
  int size();

  /**
   * Puts a batch on the tape, and returns the computation of its mean loss. This call may run on
   * another thread while the batch before is still training, so it must not read parameters; the
   * supplier may.
   */
  Supplier<Value> stage(Tape tape, int[] examples);

  /** Returns the mean loss over all examples, outside training. */
  default double meanLoss(Weights weights, int batchSize) {
    double sum = 0;
    for (int from = 0; from < size(); from += batchSize) {
      int[] batch = IntStream.range(from, Math.min(size(), from + batchSize)).toArray();
      try (Tape tape = Tape.inference(weights)) {
        sum += (double) stage(tape, batch).get().toArray()[0] * batch.length;
      }
    }
    return sum / size();
  }
}
