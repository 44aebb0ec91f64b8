package bio.egg.cli;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows on standard error how far long work has come: as a bar on a terminal, and else as a line
 * every half minute. Short work shows nothing and loads nothing. Any thread may call it.
 */
final class Progress implements AutoCloseable {
  private static final long NANOS_BEFORE_BAR = TimeUnit.SECONDS.toNanos(2);
  private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(30);
  private static final int BAR_WIDTH = 79;

  private final String name;
  private final long total;

  /** The launcher sets this property, since Java cannot ask it of standard error. */
  private final boolean terminal = Boolean.getBoolean("egg.terminal.err");

  private final long start = System.nanoTime();
  private long lastLine = start;
  private long done;
  private long skipped;
  private String note = "";
  private @Nullable ProgressBar bar;

  /** Starts the clock on work of {@code total} steps. */
  Progress(String name, long total) {
    this.name = name;
    this.total = total;
  }

  /** Sets a short text to show beside the count, such as the latest loss. */
  synchronized void note(String text) {
    note = text;
  }

  /** Starts from steps that an earlier run has done. */
  synchronized void skip(long steps) {
    skipped = steps;
    done = steps;
  }

  /** Counts one step. */
  synchronized void step() {
    stepTo(done + 1);
  }

  /** Sets the number of steps done. */
  synchronized void stepTo(long steps) {
    done = steps;
    long now = System.nanoTime();
    if (bar != null) {
      bar.stepTo(done).setExtraMessage(note);
      if (done >= total) {
        // Results or another bar may follow before this is closed.
        close();
      }
    } else if (done < total && terminal && now - start > NANOS_BEFORE_BAR) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(now - start))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, BAR_WIDTH))
              .build();
    } else if (done > skipped && now - lastLine > NANOS_BETWEEN_LINES) {
      lastLine = now;
      long secondsLeft = Math.round((now - start) * 1e-9 * (total - done) / (done - skipped));
      System.err.println(
          (name + ": " + done + " of " + total + ", about " + secondsLeft + " s left " + note)
              .strip());
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
