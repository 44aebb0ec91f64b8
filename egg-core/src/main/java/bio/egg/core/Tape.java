package bio.egg.core;

import bio.egg.core.internal.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One pass through a network. It owns the memory of every {@link Value} made on it until it is
 * closed and, in training, records how to send gradients back. One thread uses it at a time.
 */
public final class Tape implements AutoCloseable {
  private final Weights weights;
  private final Engine engine;
  private final boolean training;
  private final boolean ownsWeights;
  private final SplittableRandom random;
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Index> indices = new ArrayList<>();
  private final List<Runnable> steps = new ArrayList<>();
  private final Set<Tensor> gradients = new HashSet<>();
  private boolean closed;

  private Tape(Weights weights, boolean ownsWeights, boolean training, long seed) {
    this.weights = weights;
    this.engine = weights.engine();
    this.ownsWeights = ownsWeights;
    this.training = training;
    this.random = new SplittableRandom(seed);
  }

  /** Starts a pass that only computes: no gradients, no dropout. */
  public static Tape inference(Weights weights) {
    return new Tape(weights, false, false, 0);
  }

  /** Starts a computation that has no parameters. */
  public static Tape inference(Engine engine) {
    return new Tape(Weights.random(engine, new Parameters(), 0), true, false, 0);
  }

  /** Starts a pass that records gradients; {@code seed} decides its dropout and noise. */
  public static Tape training(Weights weights, long seed) {
    return new Tape(weights, false, true, seed);
  }

  /** Returns the engine. */
  public Engine engine() {
    return engine;
  }

  /** Returns whether this is a training pass. */
  public boolean isTraining() {
    return training;
  }

  /** Returns the seeded source of all randomness in this pass. */
  public SplittableRandom random() {
    return random;
  }

  /** Returns a copy of {@code rows * columns} values, row by row, that takes no gradient. */
  public Value constant(float[] values, int rows, int columns) {
    return constant(List.of(values), rows, columns);
  }

  /** Returns a constant made of pieces, one after another. */
  public Value constant(List<float[]> pieces, int rows, int columns) {
    long size = pieces.stream().mapToLong(piece -> piece.length).sum();
    if (size != Tensor.size(rows, columns)) {
      throw new IllegalArgumentException(size + " values do not fill " + rows + " x " + columns);
    }
    checkOpen();
    Tensor tensor = engine.upload(pieces, rows, columns);
    tensors.add(tensor);
    return constant(tensor);
  }

  /** Returns a value for a tensor of this engine, which the caller still owns. */
  public Value constant(Tensor tensor) {
    return new Value(this, tensor, false);
  }

  /** Returns a column that takes no gradient. */
  public Value column(float... values) {
    return constant(values, values.length, 1);
  }

  /** Returns a parameter's present value. Its gradient is added to that of the weights. */
  public Value parameter(Parameter parameter) {
    Tensor tensor = weights.tensor(parameter);
    return training && parameter.isLearned()
        ? new Value(this, tensor, weights.gradient(parameter))
        : constant(tensor);
  }

  /** Returns an index that lives as long as the tape. Do not change {@code entries} afterwards. */
  public Index index(int[] entries, int segments) {
    checkOpen();
    Index index = engine.index(entries, segments);
    indices.add(index);
    return index;
  }

  /**
   * Runs {@code body} and, unless gradients will need them, frees at once the tensors that it made
   * and that are not among those which {@code kept} lists for its result.
   */
  public <T> T scoped(Supplier<T> body, Function<T, List<Value>> kept) {
    int mark = tensors.size();
    T result = body.get();
    if (!training) {
      List<Tensor.Storage> keep = new ArrayList<>();
      for (Value value : kept.apply(result)) {
        keep.add(value.tensor().storage());
      }
      for (int i = tensors.size() - 1; i >= mark; i--) {
        if (!keep.contains(tensors.get(i).storage())) {
          engine.release(tensors.remove(i));
        }
      }
    }
    return result;
  }

  /** As {@link #scoped(Supplier, Function)}, keeping only the result. */
  public Value scoped(Supplier<Value> body) {
    return scoped(body, List::of);
  }

  /** Adds the gradient of a 1 x 1 {@code loss} to that of the weights. It can be called once. */
  public void backward(Value loss) {
    if (!training || loss.tensor().size() != 1) {
      throw new IllegalArgumentException("backward needs a training tape and a 1 x 1 loss");
    }
    loss.addGradient((gradient, write) -> engine.fill(1, gradient));
    while (!steps.isEmpty()) {
      steps.remove(steps.size() - 1).run();
    }
  }

  /** Returns a dense tensor with undefined content that lives as long as the tape. */
  Tensor allocate(int rows, int columns) {
    checkOpen();
    Tensor tensor = engine.allocate(rows, columns);
    tensors.add(tensor);
    return tensor;
  }

  Tensor allocateGradient(Tensor shape) {
    Tensor gradient = engine.allocate(shape.rows(), shape.columns());
    gradients.add(gradient);
    return gradient;
  }

  /** Lends {@code body} a tensor for the length of the call. */
  void withScratch(int rows, int columns, Consumer<Tensor> body) {
    Tensor scratch = engine.allocate(rows, columns);
    try {
      body.accept(scratch);
    } finally {
      engine.release(scratch);
    }
  }

  /**
   * Returns the value of an operation's output. {@code backward} gets the output's gradient, which
   * it may overwrite, and passes it on to the inputs.
   */
  Value record(Tensor output, List<Value> inputs, Consumer<Tensor> backward) {
    boolean needed = false;
    for (Value input : inputs) {
      needed |= input.needsGradient();
    }
    Value value = new Value(this, output, needed);
    if (needed) {
      steps.add(
          () -> {
            Tensor gradient = value.gradient();
            if (gradient != null) {
              backward.accept(gradient);
              gradients.remove(gradient);
              engine.release(gradient);
            }
          });
    }
    return value;
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the tape is closed; read values before closing it");
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      tensors.forEach(engine::release);
      gradients.forEach(engine::release);
      indices.forEach(engine::releaseIndex);
      if (ownsWeights) {
        weights.close();
      }
    }
  }
}
