package bio.egg.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Epoch;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import bio.egg.graph.Architecture;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.Layer;
import bio.egg.graph.RandomGraphs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CardTrainingTest {
  private static final Architecture ARCHITECTURE =
      Architecture.of(
          List.of(
              new Layer.Dense(Step.hidden(16), Step.hidden(16)),
              new Layer.Residual(1, 0.1),
              new Layer.Meta(Step.hidden(8), Step.hidden(8), Step.hidden(16)),
              new Layer.Transformer(8, 2, true, true, 0.1),
              new Layer.TopK(0.8)),
          16,
          1);

  private final Parameters parameters = new Parameters();
  private final Backbone backbone = new Backbone(parameters, ARCHITECTURE, 5, 3);

  /** Graphs of 20 to 620 nodes, whose label is a tenth of their number's last digit. */
  private Objective task(int examples) {
    return new Objective() {
      @Override
      public int size() {
        return examples;
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] numbers) {
        float[] labels = new float[numbers.length];
        for (int i = 0; i < labels.length; i++) {
          labels[i] = numbers[i] % 10 / 10f;
        }
        GraphBatch batch =
            GraphBatch.of(tape, Arrays.stream(numbers).mapToObj(CardTrainingTest::graph).toList());
        return () ->
            Losses.weightedL1(backbone.apply(batch).logits().apply(Activation.SIGMOID), labels, 1);
      }
    };
  }

  private static Graph graph(int number) {
    return RandomGraphs.of(20 + number * 37 % 601, 5, 3, number % 10 / 10.0, number);
  }

  private float[] logits(Weights weights) {
    try (Tape tape = Tape.inference(weights)) {
      return backbone
          .apply(
              GraphBatch.of(
                  tape, IntStream.range(1000, 1020).mapToObj(CardTrainingTest::graph).toList()))
          .logits()
          .toArray();
    }
  }

  @Test
  void aModelTrainedOnTheCardRepeatsAndScoresTheSameOnTheProcessor() throws IOException {
    try (Engine card = Cards.open();
        Weights first = Weights.random(card, parameters, 1);
        Weights second = Weights.random(card, parameters, 1)) {
      Trainer trainer =
          new Trainer(
              TrainingSettings.DEFAULT.withEpochs(4).withBatchSize(4).withLearningRate(0.01));
      assertThat(trainer.train(first, task(200), null).get(3).trainingLoss()).isLessThan(0.05);
      trainer.train(second, task(200), null);
      assertThat(second.toArrays()).isEqualTo(first.toArrays());
      assertThat(logits(Weights.of(Engine.java(), parameters, first.toArrays())))
          .containsExactly(logits(first), within(1e-4f));
    }
  }

  @Test
  void memoryIsFlatOver5000Steps() throws IOException {
    try (CudaEngine card = Cards.open();
        Weights weights = Weights.random(card, parameters, 1)) {
      List<Long> used = new ArrayList<>();
      List<Long> reserved = new ArrayList<>();
      Trainer.Listener watch =
          new Trainer.Listener() {
            @Override
            public void onEpoch(List<Epoch> curve) {
              used.add(card.bytesInUse());
              reserved.add(card.bytesReserved());
            }
          };
      new Trainer(
              TrainingSettings.DEFAULT.withEpochs(10).withBatchSize(2),
              null,
              watch,
              ForkJoinPool.commonPool())
          .train(weights, task(1000), null);
      assertThat(used).hasSize(10).containsOnly(used.get(0));
      assertThat(reserved).containsOnly(reserved.get(0));
    }
  }

  @Test
  void runningOutOfMemorySaysWhatToLowerAndIsSurvived() {
    try (Engine card = Cards.open()) {
      List<Tensor> taken = new ArrayList<>();
      assertThatThrownBy(
              () -> IntStream.range(0, 200).forEach(i -> taken.add(card.allocate(40_000, 50_000))))
          .isInstanceOf(EngineException.class)
          .hasMessageContainingAll("out of memory", "--batch-size");
      taken.forEach(card::release);
      assertThat(card.download(card.upload(new float[] {1, 2}, 1, 2))).containsExactly(1, 2);
    }
  }

  @Test
  void aCardThatTheCompilerDoesNotKnowRunsPortableCode() {
    Cards.open().close();
    try (Engine card = new CudaEngine(capability -> KernelCompiler.image(77));
        Weights weights = Weights.random(card, parameters, 1)) {
      assertThat(new String(KernelCompiler.image(77), StandardCharsets.UTF_8))
          .contains(".target sm_75");
      assertThat(logits(weights))
          .containsExactly(logits(Weights.random(Engine.java(), parameters, 1)), within(1e-4f));
    }
    assertThatThrownBy(() -> KernelCompiler.image(61)).hasMessageContaining("too old");
  }
}
