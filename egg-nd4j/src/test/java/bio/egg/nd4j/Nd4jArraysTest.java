package bio.egg.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.core.Engine;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.nd4j.linalg.factory.Nd4j;

class Nd4jArraysTest {
  @Test
  void aTransposedViewOfDoublesGoesThereAndBack() {
    INDArray matrix = Nd4j.createFromArray(new double[][] {{1, 2, 3}, {4, 5, 6}}).transpose();
    try (Tape tape = Tape.inference(Engine.java(1))) {
      Value value = Nd4jArrays.toValue(tape, matrix);
      assertThat(value.toArray()).containsExactly(1, 4, 2, 5, 3, 6);
      assertThat(Nd4jArrays.toArray(value).toDoubleMatrix()).isDeepEqualTo(matrix.toDoubleMatrix());
    }
  }

  @Test
  void embeddingsComeInBatchesWithAShortLastOne() {
    List<float[]> embeddings = List.of(new float[] {1, 2}, new float[] {3, 4}, new float[] {5, 6});
    List<float[]> labels = List.of(new float[] {.1f}, new float[] {.2f}, new float[] {.3f});
    DataSetIterator batches = Nd4jArrays.iterator(embeddings, labels, 2);
    for (int epoch = 0; epoch < 2; epoch++) {
      assertThat(batches.next().getFeatures().toFloatMatrix())
          .isDeepEqualTo(new float[][] {{1, 2}, {3, 4}});
      DataSet last = batches.next();
      assertThat(last.getFeatures().shape()).containsExactly(1, 2);
      assertThat(last.getLabels().getFloat(0)).isEqualTo(.3f);
      assertThat(batches.hasNext()).isFalse();
      batches.reset();
    }
    assertThatThrownBy(() -> Nd4jArrays.iterator(embeddings, labels.subList(0, 2), 2))
        .hasMessageContaining("3 examples and 2 rows");
  }
}
