package bio.egg.piscore.internal.svm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SvmTest {
  private static final Engine ENGINE = Engine.java(1);

  private static List<float[]> points(Random random, int count) {
    List<float[]> points = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      float[] point = new float[11];
      for (int j = 0; j < point.length; j++) {
        point[j] = (float) random.nextGaussian();
      }
      points.add(i % 50 == 49 ? points.get(0) : point);
    }
    return points;
  }

  private static svm_node[] nodes(float[] point) {
    svm_node[] nodes = new svm_node[point.length];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = new svm_node();
      nodes[i].index = i + 1;
      nodes[i].value = point[i];
    }
    return nodes;
  }

  @ParameterizedTest
  @CsvSource({"0.09, 1, 1", "0.03, 3, 2.5", "1, 0.01, 1", "0, 0.5, 1"})
  void decisionValuesAreLibsvms(double gamma, double cost, double positiveWeight) {
    Random random = new Random(1);
    List<float[]> training = points(random, 600);
    double[] weights =
        training.stream()
            .mapToDouble(
                p -> p[0] + p[1] * p[2] + random.nextGaussian() > 0.4 ? positiveWeight : -1)
            .toArray();

    svm_problem problem = new svm_problem();
    problem.l = weights.length;
    problem.x = training.stream().map(SvmTest::nodes).toArray(svm_node[][]::new);
    problem.y = Arrays.stream(weights).map(Math::signum).toArray();
    svm_parameter settings = new svm_parameter();
    settings.kernel_type = gamma == 0 ? svm_parameter.LINEAR : svm_parameter.RBF;
    settings.gamma = gamma;
    settings.C = cost;
    settings.eps = 1e-7;
    settings.cache_size = 10;
    settings.nr_weight = 1;
    settings.weight_label = new int[] {1};
    settings.weight = new double[] {positiveWeight};
    svm.svm_set_print_string_function(text -> {});
    svm_model reference = svm.svm_train(problem, settings);

    List<float[]> test = points(random, 300);
    double[] expected = new double[test.size()];
    for (int i = 0; i < expected.length; i++) {
      double[] value = new double[1];
      svm.svm_predict_values(reference, nodes(test.get(i)), value);
      expected[i] = value[0] * reference.label[0];
    }
    Svm ours = new SvmTrainer(new Kernel(gamma), cost).train(ENGINE, training, weights);
    assertThat(ours.decide(ENGINE, test)).containsExactly(expected, within(1e-3));
    assertThat(ENGINE.bytesInUse()).isZero();
  }

  @Test
  void refusesOneClassAndMissingValues() {
    SvmTrainer trainer = new SvmTrainer(Kernel.LINEAR, 1);
    assertThatThrownBy(
            () -> trainer.train(ENGINE, List.of(new float[1], new float[1]), new double[] {1, 1}))
        .hasMessageContaining("both classes");
    assertThatThrownBy(
            () ->
                trainer.train(
                    ENGINE, List.of(new float[1], new float[] {Float.NaN}), new double[] {1, -1}))
        .hasMessageContaining("finite");
  }
}
