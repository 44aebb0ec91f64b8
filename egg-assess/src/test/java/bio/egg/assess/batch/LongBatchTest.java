package bio.egg.assess.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.OutputException;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongBatchTest {
  private static final List<String> COLUMNS = List.of("model", "value", "status");

  @TempDir Path folder;
  private final AtomicInteger calls = new AtomicInteger();

  private List<Input> inputs() throws IOException {
    List<Input> inputs = new ArrayList<>(List.of(Input.of(folder.resolve("missing"))));
    for (int i = 1; i < 6; i++) {
      inputs.add(Input.of(Files.writeString(folder.resolve("m" + i), "x".repeat(i))));
    }
    return inputs;
  }

  private List<Row> rows(Path file) throws IOException {
    calls.incrementAndGet();
    return List.of(new Row().put("value", Files.size(file)), new Row().put("value", 0));
  }

  private ResumableTable table(String name, String settings) {
    return new ResumableTable(folder.resolve(name), Format.TSV, COLUMNS, settings);
  }

  private void stopAfterFour(ResumableTable table, List<Input> inputs) {
    AtomicInteger done = new AtomicInteger();
    Runnable stop =
        () -> {
          if (done.incrementAndGet() == 4) {
            Thread.currentThread().interrupt();
          }
        };
    assertThatThrownBy(
            () -> table.write(inputs, false, left -> new Batch(left, 2, stop), this::rows))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    calls.set(0);
  }

  @Test
  void aStoppedRunGoesOnToTheSameFile() throws IOException {
    List<Input> inputs = inputs();
    table("whole.tsv", "").write(inputs, false, left -> new Batch(left, 2), this::rows);
    ResumableTable table = table("out.tsv", "");
    stopAfterFour(table, inputs);
    assertThat(Files.readAllLines(table.partial())).hasSize(8);
    assertThat(folder.resolve("out.tsv")).doesNotExist();
    Files.writeString(table.partial(), "half a ro", StandardOpenOption.APPEND);
    assertThatThrownBy(
            () ->
                table("out.tsv", "other")
                    .write(inputs, true, left -> new Batch(left, 2), this::rows))
        .hasMessageContaining("other options");
    assertThat(table.write(inputs, true, left -> new Batch(left, 2), this::rows)).isOne();
    assertThat(calls).hasValue(2);
    assertThat(folder.resolve("out.tsv")).hasSameBinaryContentAs(folder.resolve("whole.tsv"));
    assertThat(table.partial()).doesNotExist();
  }

  @Test
  void aChangedInputIsDoneAgain() throws IOException {
    List<Input> inputs = inputs();
    ResumableTable table = table("out.tsv", "");
    stopAfterFour(table, inputs);
    Files.writeString(folder.resolve("m2"), "x".repeat(77));
    table.write(inputs, true, left -> new Batch(left, 2), this::rows);
    assertThat(Files.readString(folder.resolve("out.tsv"))).contains("m2\t77\t").hasLineCount(12);
  }

  @Test
  void onlyFailedNewAndChangedInputsAreDoneAgain() throws IOException {
    List<Input> inputs = new ArrayList<>(inputs().subList(1, 6));
    List<String> done = Collections.synchronizedList(new ArrayList<>());
    Path diskFull = Files.createFile(folder.resolve("disk full"));
    Batch.Task<List<Row>> task =
        new Batch.Task<>() {
          @Override
          public List<Row> apply(Path file) throws IOException {
            done.add(file.getFileName().toString());
            if (file.endsWith("m1") && Files.exists(diskFull)) {
              throw new OutputException("copy", "no space left on device");
            }
            return List.of(new Row().put("value", companions(file).size()));
          }

          @Override
          public List<Path> companions(Path file) {
            return Stream.of(Path.of(file + ".json")).filter(Files::exists).toList();
          }
        };
    Files.createFile(folder.resolve("m2.json"));
    Files.createFile(folder.resolve("m3.json"));
    ResumableTable table = table("out.tsv", "");
    Runnable stop =
        () -> {
          if (calls.incrementAndGet() == 5) {
            throw new IllegalStateException("stopped");
          }
        };
    assertThatThrownBy(() -> table.write(inputs, false, left -> new Batch(left, 1, stop), task))
        .hasMessage("stopped");
    assertThat(table.partial()).content().contains("m1\tNA\tunwritable");

    Files.delete(diskFull);
    Files.delete(folder.resolve("m2.json"));
    Files.writeString(folder.resolve("m3.json"), "changed");
    Files.createFile(folder.resolve("m4.json"));
    inputs.add(0, Input.of(Files.createFile(folder.resolve("m0"))));
    done.clear();
    assertThat(table.write(inputs, true, left -> new Batch(left, 1), task)).isZero();
    assertThat(done).containsExactly("m0", "m1", "m2", "m3", "m4");
    table("whole.tsv", "").write(inputs, false, left -> new Batch(left, 1), task);
    assertThat(folder.resolve("out.tsv")).hasSameBinaryContentAs(folder.resolve("whole.tsv"));
  }

  @Test
  void reportsProgressAndLeavesNoThreadBehind() throws Exception {
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    List<Thread> reporters = new ArrayList<>();
    new Batch(inputs(), 3, () -> reporters.add(Thread.currentThread()))
        .run(file -> workers.add(Thread.currentThread()), (input, added) -> {});
    assertThat(reporters).hasSize(6).containsOnly(Thread.currentThread());
    assertEnded(workers);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptReachesTasksThatAreUnderWay(boolean callersExecutor) throws Exception {
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    Thread caller = Thread.currentThread();
    Batch.Task<Boolean> endless =
        file -> {
          workers.add(Thread.currentThread());
          caller.interrupt();
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          return true;
        };
    Batch own = new Batch(inputs().subList(1, 2), 2);
    Batch batch = callersExecutor ? own.on(work -> new Thread(work).start()) : own;
    assertThatThrownBy(() -> batch.run(endless, (input, result) -> {}))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertEnded(workers);
  }

  @Test
  void scoringOnTheCallersExecutorStartsNoThread() throws IOException {
    var threads = ManagementFactory.getThreadMXBean();
    List<Input> examples =
        Input.find(List.of(System.getProperty("egg.root") + "/examples/1tii.pdb.gz"));
    long started = threads.getTotalStartedThreadCount();
    Egg egg = Egg.of(Model.bundled(), Engine.java(1));
    assertThat(
            new Batch(examples, 2)
                .on(Runnable::run)
                .run(file -> egg.assess(Structures.read(file)), (input, result) -> {}))
        .isZero();
    assertThat(threads.getTotalStartedThreadCount()).isEqualTo(started);
  }

  private static void assertEnded(Set<Thread> workers) throws InterruptedException {
    assertThat(workers).isNotEmpty();
    for (Thread worker : workers) {
      worker.join(30_000);
      assertThat(worker.isAlive()).isFalse();
    }
  }

  @Test
  void runsOnTheCallersExecutorAndLeavesItOpen() throws IOException {
    ExecutorService executor = Executors.newSingleThreadExecutor(work -> new Thread(work, "mine"));
    try {
      List<String> threads = new ArrayList<>();
      new Batch(inputs(), 2)
          .on(executor)
          .run(file -> Thread.currentThread().getName(), (input, name) -> threads.add(name));
      assertThat(threads).hasSize(5).containsOnly("mine");
      assertThat(executor.isShutdown()).isFalse();
    } finally {
      executor.shutdown();
    }
  }
}
