package bio.egg.graph.feature;

import java.util.Objects;

/** A block's own columns of the feature matrix, with a row for each residue or edge. */
public final class Columns {
  private final float[] values;
  private final int stride;
  private final int first;
  private final int width;

  Columns(float[] values, int stride, int first, int width) {
    this.values = values;
    this.stride = stride;
    this.first = first;
    this.width = width;
  }

  private int at(int row, int column) {
    return row * stride + first + Objects.checkIndex(column, width);
  }

  /** Returns a value. */
  public float get(int row, int column) {
    return values[at(row, column)];
  }

  /** Sets a value. */
  public void set(int row, int column, double value) {
    values[at(row, column)] = (float) value;
  }

  /** Adds to a value. */
  public void add(int row, int column, float value) {
    values[at(row, column)] += value;
  }

  /** Adds {@code count} values to neighbouring columns. */
  void addAll(int row, int column, float[] terms, int from, int count) {
    int at = at(row, column);
    for (int i = 0; i < count; i++) {
      values[at + i] += terms[from + i];
    }
  }

  /** Replaces each x by sign(x) log(1 + |x|), which tames counts and sums. */
  void compress() {
    for (int row = first; width > 0 && row < values.length; row += stride) {
      for (int i = row; i < row + width; i++) {
        if (values[i] != 0) {
          values[i] = Math.copySign((float) Math.log(1 + Math.abs(values[i])), values[i]);
        }
      }
    }
  }

  boolean areFinite() {
    float zero = 0;
    for (int row = first; width > 0 && row < values.length; row += stride) {
      for (int i = row; i < row + width; i++) {
        zero += 0 * values[i];
      }
    }
    return zero == 0;
  }
}
