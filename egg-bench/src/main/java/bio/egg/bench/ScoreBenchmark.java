package bio.egg.bench;

import bio.egg.assess.Egg;
import bio.egg.assess.Interval;
import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.graph.Graph;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** From a file to a score with the bundled model, and the parts of that, on one warm thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "-XX:+UseParallelGC"})
public class ScoreBenchmark {
  /** A structure file, relative to where the benchmark runs. */
  @Param("examples/1tii.pdb.gz")
  public String file = "";

  private final Egg egg = Egg.of(Model.bundled(), Engine.java(1));
  private @Nullable Structure structure;

  /** Reads the file. */
  @Benchmark
  public Structure read() throws IOException {
    return Structures.read(Path.of(file));
  }

  /** Makes the graph of a structure that has been read. */
  @Benchmark
  public Graph features() throws IOException {
    if (structure == null) {
      structure = read();
    }
    return egg.model().members().get(0).features().graph(structure);
  }

  /** All of it. */
  @Benchmark
  public Interval fileToScore() throws IOException {
    return egg.assess(read()).qsBest().interval(0.9);
  }
}
