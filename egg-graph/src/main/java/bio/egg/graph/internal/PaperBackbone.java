package bio.egg.graph.internal;

import static bio.egg.core.nn.Step.BATCH_NORM;
import static bio.egg.core.nn.Step.GRAPH_NORM;
import static bio.egg.core.nn.Step.LAYER_NORM;
import static bio.egg.core.nn.Step.RELU;
import static bio.egg.core.nn.Step.dense;
import static bio.egg.graph.Layer.onNodes;

import bio.egg.core.internal.nn.Pattern;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import bio.egg.core.train.TrainingSettings;
import bio.egg.graph.Architecture;
import bio.egg.graph.Layer;
import java.util.List;

/**
 * The four backbones of the EGG paper (Siciliano et al. 2024), with rates to three digits. They
 * keep the published faults: every gate ends in a ReLU, and the QS transformer's in a layer norm
 * over one channel, which makes its pooling a plain mean.
 */
public enum PaperBackbone {
  /** The MetaLayer network for the TM-score. */
  TM_METALAYER,
  /** The MetaLayer network for QS-best. */
  QS_METALAYER,
  /** The transformer for the TM-score. */
  TM_TRANSFORMER,
  /** The transformer for QS-best. */
  QS_TRANSFORMER;

  /** Returns the architecture. */
  public Architecture architecture() {
    return switch (this) {
      case TM_METALAYER ->
          new Architecture(
              List.of(
                  new Layer.Meta(
                      normalised(0.00523, 19, 16),
                      Pattern.of(drop(0.00904), RELU).steps(13, 23),
                      normalised(0.00767, 14, 10))),
              plain(0.00952).steps(5, 5),
              plain(0.00196).steps(6, 3, 1),
              plain(0.00435).steps(13, 13),
              false,
              plain(0.00657).stepsThen(List.of(dense(1)), 9, 6));
      case QS_METALAYER ->
          new Architecture(
              List.of(
                  new Layer.Meta(
                      normalised(0.00725, 12, 10),
                      Pattern.of(drop(0.00655), RELU).steps(37, 27, 24),
                      normalised(0.00801, 18, 35, 31))),
              plain(0.00619).steps(9, 6),
              plain(0.00735).steps(7, 5, 1),
              plain(0.00183).steps(14, 12),
              false,
              Pattern.of(RELU, drop(0.00334), BATCH_NORM).stepsThen(List.of(dense(1)), 5, 3));
      case TM_TRANSFORMER ->
          new Architecture(
              List.of(
                  Layer.transformer(184).withHeads(2).withDropout(0.0703),
                  onNodes(dense(184)),
                  onNodes(RELU),
                  Layer.transformer(16).withHeads(5).withDropout(0.0207),
                  onNodes(dense(16)),
                  onNodes(GRAPH_NORM),
                  onNodes(RELU),
                  new Layer.TopK(0.75)),
              Pattern.of(LAYER_NORM, RELU, drop(0.0687)).skipping().steps(42, 28, 27),
              plain(0.0359).steps(28, 18, 8, 1),
              plain(0.025).steps(37, 43),
              false,
              plain(0.0879).stepsThen(List.of(new Step.Dense(1, List.of(0), false)), 14));
      case QS_TRANSFORMER ->
          new Architecture(
              List.of(
                  Layer.transformer(335).withHeads(3).withDropout(0.0442),
                  onNodes(dense(335)),
                  onNodes(GRAPH_NORM),
                  onNodes(RELU),
                  new Layer.TopK(0.75),
                  Layer.transformer(22).withHeads(4).withDropout(0.0494),
                  onNodes(dense(22)),
                  onNodes(GRAPH_NORM),
                  onNodes(RELU),
                  new Layer.TopK(0.95)),
              Pattern.of(LAYER_NORM, RELU, drop(0.0638)).steps(98, 92, 86, 80, 74, 71),
              Pattern.of(RELU, drop(0.0298), LAYER_NORM).steps(46, 38, 30, 22, 14, 6, 1),
              Pattern.of(LAYER_NORM, RELU, drop(0.0901)).steps(19, 46),
              false,
              Pattern.of(BATCH_NORM, RELU, drop(0.05)).stepsThen(List.of(dense(1)), 45, 35, 25));
    };
  }

  /** Returns the published training settings. */
  public TrainingSettings settings() {
    return switch (this) {
      case TM_METALAYER ->
          AuthorsConfig.SETTINGS
              .withAccumulation(15)
              .withLearningRate(4.54e-4)
              .withWeightDecay(0.01)
              .withSchedule(new Schedule.Exponential(0.884))
              .withClipQuantile(0.764)
              .withClipHistory(8500);
      case QS_METALAYER ->
          AuthorsConfig.SETTINGS
              .withAccumulation(5)
              .withLearningRate(2.84e-4)
              .withWeightDecay(0.001)
              .withSchedule(new Schedule.Exponential(0.953))
              .withClipQuantile(0.644)
              .withClipHistory(1500);
      case TM_TRANSFORMER ->
          AuthorsConfig.SETTINGS
              .withAccumulation(1)
              .withLearningRate(7.47e-4)
              .withWeightDecay(0.1)
              .withSchedule(new Schedule.Exponential(0.991))
              .withClipQuantile(0.33)
              .withClipHistory(8000);
      case QS_TRANSFORMER ->
          AuthorsConfig.SETTINGS
              .withAccumulation(6)
              .withLearningRate(2.67e-4)
              .withWeightDecay(0.001)
              .withSchedule(new Schedule.Exponential(0.716))
              .withClipQuantile(0.208)
              .withClipHistory(7000);
    };
  }

  /** Returns the number of bins of its weighted L1 loss. */
  public int lossBins() {
    return switch (this) {
      case TM_METALAYER -> 7;
      case TM_TRANSFORMER -> 8;
      case QS_METALAYER, QS_TRANSFORMER -> 2;
    };
  }

  private static Step drop(double rate) {
    return new Step.Dropout(rate);
  }

  private static Pattern plain(double dropout) {
    return Pattern.of(RELU, drop(dropout));
  }

  private static List<Step> normalised(double dropout, int outputs, int... hidden) {
    return Pattern.of(drop(dropout), RELU)
        .stepsThen(List.of(dense(outputs), GRAPH_NORM, RELU), hidden);
  }
}
