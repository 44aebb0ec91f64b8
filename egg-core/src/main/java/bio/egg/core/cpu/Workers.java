package bio.egg.core.cpu;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Splits a loop over threads. The caller works too, so a busy executor only costs speed. */
final class Workers {
  /** The least work for one piece, in floats touched: about what waking a thread costs. */
  private static final long PIECE = 1 << 15;

  private final int threads;
  private final Executor executor;

  /** A loop body over the items {@code from} up to {@code to}. */
  @FunctionalInterface
  interface Range {
    void run(int from, int to);
  }

  Workers(int threads, Executor executor) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    this.threads = threads;
    this.executor = executor;
  }

  int threads() {
    return threads;
  }

  /** Runs {@code body} on ranges that cover the items, in no fixed order. */
  void run(int items, long workPerItem, Range body) {
    run(items, workPerItem, 4, body);
  }

  void run(int items, long workPerItem, int piecesPerThread, Range body) {
    int pieces =
        (int)
            Math.min(
                Math.min(items, (long) piecesPerThread * threads), items * workPerItem / PIECE);
    if (threads == 1 || pieces < 2) {
      body.run(0, items);
      return;
    }
    AtomicInteger next = new AtomicInteger();
    AtomicInteger unfinished = new AtomicInteger(pieces);
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          for (long piece = next.getAndIncrement();
              piece < pieces;
              piece = next.getAndIncrement()) {
            try {
              body.run((int) (items * piece / pieces), (int) (items * (piece + 1) / pieces));
            } catch (RuntimeException | Error e) {
              failure.set(e);
            } finally {
              unfinished.decrementAndGet();
            }
          }
        };
    for (int helper = 1; helper < Math.min(threads, pieces); helper++) {
      executor.execute(work);
    }
    work.run();
    for (int spins = 0; unfinished.get() > 0; spins++) {
      if (spins < 10_000) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(20_000);
      }
    }
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
  }
}
