package bio.egg.report.internal;

import bio.egg.assess.Assessment;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.internal.jobs.ScoredModel;
import bio.egg.piscore.PiScore;
import bio.egg.piscore.PiScorer;
import bio.egg.piscore.features.Feature;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.util.Precision;

/** What the report shows of its best models only: the backbone and the interfaces. */
final class ModelDetails {
  private ModelDetails() {}

  static ObjectNode of(ScoredModel model, PiScorer scorer) {
    ObjectNode details = JsonNodeFactory.instance.objectNode();
    addChains(model, details.putArray("chains"));
    ArrayNode interfaces = details.putArray("interfaces");
    try {
      scorer
          .score(model.structure())
          .forEach(score -> fill(interfaces.addObject(), score, model.assessment()));
    } catch (IllegalArgumentException e) {
      details.put("problem", e.getMessage());
    }
    return details;
  }

  /** Each residue is its label, its CA in tenths of an angstrom, and its lDDT in percent or -1. */
  private static void addChains(ScoredModel model, ArrayNode chains) {
    Structure structure = model.structure();
    List<ResidueEstimate> estimates = model.assessment().residues();
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      ArrayNode residues =
          chains.addObject().put("name", structure.chainName(chain)).putArray("residues");
      for (int residue = structure.residueStart(chain);
          residue < structure.residueEnd(chain);
          residue++) {
        int atom = structure.ca(residue);
        if (atom >= 0) {
          residues
              .addArray()
              .add(
                  (structure.aminoAcid(residue).code()
                          + " "
                          + structure.residueNumber(residue)
                          + structure.insertionCode(residue))
                      .strip())
              .add(Math.round(10 * structure.x(atom)))
              .add(Math.round(10 * structure.y(atom)))
              .add(Math.round(10 * structure.z(atom)))
              .add(estimates.isEmpty() ? -1 : Math.round(100 * estimates.get(residue).lddt()));
        }
      }
    }
  }

  private static void fill(ObjectNode node, PiScore score, Assessment assessment) {
    List<String> chains = score.contact().sides().chains();
    node.put("chains", score.contact().sides().toString());
    assessment.interfaces().stream()
        .filter(pair -> chains.contains(pair.firstChain()) && chains.contains(pair.secondChain()))
        .findFirst()
        .ifPresent(pair -> node.put("accuracy", Precision.round(pair.accuracy(), 2)));
    node.put("pi_score", Precision.round(score.value(), 2));
    for (Map.Entry<Feature, Double> feature : score.contact().features().values().entrySet()) {
      node.put(feature.getKey().column(), Precision.round(feature.getValue(), 2));
    }
  }
}
