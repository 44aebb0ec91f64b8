package bio.egg.ebm.internal;

import static bio.egg.core.nn.Step.LAYER_NORM;
import static bio.egg.core.nn.Step.RELU;

import bio.egg.core.Activation;
import bio.egg.core.internal.nn.Pattern;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyLoss;
import bio.egg.ebm.EnergyRecipe;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The four energy networks of the EGG paper, each named for its backbone, with rates to three
 * digits. Three end in a sigmoid, as published, which bounds the energy and flattens the density.
 */
public enum PaperEnergy {
  /** For the TM-score, on the MetaLayer backbone. */
  TM_METALAYER,
  /** For QS-best, on the MetaLayer backbone. */
  QS_METALAYER,
  /** For the TM-score, on the transformer. */
  TM_TRANSFORMER,
  /** For QS-best, on the transformer. */
  QS_TRANSFORMER;

  /** The authors' files do not record the batch size. */
  private static final TrainingSettings SHARED =
      TrainingSettings.DEFAULT.withEpochs(25).withBatchSize(8);

  /** Returns the network, its loss and its training settings. */
  public EnergyRecipe recipe() {
    List<Step> bounded = List.of(Step.dense(1), new Step.Activate(Activation.SIGMOID));
    return switch (this) {
      case TM_METALAYER ->
          new EnergyRecipe(
              Pattern.of(RELU, new Step.Dropout(0.0118), LAYER_NORM)
                  .withSide(3)
                  .stepsThen(List.of(Step.dense(1)), widths(15, layer -> layer == 0 ? 28 : 102)),
              EnergyLoss.noiseContrast(List.of(0.0508), 0.0509, 143),
              SHARED
                  .withAccumulation(2)
                  .withLearningRate(1.97e-5)
                  .withWeightDecay(0.1)
                  .withSchedule(new Schedule.Exponential(0.675))
                  .withClipQuantile(0.538)
                  .withClipHistory(2500));
      case QS_METALAYER ->
          new EnergyRecipe(
              normalised(0.0227)
                  .withSide(3)
                  .stepsThen(
                      bounded, widths(17, layer -> layer == 0 ? 6 : layer % 2 == 1 ? 166 : 60)),
              EnergyLoss.noiseContrast(List.of(0.0913), 0.069, 106),
              SHARED
                  .withAccumulation(2)
                  .withLearningRate(6.42e-5)
                  .withWeightDecay(0.1)
                  .withSchedule(new Schedule.Exponential(0.134))
                  .withClipQuantile(0.351)
                  .withClipHistory(1500));
      case TM_TRANSFORMER ->
          new EnergyRecipe(
              Pattern.of(RELU, new Step.Dropout(0.0136))
                  .stepsThen(bounded, 38, 174, 78, 78, 78, 78),
              EnergyLoss.noiseContrast(List.of(0.0738), 0.0721, 225),
              SHARED
                  .withAccumulation(2)
                  .withLearningRate(3.68e-5)
                  .withWeightDecay(0.001)
                  .withSchedule(new Schedule.Exponential(0.631))
                  .withClipQuantile(0.846)
                  .withClipHistory(7000));
      case QS_TRANSFORMER ->
          new EnergyRecipe(
              normalised(0.0364)
                  .withSide(2)
                  .stepsThen(bounded, widths(18, layer -> Math.min(174, 105 + 15 * layer))),
              EnergyLoss.noiseContrast(List.of(0.0852), 0.12, 95),
              SHARED
                  .withAccumulation(1)
                  .withLearningRate(4.94e-5)
                  .withWeightDecay(0.01)
                  .withSchedule(new Schedule.Exponential(0.479))
                  .withClipQuantile(0.501)
                  .withClipHistory(7000));
    };
  }

  private static int[] widths(int layers, IntUnaryOperator width) {
    return IntStream.range(0, layers).map(width).toArray();
  }

  private static Pattern normalised(double dropout) {
    return Pattern.of(LAYER_NORM, RELU, new Step.Dropout(dropout)).skipping();
  }
}
