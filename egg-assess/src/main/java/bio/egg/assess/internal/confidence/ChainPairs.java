package bio.egg.assess.internal.confidence;

import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The scores that a predictor's confidences give each pair of chains. A side of several chains
 * counts as one.
 */
public final class ChainPairs {
  /** The atom that stands for a nucleotide in contacts, as CB does for an amino acid. */
  static final String NUCLEOTIDE_ATOM = "C3'";

  private static final double CONTACT = 8;

  private final Confidence confidence;
  private final List<String> names;
  private final int proteins;
  private final int[][] members;
  private final boolean onlyTwoChains;
  private final SortedMap<Long, ChainPair> pairs = new TreeMap<>();

  private ChainPairs(Prediction prediction, List<String> names, int proteins, int[][] members) {
    Structure structure = prediction.structure();
    confidence = prediction.confidence();
    this.names = names;
    this.proteins = proteins;
    this.members = members;
    onlyTwoChains =
        structure.chainCount() == 2
            && structure.others().stream().allMatch(other -> other.kind().isAminoAcid());
    findContacts(structure);
    if (confidence.has(Evidence.PAE)) {
      for (int a = 0; a < members.length; a++) {
        for (int b = a + 1; b < members.length; b++) {
          pair(a, b);
        }
      }
    }
  }

  /** Scores the pairs of a model's protein chains and nucleic acids. */
  public static ChainPairs of(Prediction prediction) {
    Structure structure = prediction.structure();
    List<String> names = new ArrayList<>(structure.chainNames());
    List<int[]> members =
        new ArrayList<>(names.stream().map(name -> residues(structure, List.of(name))).toList());
    Map<String, IntStream.Builder> strands = new LinkedHashMap<>();
    List<OtherResidue> others = structure.others();
    for (int i = 0; i < others.size(); i++) {
      if (others.get(i).kind().isNucleotide()) {
        strands
            .computeIfAbsent(others.get(i).id().chain(), chain -> IntStream.builder())
            .add(structure.residueCount() + i);
      }
    }
    strands.forEach(
        (name, residues) -> {
          names.add(name);
          members.add(residues.build().toArray());
        });
    return new ChainPairs(prediction, names, structure.chainCount(), members.toArray(int[][]::new));
  }

  /** Scores the one pair of two sides. */
  public static ChainPairs between(Prediction prediction, Sides sides) {
    return new ChainPairs(
        prediction,
        List.of(String.join("+", sides.a()), String.join("+", sides.b())),
        2,
        new int[][] {
          residues(prediction.structure(), sides.a()), residues(prediction.structure(), sides.b())
        });
  }

  private static int[] residues(Structure structure, List<String> chains) {
    return chains.stream()
        .mapToInt(structure::chainIndex)
        .flatMap(
            chain -> IntStream.range(structure.residueStart(chain), structure.residueEnd(chain)))
        .toArray();
  }

  private void findContacts(Structure structure) {
    int[] residues = Stream.of(members).flatMapToInt(Arrays::stream).toArray();
    int[] chains =
        IntStream.range(0, members.length)
            .flatMap(chain -> Arrays.stream(members[chain]).map(residue -> chain))
            .toArray();
    List<OtherResidue> others = structure.others();
    float[] points = new float[3 * residues.length];
    for (int i = 0; i < residues.length; i++) {
      if (residues[i] < structure.residueCount()) {
        int atom = structure.representative(residues[i]);
        points[3 * i] = structure.x(atom);
        points[3 * i + 1] = structure.y(atom);
        points[3 * i + 2] = structure.z(atom);
      } else {
        OtherResidue nucleotide = others.get(residues[i] - structure.residueCount());
        OtherResidue.Atom atom =
            Objects.requireNonNullElse(nucleotide.atom(NUCLEOTIDE_ATOM), nucleotide.atoms().get(0));
        points[3 * i] = atom.x();
        points[3 * i + 1] = atom.y();
        points[3 * i + 2] = atom.z();
      }
    }
    NeighborSearch.of(points, CONTACT)
        .forEachPair(
            (i, j, squared) -> {
              if (chains[i] != chains[j]) {
                pair(chains[i], chains[j]).addContact(residues[i], residues[j]);
              }
            });
  }

  private ChainPair pair(int a, int b) {
    return pairs.computeIfAbsent(
        key(a, b),
        key ->
            new ChainPair(
                confidence,
                new ChainPair.Side(a, names.get(a), members[a], a < proteins),
                new ChainPair.Side(b, names.get(b), members[b], b < proteins),
                onlyTwoChains));
  }

  private long key(int a, int b) {
    return (long) a * members.length + b;
  }

  /** Returns the pairs that touch; with a PAE, all pairs. */
  public Collection<ChainPair> all() {
    return Collections.unmodifiableCollection(pairs.values());
  }

  /** Returns the pair of two chains, {@code a < b}, even if they do not touch. */
  public ChainPair get(int a, int b) {
    return pair(a, b);
  }

  /** Returns the mean of a score over some pairs, by their contacts if any touch, or NaN. */
  public static double mean(Collection<ChainPair> pairs, Confidence.Measure measure) {
    boolean touch = pairs.stream().anyMatch(pair -> pair.contactCount() > 0);
    double sum = 0;
    double weights = 0;
    for (ChainPair pair : pairs) {
      Double value = pair.scores().get(measure);
      if (value != null) {
        double weight = touch ? pair.contactCount() : 1;
        sum += weight * value;
        weights += weight;
      }
    }
    return sum / weights;
  }

  /**
   * Returns the predictor's scores for the whole model, and where it gives none, the pairs' mean.
   */
  public Map<Confidence.Measure, Double> ofWhole() {
    Map<Confidence.Measure, Double> scores = new EnumMap<>(Confidence.Measure.class);
    for (Confidence.Measure measure : Confidence.Measure.values()) {
      double given =
          switch (measure) {
            case IPTM -> confidence.iptm();
            case PTM -> confidence.ptm();
            case RANKING_SCORE -> confidence.rankingScore();
            default -> Double.NaN;
          };
      scores.put(measure, Double.isNaN(given) ? mean(all(), measure) : given);
    }
    if (pairs.isEmpty() && members.length > 1 && confidence.has(Evidence.PLDDT)) {
      scores.put(Confidence.Measure.PDOCKQ, 0.0);
    }
    scores.values().removeIf(value -> value.isNaN());
    return scores;
  }
}
