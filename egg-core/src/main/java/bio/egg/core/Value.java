package bio.egg.core;

import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A matrix computed on a {@link Tape}, with the differentiable arithmetic on it. {@link Ops} has
 * the operations on indices and on several values. Where an argument <em>broadcasts</em>, it may
 * have a single row or column that stands for all.
 */
public final class Value {
  private final Tape tape;
  private final Tensor tensor;
  private final boolean needsGradient;
  private @Nullable Tensor gradient;

  /** For a view: finds its part of the gradient of the whole. */
  private @Nullable Supplier<Tensor> sharedGradient;

  Value(Tape tape, Tensor tensor, boolean needsGradient) {
    this.tape = tape;
    this.tensor = tensor;
    this.needsGradient = needsGradient;
  }

  Value(Tape tape, Tensor tensor, Tensor gradient) {
    this(tape, tensor, true);
    this.gradient = gradient;
  }

  /** Returns the tape that it is on. */
  public Tape tape() {
    return tape;
  }

  /** Returns its tensor, which is valid while the tape is open. */
  public Tensor tensor() {
    return tensor;
  }

  /** Returns the height. */
  public int rows() {
    return tensor.rows();
  }

  /** Returns a view of {@code count} rows. */
  public Value rows(int from, int count) {
    return view(whole -> whole.rows(from, count));
  }

  /** Returns the width. */
  public int columns() {
    return tensor.columns();
  }

  /** Returns a view of {@code count} columns. */
  public Value columns(int from, int count) {
    return view(whole -> whole.columns(from, count));
  }

  /** Returns the same elements in another shape. */
  public Value reshape(int rows, int columns) {
    return (tensor.isDense() ? this : scale(1, 0)).view(whole -> whole.reshape(rows, columns));
  }

  private Value view(UnaryOperator<Tensor> part) {
    Value view = new Value(tape, part.apply(tensor), needsGradient);
    view.sharedGradient = () -> part.apply(startedGradient());
    return view;
  }

  /** Returns a copy of the elements, row by row. */
  public float[] toArray() {
    tape.checkOpen();
    return engine().download(tensor);
  }

  /** Returns the same numbers as a constant, through which no gradient passes. */
  public Value detached() {
    return tape.constant(tensor);
  }

  /** Returns {@code this * factor + shift}. */
  public Value scale(double factor, double shift) {
    Tensor out = tape.allocate(rows(), columns());
    engine().scale(tensor, (float) factor, (float) shift, out, Write.SET);
    return tape.record(
        out,
        List.of(this),
        g -> addGradient((into, write) -> engine().scale(g, (float) factor, 0, into, write)));
  }

  /** Returns the sum; {@code other} broadcasts. */
  public Value plus(Value other) {
    return plus(other, 1);
  }

  private Value plus(Value other, float sign) {
    Tensor out = allocateFor(other);
    if (sign == 1 && other.columns() == columns()) {
      engine()
          .gather(
              List.of(new Engine.Term(tensor, null), new Engine.Term(other.tensor, null)),
              false,
              out,
              Write.SET);
    } else {
      engine().scale(tensor, 1, 0, out, Write.SET);
      engine().scale(other.tensor, sign, 0, out, Write.ADD);
    }
    return tape.record(
        out,
        List.of(this, other),
        g -> {
          addGradient((into, write) -> engine().scale(g, 1, 0, into, write));
          other.addGradient(
              (into, write) -> {
                if (sign != 1) {
                  engine().scale(g, sign, 0, g, Write.SET);
                }
                engine().reduce(g, into, write);
              });
        });
  }

  /** Returns the difference; {@code other} broadcasts. */
  public Value minus(Value other) {
    return plus(other, -1);
  }

  /** Returns this times a constant. */
  public Value times(double factor) {
    return scale(factor, 0);
  }

  /** Returns the element-wise product; {@code other} broadcasts. */
  public Value times(Value other) {
    Tensor out = allocateFor(other);
    engine().multiply(tensor, other.tensor, out, Write.SET);
    return tape.record(
        out,
        List.of(this, other),
        g -> {
          addGradient((into, write) -> engine().multiply(g, other.tensor, into, write));
          other.addGradient(
              (into, write) -> {
                if (into.hasShapeOf(g)) {
                  engine().multiply(g, tensor, into, write);
                } else {
                  engine().multiply(g, tensor, g, Write.SET);
                  engine().reduce(g, into, write);
                }
              });
        });
  }

  /** Returns the element-wise quotient; {@code other} broadcasts. */
  public Value dividedBy(Value other) {
    return times(other.reciprocal());
  }

  /** Engines have no division, so 1 / x is the sign of x times the square of 1 / sqrt(|x|). */
  private Value reciprocal() {
    Value root = detached().apply(Activation.ABS).apply(Activation.RSQRT);
    Tensor out = root.times(root).tensor;
    engine().applyGradient(Activation.ABS, tensor, out, out, Write.SET);
    return tape.record(
        out,
        List.of(this),
        g -> {
          engine().multiply(g, out, g, Write.SET);
          engine().multiply(g, out, g, Write.SET);
          addGradient((into, write) -> engine().scale(g, -1, 0, into, write));
        });
  }

  /** Returns the square root of each element. Its slope at 0 is infinite. */
  public Value sqrt() {
    // Not x / sqrt(x), which is NaN at 0.
    Value inverse = apply(Activation.RSQRT);
    return inverse.times(inverse).apply(Activation.RSQRT);
  }

  /**
   * Returns the smaller of each pair of finite elements, this one's at a tie; {@code other}
   * broadcasts.
   */
  public Value minimum(Value other) {
    // The slope of ReLU is a step: 1 where this is the larger, and else 0.
    Tensor step = allocateFor(other);
    engine().fill(1, step);
    engine()
        .applyGradient(
            Activation.RELU, detached().minus(other.detached()).tensor, step, step, Write.SET);
    Value larger = tape.constant(step);
    return times(larger.scale(-1, 1)).plus(larger.times(other));
  }

  /** Returns each element, or {@code ceiling} where that is smaller. */
  public Value atMost(double ceiling) {
    return minimum(tape.column((float) ceiling));
  }

  /** Returns each element, or {@code floor} where that is larger. */
  public Value atLeast(double floor) {
    return times(-1).atMost(-floor).times(-1);
  }

  private Tensor allocateFor(Value other) {
    require(
        (other.rows() == rows() || other.rows() == 1)
            && (other.columns() == columns() || other.columns() == 1),
        "combine element by element",
        other.tensor);
    return tape.allocate(rows(), columns());
  }

  /** Applies a function to each element. */
  public Value apply(Activation function) {
    Tensor out = tape.allocate(rows(), columns());
    engine().apply(function, tensor, out);
    return tape.record(
        out,
        List.of(this),
        g ->
            addGradient((into, write) -> engine().applyGradient(function, tensor, g, into, write)));
  }

  /** Returns the sum of all elements, 1 x 1. */
  public Value sum() {
    return reduce(1, 1);
  }

  /** Returns the mean of all elements, 1 x 1; 0 if there are none. */
  public Value mean() {
    return sum().times(1.0 / Math.max(1, tensor.size()));
  }

  /** Returns each row's sum, as a column. */
  public Value rowSums() {
    return reduce(rows(), 1);
  }

  /** Returns each column's sum, as a row. */
  public Value columnSums() {
    return reduce(1, columns());
  }

  private Value reduce(int rows, int columns) {
    Tensor out = tape.allocate(rows, columns);
    engine().reduce(tensor, out, Write.SET);
    return tape.record(
        out,
        List.of(this),
        g -> addGradient((into, write) -> engine().scale(g, 1, 0, into, write)));
  }

  /** Returns the matrix product of this and {@code other}. */
  public Value matmul(Value other) {
    return product(other, false);
  }

  /** Returns the matrix product of this and the transpose of {@code other}. */
  public Value matmulTransposed(Value other) {
    return product(other, true);
  }

  private Value product(Value other, boolean transposed) {
    require(columns() == (transposed ? other.columns() : other.rows()), "multiply", other.tensor);
    Tensor out = tape.allocate(rows(), transposed ? other.rows() : other.columns());
    engine().product(tensor, false, other.tensor, transposed, out, Write.SET);
    return tape.record(out, List.of(this, other), g -> backThroughProduct(other, transposed, g));
  }

  void backThroughProduct(Value other, boolean transposed, Tensor g) {
    addGradient(
        (into, write) -> engine().product(g, false, other.tensor, !transposed, into, write));
    other.addGradient(
        (into, write) ->
            engine()
                .product(
                    transposed ? g : tensor, true, transposed ? tensor : g, false, into, write));
  }

  /** In training, zeroes a share {@code rate} of the elements and scales up the rest. */
  public Value dropout(double rate) {
    if (!tape.isTraining() || rate == 0) {
      return this;
    }
    DropoutMask mask = new DropoutMask((float) rate, tape.random().nextInt());
    Tensor out = tape.allocate(rows(), columns());
    engine().dropout(tensor, mask, out, Write.SET);
    return tape.record(
        out,
        List.of(this),
        g -> addGradient((into, write) -> engine().dropout(g, mask, into, write)));
  }

  Engine engine() {
    return tape.engine();
  }

  void require(boolean fits, String action, Object other) {
    if (!fits) {
      throw new IllegalArgumentException(
          "shapes do not fit: cannot " + action + " " + tensor + " and " + other);
    }
  }

  boolean needsGradient() {
    return needsGradient;
  }

  @Nullable Tensor gradient() {
    return gradient;
  }

  /** Has {@code source} write one more term of the gradient, if this value needs one. */
  void addGradient(BiConsumer<Tensor, Write> source) {
    if (!needsGradient) {
      return;
    }
    if (gradient == null && sharedGradient == null) {
      gradient = tape.allocateGradient(tensor);
      source.accept(gradient, Write.SET);
    } else {
      source.accept(startedGradient(), Write.ADD);
    }
  }

  private Tensor startedGradient() {
    if (sharedGradient != null) {
      return sharedGradient.get();
    }
    if (gradient == null) {
      gradient = tape.allocateGradient(tensor);
      engine().fill(0, gradient);
    }
    return gradient;
  }

  @Override
  public String toString() {
    return "Value " + tensor;
  }
}
