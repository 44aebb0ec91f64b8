package bio.egg.train.internal.fit;

import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.assess.internal.confidence.ChainPairs;
import bio.egg.assess.internal.evidence.Observation;
import bio.egg.assess.internal.evidence.View;
import bio.egg.assess.internal.evidence.Weighing;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Reference;
import bio.egg.train.Example;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A labelled model, as networks that never met its family see it.
 *
 * @param sides the same for an antibody and its antigen as two sides, or null
 * @param local what its reference says of its interfaces and residues, or null
 */
record Seen(
    Example example, Observation whole, @Nullable TwoSides sides, @Nullable LocalTruth local) {
  /** The clues about two sides, and their true QS-best. */
  record TwoSides(Observation clues, double qsBest) {}

  /** Each interface's accuracy, and the labels of the residues that the networks saw. */
  record LocalTruth(Map<ChainPair, Double> accuracies, LocalLabels labels) {}

  /** Runs the networks. References are read only for models with confidences. */
  static Seen of(Example example, Prediction prediction, Ensemble networks, EdgeRule edges)
      throws IOException {
    Structure structure = prediction.structure();
    View view = View.of(structure).ordered(prediction.confidence());
    Observation whole =
        new Observation(
            prediction, view, networks.run(view.shownOf(prediction)), ChainPairs.of(prediction));
    Path referenceFile = example.reference();
    if (referenceFile == null || prediction.confidence().isEmpty()) {
      return new Seen(example, whole, null, null);
    }
    Reference reference = Reference.of(Structures.read(referenceFile));
    return new Seen(
        example,
        whole,
        twoSides(prediction, reference, networks),
        localTruth(whole, reference, edges));
  }

  private static @Nullable LocalTruth localTruth(
      Observation whole, Reference reference, EdgeRule edges) throws IOException {
    LocalLogits logits = whole.output().local();
    if (logits == null) {
      return null;
    }
    Structure shown = whole.view().shownOf(whole.prediction()).structure();
    LocalLabels labels =
        LocalLabels.of(shown, new Features(edges, List.of()).graph(shown), reference);
    float[] contacts = labels.contacts().floats();
    return contacts.length != logits.contactCount()
        ? null
        : new LocalTruth(whole.meanByPair(logits, contact -> contacts[contact]), labels);
  }

  private static @Nullable TwoSides twoSides(
      Prediction prediction, Reference reference, Ensemble networks) throws IOException {
    Structure structure = prediction.structure();
    if (structure.chainCount() < 3) {
      return null;
    }
    Sides sides;
    try {
      sides = Sides.Rule.antibody().of(structure);
    } catch (UnscorableException noAntibody) {
      return null;
    }
    Map<String, String> mapping = reference.compare(structure).chainMapping();
    if (!mapping.keySet().containsAll(sides.chains())) {
      return null;
    }
    Sides ofReference =
        new Sides(
            sides.a().stream().map(mapping::get).toList(),
            sides.b().stream().map(mapping::get).toList());
    double truth =
        Reference.of(ofReference.merge(reference.structure()).structure())
            .compare(sides.merge(structure).structure())
            .qsBest();
    View view = View.of(structure, sides).ordered(prediction.confidence());
    return Double.isNaN(truth)
        ? null
        : new TwoSides(
            new Observation(
                prediction,
                view,
                networks.run(view.shownOf(prediction)),
                ChainPairs.between(prediction, sides)),
            truth);
  }

  List<Evidence> evidence() {
    return Weighing.kindsOf(whole.prediction().confidence());
  }
}
