package bio.egg.assess.internal.evidence;

import bio.egg.assess.internal.confidence.ChainPairs;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.NetworkOutput;
import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.Confidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the networks on a model, and weighs what they say with the predictor's confidences.
 * Immutable.
 */
public record Assessor(Ensemble ensemble, List<Weighing> weighings, Sides.@Nullable Rule sides) {
  /** What the networks say of one protein chain on a nucleic acid. */
  private static final NetworkOutput NOTHING =
      new NetworkOutput(Map.of(), null, Array.of(new float[0]));

  /** Returns the findings, or throws an {@code UnscorableException}. */
  public Findings assess(Prediction prediction) {
    Structure structure = prediction.structure();
    if (structure.chainCount() == 1
        && sides == null
        && !prediction.confidence().isEmpty()
        && structure.others().stream().anyMatch(other -> other.kind().isNucleotide())) {
      Observation alone =
          new Observation(prediction, View.of(structure), NOTHING, ChainPairs.of(prediction));
      return new Findings(alone, alone, List.of());
    }
    Weighing weighing = Weighing.among(weighings, Weighing.kindsOf(prediction.confidence()));
    Confidence used = weighing == null ? Confidence.NONE : prediction.confidence();
    Sides two = sides == null ? null : sides.of(structure);
    Observation whole =
        observe(prediction, View.of(structure).ordered(used), ChainPairs.of(prediction));
    Observation focus =
        two == null
            ? whole
            : observe(
                prediction,
                View.of(structure, two).ordered(used),
                ChainPairs.between(prediction, two));
    return new Findings(whole, focus, weighings);
  }

  private Observation observe(Prediction prediction, View view, ChainPairs pairs) {
    return new Observation(prediction, view, ensemble.run(view.shownOf(prediction)), pairs);
  }
}
