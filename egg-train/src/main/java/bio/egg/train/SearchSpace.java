package bio.egg.train;

import bio.egg.core.internal.nn.Pattern;
import bio.egg.core.internal.search.Gene;
import bio.egg.core.internal.search.GeneticSearch.Trial;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import bio.egg.core.train.TrainingSettings;
import bio.egg.ebm.EnergyLoss;
import bio.egg.ebm.EnergyRecipe;
import bio.egg.graph.Architecture;
import bio.egg.graph.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The architectures and hyper-parameters that {@link Training#tune} searches. */
public enum SearchSpace {
  /** The default model's backbone. */
  RESIDUAL,
  /** Backbones like the paper's MetaLayer networks. */
  METALAYER,
  /** Backbones like the paper's transformers. */
  TRANSFORMER,
  /** Energy networks like the paper's, on a trained backbone. */
  ENERGY;

  List<Gene> genes() {
    List<Gene> own =
        switch (this) {
          case RESIDUAL ->
              List.of(Gene.choice("width", 16, 32, 48, 64), Gene.integer("depth", 1, 5));
          case METALAYER ->
              List.of(
                  Gene.integer("width", 8, 48),
                  Gene.integer("depth", 1, 3),
                  Gene.integer("edge_width", 8, 32),
                  Gene.integer("readout_width", 4, 48),
                  Gene.choice("norm", 0, 1));
          case TRANSFORMER ->
              List.of(
                  Gene.integer("width", 8, 128),
                  Gene.integer("depth", 1, 3),
                  Gene.integer("heads", 1, 5),
                  Gene.choice("kept", 0.5, 0.75, 0.95, 1),
                  Gene.integer("readout_width", 4, 96),
                  Gene.choice("norm", 0, 1));
          case ENERGY ->
              List.of(
                  Gene.integer("width", 16, 180),
                  Gene.integer("depth", 1, 12),
                  Gene.integer("logit_skips", 0, 4),
                  Gene.choice("skips", 0, 1),
                  Gene.choice("norm", 0, 1),
                  Gene.uniform("gamma", 0.05, 0.3),
                  Gene.logUniform("beta", 0.005, 0.15),
                  Gene.integer("samples", 32, 256));
        };
    return Stream.concat(
            own.stream(),
            Stream.of(
                Gene.uniform("dropout", 0, 0.15),
                Gene.logUniform("learning_rate", 1e-4, 1e-2),
                Gene.choice("weight_decay", 0.001, 0.01, 0.1),
                Gene.uniform("rate_decay", 0.6, 1),
                Gene.integer("accumulation", 1, 6),
                Gene.uniform("clip_quantile", 0.1, 1)))
        .toList();
  }

  /** Returns the recipe at a point; all that the space does not vary comes from {@code base}. */
  Recipe recipe(Trial trial, Recipe base) {
    TrainingSettings settings =
        base.lastStage()
            .settings()
            .withAccumulation(whole(trial, "accumulation"))
            .withLearningRate(trial.value("learning_rate"))
            .withWeightDecay(trial.value("weight_decay"))
            .withSchedule(new Schedule.Exponential(trial.value("rate_decay")))
            .withClipQuantile(trial.value("clip_quantile"));
    if (this == ENERGY) {
      return base.withEnergy(energy(trial, settings));
    }
    int outputs = base.scores().size();
    Architecture architecture =
        this == RESIDUAL
            ? Presets.residual(
                whole(trial, "width"), whole(trial, "depth"), trial.value("dropout"), outputs)
            : backbone(trial, outputs, base.localWeight() == 0);
    return base.withArchitecture(architecture)
        .withStages(List.of(base.lastStage().withSettings(settings)))
        .withEnergy(null);
  }

  private Architecture backbone(Trial trial, int outputs, boolean mayPool) {
    int width = whole(trial, "width");
    Pattern plain = Pattern.of(Step.RELU, new Step.Dropout(trial.value("dropout")));
    IntFunction<List<Step>> ending =
        size ->
            whole(trial, "norm") == 1
                ? List.of(Step.dense(size), Step.GRAPH_NORM, Step.RELU)
                : Step.hidden(size);
    List<Layer> layers = new ArrayList<>();
    for (int layer = 0; layer < whole(trial, "depth"); layer++) {
      if (this == METALAYER) {
        int edge = whole(trial, "edge_width");
        layers.add(
            new Layer.Meta(
                plain.stepsThen(ending.apply(edge), edge),
                plain.steps(width, width),
                plain.stepsThen(ending.apply(width), width)));
      } else {
        layers.add(
            Layer.transformer(width)
                .withHeads(whole(trial, "heads"))
                .withDropout(trial.value("dropout")));
        layers.add(new Layer.Dense(ending.apply(width), List.of()));
        if (mayPool && trial.value("kept") < 1) {
          layers.add(new Layer.TopK(trial.value("kept")));
        }
      }
    }
    int readout = whole(trial, "readout_width");
    return new Architecture(
        layers,
        plain.steps(readout),
        plain.stepsThen(List.of(Step.dense(1)), readout),
        plain.steps(readout),
        false,
        plain.stepsThen(List.of(Step.dense(outputs)), readout));
  }

  private static EnergyRecipe energy(Trial trial, TrainingSettings settings) {
    Step dropout = new Step.Dropout(trial.value("dropout"));
    Pattern pattern =
        new Pattern(
            whole(trial, "norm") == 1
                ? List.of(Step.LAYER_NORM, Step.RELU, dropout)
                : List.of(Step.RELU, dropout),
            whole(trial, "skips") == 1,
            whole(trial, "logit_skips"));
    int[] widths = new int[whole(trial, "depth")];
    Arrays.fill(widths, whole(trial, "width"));
    return new EnergyRecipe(
        pattern.stepsThen(List.of(Step.dense(1)), widths),
        EnergyLoss.noiseContrast(
            List.of(trial.value("gamma")), trial.value("beta"), whole(trial, "samples")),
        settings);
  }

  private static int whole(Trial trial, String gene) {
    return (int) trial.value(gene);
  }
}
