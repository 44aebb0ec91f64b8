package bio.egg.assess.internal.evidence;

import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.core.Activation;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.compare.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The estimates for one model, from its clues and the rule that weighs them. */
public final class Findings {
  /** The number of contacts from which chains count as touching in full. */
  private static final double TOUCHING = 4;

  private final Observation whole;
  private final Observation focus;
  private final @Nullable Weighing ofWhole;
  private final @Nullable Weighing weighing;
  private final Map<Score, Distribution> scores = new EnumMap<>(Score.class);

  /** An interface, with the share of its contacts that is expected to be right, or NaN. */
  public record Joint(ChainPair pair, double accuracy) {}

  /**
   * Weighs the clues.
   *
   * @param focus the clues about the interfaces: those of two sides, or else {@code whole}
   * @param weighings with none for its evidence, this takes the networks at their word
   */
  public Findings(Observation whole, Observation focus, List<Weighing> weighings) {
    this.whole = whole;
    this.focus = focus;
    ofWhole = Weighing.among(weighings, whole.evidence());
    weighing = Weighing.among(weighings, focus.evidence());
    for (Score score : whole.output().scores().keySet()) {
      Observation seen = score == Score.QS_BEST ? focus : whole;
      Weighing rule = score == Score.QS_BEST ? weighing : ofWhole;
      scores.put(
          score,
          rule == null ? seen.output().score(score) : rule.estimate(score, seen.ofWhole(score)));
    }
    if (weighing != null) {
      // However sure the predictor is, no contact can be right where there is none.
      int contacts =
          focus.pairs().all().stream()
              .filter(ChainPair::isProtein)
              .mapToInt(ChainPair::contactCount)
              .sum();
      scores.computeIfPresent(
          Score.QS_BEST, (score, estimate) -> estimate.times(Math.min(1, contacts / TOUCHING)));
    }
  }

  public Prediction prediction() {
    return whole.prediction();
  }

  /** Returns the clues about the interfaces. */
  public Observation focus() {
    return focus;
  }

  public Map<Score, Distribution> scores() {
    return Collections.unmodifiableMap(scores);
  }

  /** Returns what the estimates rest on. */
  public Set<Evidence> evidence() {
    Set<Evidence> kinds = EnumSet.of(Evidence.STRUCTURE);
    if (ofWhole != null) {
      kinds.addAll(ofWhole.evidence());
    }
    return kinds;
  }

  /** Returns the predictor's scores for the model, or for the two sides. */
  public Map<Confidence.Measure, Double> confidence() {
    Map<Confidence.Measure, Double> found = focus.pairs().ofWhole();
    if (focus != whole) {
      found.remove(Confidence.Measure.IPTM);
      found.putAll(focus.pairs().get(0, 1).scores());
    }
    return found;
  }

  /** Returns QS-best, or for networks that lack it the TM-score. */
  public double overall() {
    return Objects.requireNonNull(scores.getOrDefault(Score.QS_BEST, scores.get(Score.TM_SCORE)))
        .value();
  }

  /**
   * Returns the pairs of protein chains that are near each other, and other pairs that the
   * predictor's confidences say something about.
   */
  public List<Joint> interfaces() {
    if (whole.output().local() == null && !scores.isEmpty()) {
      return List.of();
    }
    Map<ChainPair, Double> near = focus.accuracies();
    Formula formula = weighing == null ? null : weighing.accuracy();
    List<Joint> joints = new ArrayList<>();
    for (ChainPair pair : focus.pairs().all()) {
      boolean touches = pair.contactCount() > 0;
      if (near.containsKey(pair) || (touches && pair.isProtein())) {
        double network = near.getOrDefault(pair, 0.0);
        joints.add(
            new Joint(
                pair,
                formula == null
                    ? network
                    : formula.share(focus.ofInterface(pair, network, overall()))));
      } else if (touches
          ? !pair.scores().isEmpty()
          : pair.scores().getOrDefault(Confidence.Measure.IPSAE, 0.0) > 0) {
        joints.add(new Joint(pair, Double.NaN));
      }
    }
    return joints;
  }

  /** Returns each residue's expected lDDT; none if the networks give no local estimates. */
  public double[] lddt() {
    LocalLogits local = whole.output().local();
    if (local == null) {
      return DoubleStream.generate(() -> Double.NaN)
          .limit(scores.isEmpty() ? prediction().structure().residueCount() : 0)
          .toArray();
    }
    Formula formula = ofWhole == null ? null : ofWhole.lddt();
    Confidence confidence = prediction().confidence();
    double[] closeness = whole.contactCloseness();
    return IntStream.range(0, closeness.length)
        .mapToDouble(
            residue -> {
              double plddt = confidence.plddt(residue);
              if (whole.place(residue) < 0) {
                return Math.min(plddt, View.ORDERED) / 100;
              }
              double network = Activation.SIGMOID.value(local.lddt(whole.place(residue)));
              if (formula == null) {
                return network;
              }
              double combined =
                  formula.share(whole.ofResidue(residue, network, overall(), closeness[residue]));
              // A disordered residue cannot be expected to do better than its predictor says.
              return plddt < View.ORDERED ? Math.min(combined, plddt / 100) : combined;
            })
        .toArray();
  }

  /**
   * Returns each residue's chance of being in the true interface; NaN if it is not in the model's.
   */
  public double[] inInterface() {
    LocalLogits local = focus.output().local();
    Formula formula = weighing == null ? null : weighing.inInterface();
    double[] closeness = focus.contactCloseness();
    double[] chances = new double[closeness.length];
    Arrays.fill(chances, Double.NaN);
    if (local != null) {
      focus.interfaceResidues().stream()
          .forEach(
              residue -> {
                double network =
                    focus.place(residue) < 0
                        ? 0
                        : Activation.SIGMOID.value(local.inInterface(focus.place(residue)));
                chances[residue] =
                    formula == null
                        ? network
                        : formula.share(
                            focus.ofResidue(residue, network, overall(), closeness[residue]));
              });
    }
    return chances;
  }
}
