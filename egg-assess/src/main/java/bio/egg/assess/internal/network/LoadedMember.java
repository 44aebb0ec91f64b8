package bio.egg.assess.internal.network;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Tape;
import bio.egg.core.Weights;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Backbone;
import bio.egg.graph.Graph;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.Scaling;
import bio.egg.graph.feature.Features;
import bio.egg.structure.compare.Score;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A member with its weights on an engine. Immutable. */
final class LoadedMember {
  /** The total strength of edges between chains from which they count as touching in full. */
  private static final double TOUCHING = 8;

  private final Member member;

  /** The feature that gives the share of the residues in the largest piece, or -1. */
  private final int largestPiece;

  private final Scaling scaling;
  private final Network network;
  private final Weights weights;
  private final Map<Score, EnergyHead> energies = new EnumMap<>(Score.class);

  LoadedMember(Member member, Features features, Engine engine) {
    this.member = member;
    largestPiece = features.nodeColumns().indexOf("layout.largest_loose_piece");
    scaling = member.scaling();
    network = new Network(new Parameters(), member.blueprint(), features);
    weights = Weights.of(engine, network.parameters(), member.backboneWeights());
    Blueprint.Energy energy = member.blueprint().energy();
    if (energy != null) {
      for (Score score : member.blueprint().scores()) {
        energies.put(
            score,
            new EnergyHead(
                energy.steps(),
                network.embeddingWidth(),
                parameters -> Weights.of(engine, parameters, member.energyWeights(score))));
      }
    }
  }

  NetworkOutput run(Graph unscaled) {
    Graph graph = scaling.apply(unscaled);
    try (Tape tape = Tape.inference(weights)) {
      Backbone.Output output = network.apply(GraphBatch.of(tape, List.of(graph)));
      Network.Local local = network.local(output, Network.contacts(tape, List.of(graph)));
      float[] embedding = output.embedding().toArray();
      float[] logits = output.logits().toArray();
      Embeddings known = member.description().embeddings();
      Blueprint blueprint = member.blueprint();
      Map<Score, Distribution> scores = new EnumMap<>(Score.class);
      member
          .description()
          .calibrations()
          .forEach(
              (score, calibration) -> {
                EnergyHead energy = energies.get(score);
                Reading own = Reading.ofLogit(logits[blueprint.scores().indexOf(score)]);
                Reading reading =
                    energy == null
                        ? own
                        : energy.read(known.scaled(embedding), own, blueprint.summary());
                scores.put(score, calibration.estimate(reading, known.novelty(embedding)));
              });
      // No contact can be right where there is none, so QS-best fades to 0 with the last few.
      scores.computeIfPresent(Score.QS_BEST, (score, estimate) -> estimate.times(touching(graph)));
      // No superposition can hold pieces that lie far apart, so the TM-score is the largest one's
      // at most.
      if (largestPiece >= 0) {
        scores.computeIfPresent(
            Score.TM_SCORE, (score, estimate) -> estimate.atMost(unscaled.node(0, largestPiece)));
      }
      return new NetworkOutput(
          scores,
          local == null
              ? null
              : LocalLogits.of(graph, local.residues().toArray(), local.contacts().toArray()),
          Array.of(embedding));
    }
  }

  private static double touching(Graph graph) {
    return Math.min(
        1,
        IntStream.range(0, graph.edgeCount())
                .mapToDouble(edge -> graph.strength(edge, Graph.BETWEEN))
                .sum()
            / TOUCHING);
  }
}
