package bio.egg.bench;

import bio.egg.core.Weights;
import bio.egg.core.internal.optimiser.AdamW;
import bio.egg.core.internal.optimiser.AutoClip;
import bio.egg.core.train.TrainingSettings;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Times work as the peers' scripts time theirs, so that the two can be compared. */
final class Clock {
  /** The JIT is busy with a whole job's code until the process is this old. */
  private static final double SETTLED_SECONDS = 8;

  private Clock() {}

  /** Prints the name, a tab and the median in milliseconds, after a warm-up. */
  static void report(String name, double seconds, Runnable work) {
    settle(work);
    times(Math.max(1, seconds), work);
    List<Long> times = times(seconds, work);
    Collections.sort(times);
    System.out.println(name + "\t" + times.get(times.size() / 2) / 1e6);
  }

  /** Repeats work while the process is young. */
  static void settle(Runnable work) {
    while (ManagementFactory.getRuntimeMXBean().getUptime() < 1e3 * SETTLED_SECONDS) {
      work.run();
    }
  }

  private static List<Long> times(double seconds, Runnable work) {
    List<Long> times = new ArrayList<>();
    for (long start = System.nanoTime();
        System.nanoTime() - start < seconds * 1e9 || times.size() < 3; ) {
      long before = System.nanoTime();
      work.run();
      times.add(System.nanoTime() - before);
    }
    return times;
  }

  /** Returns the optimiser of a timed training step, with the default settings. */
  static AdamW optimiser(Weights weights) {
    TrainingSettings settings = TrainingSettings.DEFAULT;
    return new AdamW(
        weights,
        settings.weightDecay(),
        new AutoClip(settings.clipQuantile(), settings.clipHistory()));
  }
}
