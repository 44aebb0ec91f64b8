package bio.egg.nd4j;

import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.List;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.ViewIterator;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.nd4j.linalg.factory.Nd4j;

/** Copies between values of any engine and the arrays and data sets of ND4J and DL4J. */
public final class Nd4jArrays {
  private Nd4jArrays() {}

  /** Returns a copy of a value, which outlives its tape. */
  public static INDArray toArray(Value value) {
    return Nd4j.create(value.toArray(), new long[] {value.rows(), value.columns()}, 'c');
  }

  /** Returns a copy of a matrix, of any order and number type, as a constant on a tape. */
  public static Value toValue(Tape tape, INDArray matrix) {
    if (matrix.rank() != 2) {
      throw new IllegalArgumentException("expected a matrix, not rank " + matrix.rank());
    }
    return tape.constant(
        matrix.castTo(DataType.FLOAT).dup('c').data().asFloat(), matrix.rows(), matrix.columns());
  }

  /** Returns examples, such as embeddings, with a row of labels for each. */
  public static DataSet dataSet(List<float[]> features, List<float[]> labels) {
    if (features.isEmpty() || features.size() != labels.size()) {
      throw new IllegalArgumentException(
          "there are " + features.size() + " examples and " + labels.size() + " rows of labels");
    }
    return new DataSet(matrix(features), matrix(labels));
  }

  /** Returns {@link #dataSet} in order and in batches, as DL4J's {@code fit} takes it. */
  public static DataSetIterator iterator(
      List<float[]> features, List<float[]> labels, int batchSize) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("batchSize must be at least 1");
    }
    return new ViewIterator(dataSet(features, labels), batchSize);
  }

  private static INDArray matrix(List<float[]> rows) {
    if (rows.stream().anyMatch(row -> row.length != rows.get(0).length)) {
      throw new IllegalArgumentException("the rows differ in length");
    }
    return Nd4j.createFromArray(rows.toArray(float[][]::new));
  }
}
