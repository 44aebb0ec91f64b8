package bio.egg.core.internal.cpu;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Splits a loop over threads. The caller works too, so a busy executor only costs speed. */
final class Workers {
  /** The least work for one piece, in floats touched: about what waking a thread costs. */
  private static final long PIECE = 1 << 15;

  private static final long LINGER_NANOS = 200_000;

  private final AtomicInteger waiting = new AtomicInteger();
  private volatile @Nullable Loop latest;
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
    Loop loop = new Loop(items, pieces, body);
    latest = loop;
    for (int helper = 1 + waiting.get(); helper < Math.min(threads, pieces); helper++) {
      executor.execute(() -> help(loop));
    }
    loop.work();
    loop.await();
  }

  /**
   * Works on a loop, then waits a moment for the next: a network's loops follow each other faster
   * than a thread can be woken.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the yield.
  private void help(Loop first) {
    Loop loop = first;
    while (true) {
      loop.work();
      waiting.incrementAndGet();
      long start = System.nanoTime();
      while (loop.equals(latest) && System.nanoTime() - start < LINGER_NANOS) {
        // Unlike a plain spin, this lets the JIT compiler have the processor.
        Thread.yield();
      }
      waiting.decrementAndGet();
      Loop next = latest;
      if (next == null || next.equals(loop)) {
        return;
      }
      loop = next;
    }
  }

  /** A loop's pieces, which any thread may take. */
  private static final class Loop {
    private final int items;
    private final int pieces;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished;
    private volatile @Nullable Range body;
    private volatile @Nullable Throwable failure;

    Loop(int items, int pieces, Range body) {
      this.items = items;
      this.pieces = pieces;
      this.body = body;
      unfinished = new AtomicInteger(pieces);
    }

    void work() {
      for (long piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
        try {
          Objects.requireNonNull(body)
              .run((int) (items * piece / pieces), (int) (items * (piece + 1) / pieces));
        } catch (RuntimeException | Error e) {
          failure = e;
        } finally {
          unfinished.decrementAndGet();
        }
      }
    }

    void await() {
      for (int spins = 0; unfinished.get() > 0; spins++) {
        if (spins < 10_000) {
          Thread.onSpinWait();
        } else {
          LockSupport.parkNanos(20_000);
        }
      }
      // The latest loop stays reachable, and must not keep its arrays alive.
      body = null;
      if (failure instanceof RuntimeException e) {
        throw e;
      }
      if (failure instanceof Error e) {
        throw e;
      }
    }
  }
}
