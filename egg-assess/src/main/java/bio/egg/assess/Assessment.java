package bio.egg.assess;

import bio.egg.assess.internal.evidence.Findings;
import bio.egg.assess.internal.evidence.Notes;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.pool.Support;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Score;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All that is estimated of one model of a complex. Immutable. */
public final class Assessment {
  private final Findings findings;
  private final Map<Score, Distribution> scores;
  private final Support support;

  Assessment(Findings findings) {
    this(findings, findings.scores(), Support.NONE);
  }

  Assessment(Findings findings, Map<Score, Distribution> scores, Support support) {
    this.findings = findings;
    this.scores = scores;
    this.support = support;
  }

  /** Returns the estimated TM-score, which a network trained only for QS-best does not have. */
  public Estimate tmScore() {
    return Estimate.required(scores, Score.TM_SCORE);
  }

  /** Returns the estimated QS-best, which a network trained only for the TM-score does not have. */
  public Estimate qsBest() {
    return Estimate.required(scores, Score.QS_BEST);
  }

  /**
   * Returns an estimate, if the network was trained for that score. One protein chain on a nucleic
   * acid has none.
   */
  public Optional<Estimate> estimate(Score score) {
    return Optional.ofNullable(scores.get(score)).map(Estimate::new);
  }

  /** Returns the model that was assessed. */
  public Prediction prediction() {
    return findings.prediction();
  }

  /** Returns what the estimates rest on. */
  public Set<Evidence> evidence() {
    Set<Evidence> kinds = findings.evidence();
    if (support != Support.NONE) {
      kinds.add(Evidence.POOL);
    }
    return Collections.unmodifiableSet(kinds);
  }

  /** Returns the predictor's own scores, and those computed from its confidences alone. */
  public Map<Confidence.Measure, Double> confidence() {
    return Collections.unmodifiableMap(findings.confidence());
  }

  /** Says what the estimates do not take into account: ligands, or a damaged confidence file. */
  public Optional<String> note() {
    return Notes.of(prediction());
  }

  /** Returns each pair of chains that touch; none if the network gives no local estimates. */
  public List<InterfaceEstimate> interfaces() {
    return findings.interfaces().stream()
        .map(
            joint ->
                new InterfaceEstimate(
                    joint.pair().first().name(),
                    joint.pair().second().name(),
                    joint.pair().contactCount(),
                    support.accuracy(joint.pair(), joint.accuracy()),
                    joint.pair().scores()))
        .toList();
  }

  /**
   * Returns each residue, in the structure's order; none if the network gives no local estimates.
   */
  public List<ResidueEstimate> residues() {
    Structure structure = prediction().structure();
    double[] lddt = findings.lddt();
    double[] inInterface = findings.inInterface();
    return IntStream.range(0, lddt.length)
        .mapToObj(
            residue ->
                new ResidueEstimate(
                    structure.residueId(residue),
                    structure.aminoAcid(residue),
                    lddt[residue],
                    known(support.inInterface(residue, inInterface[residue])),
                    known(prediction().confidence().plddt(residue))))
        .toList();
  }

  private static OptionalDouble known(double value) {
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  @Override
  public String toString() {
    return scores.entrySet().stream()
        .map(score -> score.getKey() + "=" + new Estimate(score.getValue()))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
