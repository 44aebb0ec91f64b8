package bio.egg.bench;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.piscore.internal.svm.Kernel;
import bio.egg.piscore.internal.svm.Svm;
import bio.egg.piscore.internal.svm.SvmTrainer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Times the SVM on two overlapping clouds, and saves them for {@code peers/speed/svm.py}. */
public final class SvmTimes {
  /** As many as PI-score has. */
  private static final int FEATURES = 12;

  private SvmTimes() {}

  /** Takes the threads, the number of points, seconds for each timing, and a file to write. */
  public static void main(String[] args) throws IOException {
    Engine engine = Engine.java(Integer.parseInt(args[0]));
    int count = Integer.parseInt(args[1]);
    double seconds = Double.parseDouble(args[2]);
    float[] values = NetworkTimes.noise(count * FEATURES, new SplittableRandom(1));
    double[] classes = IntStream.range(0, count).mapToDouble(i -> i % 2 * 2 - 1).toArray();
    for (int i = 0; i < values.length; i++) {
      values[i] += (float) (0.35 * classes[i / FEATURES]);
    }
    Safetensors.write(
        Path.of(args[3]), Map.of(), Map.of("points", Array.of(values, count, FEATURES)));
    List<float[]> points =
        IntStream.range(0, count)
            .mapToObj(i -> Arrays.copyOfRange(values, i * FEATURES, (i + 1) * FEATURES))
            .toList();
    // The tolerance is scikit-learn's default.
    SvmTrainer trainer = new SvmTrainer(new Kernel(1.0 / FEATURES), 1, 1e-3);
    Clock.report("training", seconds, () -> trainer.train(engine, points, classes));
    Svm svm = trainer.train(engine, points, classes);
    Clock.report("scoring", seconds, () -> svm.decide(engine, points));
  }
}
