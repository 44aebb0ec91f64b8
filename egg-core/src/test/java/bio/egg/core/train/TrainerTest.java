package bio.egg.core.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.internal.optimiser.AutoClip;
import bio.egg.core.internal.search.Gene;
import bio.egg.core.internal.search.GeneticSearch;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainerTest {
  private static final TrainingSettings SETTINGS =
      TrainingSettings.DEFAULT
          .withEpochs(12)
          .withBatchSize(8)
          .withAccumulation(2)
          .withLearningRate(0.02)
          .withSchedule(new Schedule.Cosine(0.1))
          .withClipQuantile(0.7)
          .withClipHistory(20)
          .withSeed(4);
  private static final DoubleUnaryOperator WAVE = TrainerTest::wave;

  private final Engine engine = Engine.java(1);
  private final Parameters parameters = new Parameters();
  private final Mlp mlp =
      new Mlp(
          parameters,
          1,
          List.of(
              Step.dense(24),
              Step.RELU,
              new Step.Dropout(0.01),
              Step.dense(24),
              Step.LAYER_NORM,
              Step.RELU,
              Step.dense(1),
              new Step.Activate(Activation.SIGMOID)));
  private int poisonedAfter = Integer.MAX_VALUE;

  @TempDir Path folder;

  private static double wave(double x) {
    return 0.5 + 0.4 * Math.sin(2 * x);
  }

  @AfterEach
  void noMemoryIsLeft() {
    assertThat(engine.bytesInUse()).isZero();
  }

  private Objective fitting(DoubleUnaryOperator function) {
    return new Objective() {
      @Override
      public int size() {
        return 203;
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] examples) {
        float[] x = new float[examples.length];
        float[] y = new float[examples.length];
        for (int i = 0; i < x.length; i++) {
          x[i] = examples[i] / 100f - 1;
          y[i] = (float) function.applyAsDouble(x[i]);
        }
        Value inputs = tape.column(x);
        return () ->
            Losses.weightedL1(mlp.apply(inputs), y, 2).times(poisonedAfter-- > 0 ? 1 : Double.NaN);
      }
    };
  }

  private record Result(List<Epoch> curve, Map<String, Array> weights) {}

  private Result train(
      TrainingSettings settings,
      Trainer.Checkpoints checkpoints,
      long stopAt,
      DoubleUnaryOperator validation)
      throws IOException {
    Trainer.Listener stopper =
        new Trainer.Listener() {
          @Override
          public void onStep(long done, long total) {
            if (done >= stopAt) {
              throw new CancellationException();
            }
          }
        };
    try (Weights weights = Weights.random(engine, parameters, settings.seed())) {
      List<Epoch> curve =
          new Trainer(settings, checkpoints, stopper, ForkJoinPool.commonPool())
              .train(weights, fitting(WAVE), fitting(validation));
      return new Result(curve, weights.toArrays());
    }
  }

  private Result train(TrainingSettings settings) throws IOException {
    return train(settings, null, Long.MAX_VALUE, WAVE);
  }

  private Trainer.Checkpoints checkpoints(String subject) {
    return new Trainer.Checkpoints(folder.resolve("checkpoint"), subject, Duration.ZERO);
  }

  @Test
  void learnsAndTheSeedDecidesTheWeights() throws IOException {
    Result result = train(SETTINGS);
    assertThat(result.curve.get(11).validationLoss()).isLessThan(0.02);
    assertThat(train(SETTINGS)).isEqualTo(result);
    assertThat(train(SETTINGS.withSeed(5)).weights).isNotEqualTo(result.weights);
  }

  @Test
  void aRunResumedTwiceEndsAsAnUnbrokenOne() throws IOException {
    for (long stopAt : new long[] {40, 130}) {
      assertThatThrownBy(() -> train(SETTINGS, checkpoints("a"), stopAt, WAVE))
          .isInstanceOf(CancellationException.class);
    }
    assertThatThrownBy(() -> train(SETTINGS, checkpoints("b"), 999, WAVE))
        .hasMessageContaining("other data");
    assertThatThrownBy(() -> train(SETTINGS.withEpochs(3), checkpoints("a"), 999, WAVE))
        .hasMessageContaining("other settings");
    poisonedAfter = 8 * 52; // Too few passes to start again from the first epoch.
    Result resumed = train(SETTINGS, checkpoints("a"), 999, WAVE);
    poisonedAfter = Integer.MAX_VALUE;
    assertThat(resumed).isEqualTo(train(SETTINGS));
  }

  @Test
  void aNanLossIsNamedAndTheCheckpointSurvives() throws IOException {
    poisonedAfter = 60;
    assertThatThrownBy(() -> train(SETTINGS, checkpoints("a"), 999, WAVE))
        .isInstanceOf(TrainingException.class)
        .hasMessageContainingAll("loss turned NaN", "epoch 2", "checkpoint");
    poisonedAfter = Integer.MAX_VALUE;
    assertThat(train(SETTINGS, checkpoints("a"), 999, WAVE)).isEqualTo(train(SETTINGS));
  }

  @Test
  void stopsEarlyWithTheBestWeights() throws IOException {
    DoubleUnaryOperator opposite = x -> 1 - WAVE.applyAsDouble(x);
    Result result = train(SETTINGS.withPatience(2), null, 999, opposite);
    assertThat(result.curve).hasSizeLessThan(12);
    try (Weights weights = Weights.of(engine, parameters, result.weights)) {
      assertThat(fitting(opposite).meanLoss(weights, 8))
          .isEqualTo(result.curve.get(result.curve.size() - 3).validationLoss());
    }
  }

  @Test
  void keepsTheLastEpochOnRequest() throws IOException {
    DoubleUnaryOperator opposite = x -> 1 - WAVE.applyAsDouble(x);
    Result result = train(SETTINGS.withPatience(TrainingSettings.KEEP_LAST), null, 999, opposite);
    try (Weights weights = Weights.of(engine, parameters, result.weights)) {
      assertThat(fitting(opposite).meanLoss(weights, 8))
          .isEqualTo(result.curve.get(SETTINGS.epochs() - 1).validationLoss())
          .isGreaterThan(
              result.curve.stream().mapToDouble(Epoch::validationLoss).min().orElseThrow());
    }
  }

  @Test
  void anInterruptStopsIt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> train(SETTINGS)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void autoClipFollowsAQuantileOfRecentNorms() {
    AutoClip clip = new AutoClip(0.5, 3);
    assertThat(
            List.of(
                clip.factor(1), clip.factor(3), clip.factor(2), clip.factor(12), clip.factor(24)))
        .containsExactly(1.0, 2.0 / 3, 1.0, 0.25, 0.5);
  }

  @Test
  void schedulesGiveTheirFactors() {
    assertThat(new Schedule.Exponential(0.5).factor(2.9, 10)).isEqualTo(0.25);
    assertThat(new Schedule.Cosine(0.2).factor(1, 10)).isCloseTo(0.5, within(1e-12));
    assertThat(new Schedule.Cosine(0.2).factor(6, 10)).isCloseTo(0.5, within(1e-12));
  }

  @Test
  void theGeneticSearchBeatsRandomDraws() {
    assertThat(bestLoss(0.1)).isLessThan(bestLoss(1) / 2);
  }

  private static double bestLoss(double mutationRate) {
    GeneticSearch search =
        new GeneticSearch(
            IntStream.range(0, 12).mapToObj(i -> Gene.uniform("g" + i, -1, 1)).toList(),
            mutationRate,
            1);
    List<GeneticSearch.Trial> trials = new ArrayList<>();
    while (trials.size() < 400) {
      GeneticSearch.Trial next = search.suggest(trials);
      trials.add(next.withLoss(next.values().values().stream().mapToDouble(x -> x * x).sum()));
    }
    return Collections.min(trials, GeneticSearch.Trial.BEST_FIRST).loss();
  }
}
