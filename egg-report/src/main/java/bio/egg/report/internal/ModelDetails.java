package bio.egg.report.internal;

import bio.egg.assess.Assessment;
import bio.egg.assess.Estimate;
import bio.egg.assess.ResidueEstimate;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Score;
import bio.egg.structure.internal.secondary.Dssp;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.Precision;
import org.jspecify.annotations.Nullable;

/**
 * What the page needs to show where one model is wrong, as {@code molecule.js} reads it.
 *
 * @param sides those between which the models were scored, if they were
 */
record ModelDetails(PiScorer scorer, Sides.@Nullable Rule sides) {
  private static final int QUANTILES = 40;

  /** The details of a model, which is to be laid on the best of its pool if that could be read. */
  ObjectNode of(Assessment assessment, @Nullable Structure best) {
    Structure structure = assessment.prediction().structure();
    Confidence confidence = assessment.prediction().confidence();
    ObjectNode details = JsonNodeFactory.instance.objectNode().put("betweenSides", sides != null);
    List<String> chains = AtomTable.write(structure, details);
    details.put("secondary", Dssp.assign(structure));
    if (best != null) {
      ChainFit.of(structure, best).ifPresent(fit -> fit.write(details.putObject("fit")));
    }
    new InterfaceTable(structure, chains, scorer, sides == null ? null : sides.of(structure))
        .write(assessment.interfaces(), details.putArray("interfaces"));
    putNumbers(
        details, "lddt", assessment.residues().stream().mapToDouble(ResidueEstimate::lddt), 3);
    putNumbers(
        details,
        "plddt",
        IntStream.range(0, structure.residueCount() + structure.others().size())
            .mapToDouble(confidence::plddt),
        1);
    if (confidence.has(Evidence.PAE)) {
      PaePicture.write(structure, confidence, details.putObject("pae"));
    }
    ObjectNode quantiles = details.putObject("quantiles");
    for (Score score : Score.values()) {
      assessment
          .estimate(score)
          .ifPresent(estimate -> putNumbers(quantiles, score.column(), quantilesOf(estimate), 3));
    }
    return details;
  }

  private static DoubleStream quantilesOf(Estimate estimate) {
    return IntStream.rangeClosed(0, QUANTILES)
        .mapToDouble(step -> estimate.quantile((double) step / QUANTILES));
  }

  /** Writes a list with null for NaN, unless it would hold nothing else. */
  private static void putNumbers(ObjectNode node, String name, DoubleStream numbers, int decimals) {
    List<@Nullable Double> rounded =
        numbers
            .<@Nullable Double>mapToObj(
                value -> Double.isNaN(value) ? null : Precision.round(value, decimals))
            .toList();
    if (rounded.stream().anyMatch(Objects::nonNull)) {
      node.putPOJO(name, rounded);
    }
  }
}
