package bio.egg.nd4j.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import bio.egg.core.Engine;
import bio.egg.core.EngineContract;
import bio.egg.core.EngineException;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Nd4jEngineTest extends EngineContract {
  @Override
  protected Engine open() {
    return Engine.open("nd4j", 1);
  }

  @Test
  void aModelTrainedOnOneEngineScoresTheSameOnTheOther() throws IOException {
    Parameters parameters = new Parameters();
    Mlp network =
        new Mlp(
            parameters,
            1,
            List.of(Step.dense(19), Step.RELU, new Step.Dropout(0.1), Step.dense(1)));
    Objective threshold =
        new Objective() {
          @Override
          public int size() {
            return 100;
          }

          @Override
          public Supplier<Value> stage(Tape tape, int[] examples) {
            float[] inputs = new float[examples.length];
            float[] labels = new float[examples.length];
            for (int i = 0; i < examples.length; i++) {
              inputs[i] = examples[i] / 25f - 2;
              labels[i] = examples[i] < 60 ? 0 : 1;
            }
            Value x = tape.column(inputs);
            return () -> Losses.crossEntropy(network.apply(x), labels);
          }
        };
    Trainer trainer =
        new Trainer(TrainingSettings.DEFAULT.withEpochs(8).withBatchSize(19).withLearningRate(.05));
    try (Engine nd4j = open()) {
      List<Engine> engines = List.of(nd4j, Engine.java(1));
      double[] losses = new double[4];
      for (int on = 0; on < 2; on++) {
        Map<String, Array> trained;
        try (Weights weights = Weights.random(engines.get(on), parameters, 1)) {
          trainer.train(weights, threshold, null);
          trained = weights.toArrays();
        }
        for (int by = 0; by < 2; by++) {
          try (Weights weights = Weights.of(engines.get(by), parameters, trained)) {
            losses[2 * on + by] = threshold.meanLoss(weights, 33);
          }
        }
      }
      assertThat(losses[0]).isLessThan(0.2);
      for (double loss : losses) {
        assertThat(loss).isCloseTo(losses[0], within(1e-5));
      }
      assertThat(nd4j.bytesInUse()).isZero();
    }
  }

  @Test
  void nd4jIsShownFewHeights() {
    assertThat(IntStream.range(0, 100_000).map(Block::padded).distinct().count()).isLessThan(130);
    assertThat(IntStream.range(0, 100_000).allMatch(n -> Block.padded(n) >= n)).isTrue();
  }

  @Test
  void cudaNeverFallsBack() {
    assumeFalse(CudaCard.isBackendInstalled());
    assertThatThrownBy(() -> Engine.open("cuda", 1))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("-Dnd4j.cuda");
    assertThatThrownBy(CudaCard::find).hasMessageContaining("CUDA 11.6 libraries");
  }

  @Test
  void whatACardLacksIsNamed() {
    assertThatThrownBy(() -> CudaCard.requireSuccess(35)).hasMessageContaining("no NVIDIA driver");
    assertThatThrownBy(() -> new CudaCard(9, 0).requireSupported())
        .hasMessageContaining("9.0, is too new");
    assertThatThrownBy(() -> new CudaCard(3, 5).requireSupported()).hasMessageContaining("too old");
    assertThatCode(() -> new CudaCard(8, 9).requireSupported()).doesNotThrowAnyException();
  }
}
