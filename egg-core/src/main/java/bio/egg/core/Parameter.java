package bio.egg.core;

import bio.egg.core.internal.tensor.Tensor;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** One named matrix of a network. Its numbers are in {@link Weights}. */
public final class Parameter {
  private final String name;
  private final int rows;
  private final int columns;
  private final boolean learned;
  private final int offset;
  private final ToDoubleFunction<SplittableRandom> start;

  Parameter(
      String name,
      int rows,
      int columns,
      boolean learned,
      int offset,
      ToDoubleFunction<SplittableRandom> start) {
    this.name = name;
    this.rows = rows;
    this.columns = columns;
    this.learned = learned;
    this.offset = offset;
    this.start = start;
  }

  /** Returns the name under which it is saved. */
  public String name() {
    return name;
  }

  /** Returns the height. */
  public int rows() {
    return rows;
  }

  /** Returns the width. */
  public int columns() {
    return columns;
  }

  /**
   * Returns whether gradients change it; a running statistic or a frozen parameter is not learned.
   */
  public boolean isLearned() {
    return learned;
  }

  int offset() {
    return offset;
  }

  int size() {
    return rows * columns;
  }

  double startingValue(SplittableRandom random) {
    return start.applyAsDouble(random);
  }

  /** Returns its part of a one-row tensor that holds all parameters of its kind. */
  Tensor in(Tensor flat) {
    return flat.columns(offset, size()).reshape(rows, columns);
  }
}
