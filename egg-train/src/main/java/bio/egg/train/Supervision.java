package bio.egg.train;

import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.assess.internal.network.Network;
import bio.egg.core.Activation;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Objective;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The loss of a network on labelled models, each of which {@code load} reads when it is needed. */
record Supervision(Network network, Recipe recipe, Stage stage, Function<Example, Sample> load) {
  /** The difference in score at which the better of two models is taken to be 73% sure to win. */
  private static final double MARGIN = 0.1;

  Objective training(Mix mix) {
    return objective(mix.size(), mix::draw);
  }

  Objective validation(List<Example> examples) {
    return objective(
        examples.size(),
        (numbers, random) -> Arrays.stream(numbers).mapToObj(examples::get).toList());
  }

  private Objective objective(int size, BiFunction<int[], SplittableRandom, List<Example>> draw) {
    return new Objective() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] numbers) {
        List<Example> chosen = draw.apply(numbers, tape.random());
        List<Sample> samples = chosen.stream().map(load).toList();
        List<Graph> graphs = samples.stream().map(Sample::graph).toList();
        GraphBatch batch = GraphBatch.of(tape, graphs);
        Index contacts = Network.contacts(tape, graphs);
        return () -> loss(network.apply(batch), contacts, chosen, samples);
      }
    };
  }

  private Value loss(
      Backbone.Output output, Index contacts, List<Example> examples, List<Sample> samples) {
    List<Rows> terms = new ArrayList<>();
    for (int s = 0; s < recipe.scores().size(); s++) {
      Value logits = output.logits().columns(s, 1);
      float[] labels = Example.labels(examples, recipe.scores().get(s));
      terms.add(
          Rows.of(
              stage.lossBins() == 0
                  ? Losses.crossEntropy(logits, labels)
                  : Losses.weightedL1(logits.apply(Activation.SIGMOID), labels, stage.lossBins())));
      if (stage.rankingWeight() > 0 && logits.tape().isTraining()) {
        terms.add(Rows.of(ranking(logits, labels).times(stage.rankingWeight())));
      }
    }
    // Validation judges the global estimates alone.
    Network.Local local =
        output.logits().tape().isTraining() ? network.local(output, contacts) : null;
    if (local != null) {
      float[] residues = joined(samples, LocalLabels::residues);
      for (int column = 0; column < LocalLabels.PER_RESIDUE; column++) {
        float[] labels = new float[local.residues().rows()];
        for (int row = 0; row < labels.length; row++) {
          labels[row] = residues[row * LocalLabels.PER_RESIDUE + column];
        }
        terms.add(
            Rows.of(
                Losses.crossEntropy(local.residues().columns(column, 1), labels)
                    .times(recipe.localWeight())));
      }
      terms.add(
          Rows.of(
              Losses.crossEntropy(local.contacts(), joined(samples, LocalLabels::contacts))
                  .times(recipe.localWeight())));
    }
    return Ops.add(terms);
  }

  /**
   * RankNet's loss (Burges et al. 2005) on pairs of rows. Its target is soft, so that it is least
   * where the estimates differ as the labels do: two equally good models are drawn together.
   */
  private static Value ranking(Value logits, float[] labels) {
    float[] wins = new float[labels.length / 2];
    for (int pair = 0; pair < wins.length; pair++) {
      wins[pair] =
          (float)
              Activation.SIGMOID.value(
                  (float) ((labels[2 * pair] - labels[2 * pair + 1]) / MARGIN));
    }
    Value pairs = logits.apply(Activation.SIGMOID).reshape(wins.length, 2);
    return Losses.crossEntropy(
        pairs.columns(0, 1).minus(pairs.columns(1, 1)).times(1 / MARGIN), wins);
  }

  private static float[] joined(List<Sample> samples, Function<LocalLabels, Array> part) {
    return Array.join(samples.stream().map(Sample::labels).map(part).toList());
  }
}
