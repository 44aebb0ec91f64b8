package bio.egg.core;

import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a network's {@link Parameters}, on one engine. The learned ones lie in one tensor,
 * so that an optimiser step is one operation. Threads may share weights that nobody is training.
 */
public final class Weights implements AutoCloseable {
  private final Engine engine;
  private final Parameters parameters;
  private final Tensor learned;
  private final Tensor statistics;
  private @Nullable Tensor gradient;
  private boolean closed;

  private Weights(Engine engine, Parameters parameters, Function<Parameter, float[]> source) {
    this.engine = engine;
    this.parameters = parameters;
    float[] learnedValues = new float[parameters.size(true)];
    float[] statisticValues = new float[parameters.size(false)];
    for (Parameter p : parameters.all()) {
      System.arraycopy(
          source.apply(p),
          0,
          p.isLearned() ? learnedValues : statisticValues,
          p.offset(),
          p.size());
    }
    learned = engine.upload(learnedValues, 1, learnedValues.length);
    statistics = engine.upload(statisticValues, 1, statisticValues.length);
  }

  /** Returns starting weights. A seed gives the same ones on every engine. */
  public static Weights random(Engine engine, Parameters parameters, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Weights(
        engine,
        parameters,
        p -> {
          float[] values = new float[p.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = (float) p.startingValue(random);
          }
          return values;
        });
  }

  /**
   * Returns weights from saved arrays, by name.
   *
   * @throws IllegalArgumentException if one is missing or has another shape
   */
  public static Weights of(Engine engine, Parameters parameters, Map<String, Array> arrays) {
    return new Weights(engine, parameters, p -> valuesOf(p, arrays));
  }

  private static float[] valuesOf(Parameter p, Map<String, Array> arrays) {
    Array array = arrays.get(p.name());
    if (array == null || array.size() != p.size() || array.columns() != p.columns()) {
      throw new IllegalArgumentException(
          "weight "
              + p.name()
              + " should be "
              + p.rows()
              + " x "
              + p.columns()
              + " but is "
              + (array == null ? "missing" : array.shape()));
    }
    return array.floats();
  }

  /** Replaces every parameter with the saved array of its name. */
  public void assign(Map<String, Array> arrays) {
    parameters.all().forEach(p -> engine.assign(valuesOf(p, arrays), tensor(p)));
  }

  /** Returns the engine that holds them. */
  public Engine engine() {
    return engine;
  }

  /** Returns the parameters whose numbers these are. */
  public Parameters parameters() {
    return parameters;
  }

  /** Returns a copy of every parameter, by name. */
  public Map<String, Array> toArrays() {
    Map<String, Array> arrays = new LinkedHashMap<>();
    for (Parameter p : parameters.all()) {
      arrays.put(p.name(), Array.of(engine.download(tensor(p)), p.rows(), p.columns()));
    }
    return arrays;
  }

  /** Returns the view that holds one parameter. */
  public Tensor tensor(Parameter parameter) {
    if (closed) {
      throw new IllegalStateException("the weights are closed");
    }
    if (!parameters.contains(parameter)) {
      throw new IllegalArgumentException(parameter.name() + " is a parameter of another network");
    }
    return parameter.in(parameter.isLearned() ? learned : statistics);
  }

  /** Returns all learned numbers as one row, with zeros between parameters. */
  public Tensor learned() {
    return learned;
  }

  /** Returns all running statistics and frozen parameters as one row. */
  public Tensor statistics() {
    return statistics;
  }

  /** Returns the sum of the gradients so far, laid out as {@link #learned()}. */
  public synchronized Tensor gradient() {
    if (gradient == null) {
      gradient = engine.allocate(1, learned.columns());
      engine.fill(0, gradient);
    }
    return gradient;
  }

  /** Returns one learned parameter's part of {@link #gradient()}. */
  public Tensor gradient(Parameter parameter) {
    return parameter.in(gradient());
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      engine.release(learned);
      engine.release(statistics);
      if (gradient != null) {
        engine.release(gradient);
      }
    }
  }
}
