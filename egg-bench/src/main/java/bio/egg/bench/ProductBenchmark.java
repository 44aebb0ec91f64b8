package bio.egg.bench;

import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The matrix product x W' at the networks' shapes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class ProductBenchmark {
  /** Rows, inputs and outputs. */
  @Param({
    "1002x1367x1472",
    "600x1367x368",
    "600x1367x16",
    "11000x16x16",
    "2000x64x64",
    "1000x174x174"
  })
  public String shape = "";

  /** Of the engine. */
  @Param("1")
  public int threads;

  private Runnable product = () -> {};

  /** Fills the matrices. */
  @Setup
  public void fill() {
    int[] size = Arrays.stream(shape.split("x", -1)).mapToInt(Integer::parseInt).toArray();
    SplittableRandom random = new SplittableRandom(1);
    Engine engine = Engine.java(threads);
    Tensor x = engine.upload(NetworkTimes.noise(size[0] * size[1], random), size[0], size[1]);
    Tensor weight = engine.upload(NetworkTimes.noise(size[2] * size[1], random), size[2], size[1]);
    Tensor out = engine.allocate(size[0], size[2]);
    product = () -> engine.product(x, false, weight, true, out, Write.SET);
  }

  /** One product. */
  @Benchmark
  public void product() {
    product.run();
  }
}
