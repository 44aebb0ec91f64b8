package bio.egg.assess.internal.evidence;

import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.assess.internal.confidence.ChainPairs;
import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.assess.internal.network.NetworkOutput;
import bio.egg.core.Activation;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Score;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.moment.Mean;

/** All the clues about one model: what the networks make of it, and what its predictor says. */
public final class Observation {
  /** The PAE at which a contact counts as half right, in angstroms. */
  private static final double PAE_SCALE = 5;

  /**
   * The mean closeness of its contacts at which an interface is as likely right as wrong. An
   * interface is one or the other as a whole, so each is judged before they are averaged.
   */
  private static final double EVEN_ODDS = 0.15;

  /** The most residues on which the model is fitted for {@link Clue#PAE_TM}. */
  private static final int FRAMES = 64;

  private final Prediction prediction;
  private final Confidence confidence;
  private final View view;
  private final int[] places;
  private final NetworkOutput output;
  private final ChainPairs pairs;
  private final List<ChainPair> proteinPairs;
  private final boolean ofAllChains;
  private final Map<ChainPair, Double> accuracies;

  /**
   * Gathers the clues.
   *
   * @param output what the networks make of {@code view}
   * @param pairs of the same chains as {@code view} has
   */
  public Observation(Prediction prediction, View view, NetworkOutput output, ChainPairs pairs) {
    this.prediction = prediction;
    this.view = view;
    this.output = output;
    this.pairs = pairs;
    confidence = prediction.confidence();
    places = view.places(prediction.structure().residueCount());
    accuracies = meanRightness();
    proteinPairs = pairs.all().stream().filter(ChainPair::isProtein).toList();
    ofAllChains =
        view.structure().chainCount() == prediction.structure().chainCount()
            && prediction.structure().others().stream()
                .allMatch(other -> other.kind().isAminoAcid());
  }

  /**
   * Returns the kinds of the predictor's confidence that speak of what is in view. The ipTM of a
   * whole antibody complex says little of its two sides.
   */
  public List<Evidence> evidence() {
    boolean ofSides = view.structure().chainCount() < prediction.structure().chainCount();
    boolean vague = ofSides && Double.isNaN(ChainPairs.mean(proteinPairs, Confidence.Measure.IPTM));
    return Weighing.kindsOf(confidence).stream()
        .filter(kind -> kind != Evidence.IPTM || !vague)
        .toList();
  }

  public Prediction prediction() {
    return prediction;
  }

  public View view() {
    return view;
  }

  public NetworkOutput output() {
    return output;
  }

  public ChainPairs pairs() {
    return pairs;
  }

  /** Returns a residue's index in the view, or -1 if the networks did not see it. */
  public int place(int residue) {
    return places[residue];
  }

  /** Returns the clues to one of the whole model's scores. */
  public Map<Clue, Double> ofWhole(Score score) {
    Map<Clue, Double> clues =
        ofPairs(
            proteinPairs,
            output.score(score).value(),
            ofAllChains ? confidence.iptm() : Double.NaN);
    int size = view.structure().residueCount();
    put(
        clues,
        Clue.MEAN_PLDDT,
        IntStream.range(0, size).map(view::original).mapToDouble(confidence::plddt).sum()
            / size
            / 100);
    if (confidence.has(Evidence.PAE) && score == Score.TM_SCORE) {
      put(clues, Clue.PAE_TM, paeTm());
    }
    return clues;
  }

  /** Returns the clues to an interface's accuracy, given the networks' and the model's QS-best. */
  public Map<Clue, Double> ofInterface(ChainPair pair, double accuracy, double whole) {
    Map<Clue, Double> clues = ofPairs(List.of(pair), accuracy, Double.NaN);
    put(clues, Clue.WHOLE, whole);
    return clues;
  }

  /**
   * The ipTM of the whole also counts ligands and other interfaces, so that of the pairs is better
   * where it is given.
   */
  private Map<Clue, Double> ofPairs(List<ChainPair> chosen, double network, double exactIptm) {
    Map<Clue, Double> clues = new EnumMap<>(Clue.class);
    put(clues, Clue.NETWORK, network);
    Mean plddt = new Mean();
    double sure = 0;
    for (ChainPair pair : chosen) {
      Mean closeness = new Mean();
      pair.forEachContact(
          (first, second) -> {
            if (places[first] >= 0 && places[second] >= 0) {
              plddt.increment((confidence.plddt(first) + confidence.plddt(second)) / 200);
              closeness.increment(closeness(first, second));
            }
          });
      sure +=
          closeness.getN() == 0
              ? 0
              : closeness.getN() * (1 - ChainPair.closeness(closeness.getResult(), EVEN_ODDS));
    }
    if (confidence.has(Evidence.PLDDT)) {
      put(clues, Clue.PLDDT, plddt.getN() == 0 ? 0 : plddt.getResult());
    }
    if (confidence.has(Evidence.IPTM)) {
      put(
          clues,
          Clue.IPTM,
          DoubleStream.of(
                  exactIptm,
                  ChainPairs.mean(chosen, Confidence.Measure.IPTM),
                  confidence.iptm(),
                  confidence.rankingScore())
              .filter(Double::isFinite)
              .findFirst()
              .orElseThrow());
    }
    if (confidence.has(Evidence.PAE)) {
      put(clues, Clue.CONTACT_PAE, sure / Math.max(1, plddt.getN()));
      put(clues, Clue.IPSAE, ChainPairs.mean(chosen, Confidence.Measure.IPSAE));
    }
    return clues;
  }

  private double closeness(int first, int second) {
    return (ChainPair.closeness(confidence.pae(first, second), PAE_SCALE)
            + ChainPair.closeness(confidence.pae(second, first), PAE_SCALE))
        / 2;
  }

  private double paeTm() {
    int size = view.structure().residueCount();
    double scale = ChainPair.tmScale(size);
    Structure shown = view.structure();
    double best = 0;
    // Counted from each chain's start, so that the order of the chains does not matter.
    for (int chain = 0; chain < shown.chainCount(); chain++) {
      for (int frame = shown.residueStart(chain);
          frame < shown.residueEnd(chain);
          frame += 1 + size / FRAMES) {
        double sum = 0;
        for (int residue = 0; residue < size; residue++) {
          sum +=
              ChainPair.closeness(
                  confidence.pae(view.original(frame), view.original(residue)), scale);
        }
        best = Math.max(best, sum / size);
      }
    }
    return best;
  }

  /** Returns for each residue the mean closeness that the PAE gives its contacts; NaN with none. */
  public double[] contactCloseness() {
    double[] sums = new double[places.length];
    int[] counts = new int[places.length];
    for (ChainPair pair : proteinPairs) {
      pair.forEachContact(
          (first, second) -> {
            double value = closeness(first, second);
            sums[first] += value;
            sums[second] += value;
            counts[first]++;
            counts[second]++;
          });
    }
    Arrays.setAll(sums, residue -> sums[residue] / counts[residue]);
    return sums;
  }

  /**
   * Returns the clues to one of a residue's estimates, given the networks' and the model's QS-best.
   */
  public Map<Clue, Double> ofResidue(
      int residue, double network, double whole, double contactCloseness) {
    Map<Clue, Double> clues = new EnumMap<>(Clue.class);
    put(clues, Clue.NETWORK, network);
    put(clues, Clue.WHOLE, whole);
    put(clues, Clue.PLDDT, confidence.plddt(residue) / 100);
    put(clues, Clue.CONTACT_PAE, contactCloseness);
    return clues;
  }

  private static void put(Map<Clue, Double> clues, Clue clue, double share) {
    if (!Double.isNaN(share)) {
      clues.put(clue, Clue.logit(share));
    }
  }

  /** Returns the networks' estimate for each pair of chains that they see as near each other. */
  public Map<ChainPair, Double> accuracies() {
    return accuracies;
  }

  private Map<ChainPair, Double> meanRightness() {
    LocalLogits local = output.local();
    return local == null
        ? Map.of()
        : meanByPair(local, contact -> Activation.SIGMOID.value(local.rightness(contact)));
  }

  /** Averages a value of the networks' contacts over each pair of chains, passing over NaN. */
  public Map<ChainPair, Double> meanByPair(LocalLogits local, IntToDoubleFunction value) {
    Map<ChainPair, double[]> sums = new HashMap<>();
    for (int contact = 0; contact < local.contactCount(); contact++) {
      int a = view.structure().chainOf(local.first(contact));
      int b = view.structure().chainOf(local.second(contact));
      double found = value.applyAsDouble(contact);
      if (!Double.isNaN(found)) {
        double[] sum =
            sums.computeIfAbsent(pairs.get(Math.min(a, b), Math.max(a, b)), pair -> new double[2]);
        sum[0] += local.strength(contact) * found;
        sum[1] += local.strength(contact);
      }
    }
    return sums.entrySet().stream()
        .collect(
            Collectors.toMap(Map.Entry::getKey, pair -> pair.getValue()[0] / pair.getValue()[1]));
  }

  /**
   * Returns the residues whose CB is within 8 A of another protein chain's, or the other side's.
   */
  public BitSet interfaceResidues() {
    BitSet found = new BitSet();
    proteinPairs.forEach(
        pair ->
            pair.forEachContact(
                (first, second) -> {
                  found.set(first);
                  found.set(second);
                }));
    return found;
  }
}
