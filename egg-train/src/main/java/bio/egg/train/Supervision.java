package bio.egg.train;

import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.assess.internal.network.Network;
import bio.egg.core.Activation;
import bio.egg.core.Array;
import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.nn.Losses;
import bio.egg.core.train.Objective;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The loss of a network on labelled models. */
record Supervision(Network network, Recipe recipe) {
  /** Returns the loss on labelled graphs, each of which {@code load} reads when it is needed. */
  Objective objective(List<Example> examples, Function<Example, Sample> load) {
    return new Objective() {
      @Override
      public int size() {
        return examples.size();
      }

      @Override
      public Supplier<Value> stage(Tape tape, int[] numbers) {
        List<Example> chosen = Arrays.stream(numbers).mapToObj(examples::get).toList();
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
              recipe.lossBins() == 0
                  ? Losses.crossEntropy(logits, labels)
                  : Losses.weightedL1(
                      logits.apply(Activation.SIGMOID), labels, recipe.lossBins())));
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

  private static float[] joined(List<Sample> samples, Function<LocalLabels, Array> part) {
    return Array.join(samples.stream().map(Sample::labels).map(part).toList());
  }
}
