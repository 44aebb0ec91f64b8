package bio.egg.assess.internal.confidence;

import bio.egg.core.Activation;
import bio.egg.structure.Confidence;
import bio.egg.structure.Confidence.Measure;
import bio.egg.structure.Evidence;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Two chains with their contacts, and the published scores that rest on a predictor's confidence.
 */
public final class ChainPair {
  private static final float IPSAE_CUTOFF = 10;
  private static final float LIS_CUTOFF = 12;

  /** A chain, by its place among the protein chains and then the nucleic acids. */
  public static final class Side {
    private final int index;
    private final String name;
    private final int[] residues;
    private final boolean protein;

    Side(int index, String name, int[] residues, boolean protein) {
      this.index = index;
      this.name = name;
      this.residues = residues;
      this.protein = protein;
    }

    public int index() {
      return index;
    }

    public String name() {
      return name;
    }
  }

  /** Receives two residues in contact. */
  @FunctionalInterface
  public interface ContactVisitor {
    void accept(int ofFirst, int ofSecond);
  }

  private record Direction(double ipsae, double lis) {}

  private final Confidence confidence;
  private final Side first;
  private final Side second;
  private final boolean wholeModel;
  private int[] contacts = new int[16];
  private int count;
  private volatile @Nullable Map<Measure, Double> scores;

  ChainPair(Confidence confidence, Side first, Side second, boolean wholeModel) {
    this.confidence = confidence;
    this.first = first;
    this.second = second;
    this.wholeModel = wholeModel;
  }

  void addContact(int ofFirst, int ofSecond) {
    if (2 * count == contacts.length) {
      contacts = Arrays.copyOf(contacts, 4 * count);
    }
    contacts[2 * count] = ofFirst;
    contacts[2 * count + 1] = ofSecond;
    count++;
  }

  public Side first() {
    return first;
  }

  public Side second() {
    return second;
  }

  public boolean isProtein() {
    return first.protein && second.protein;
  }

  /** Returns the number of pairs of residues whose CB atoms are within 8 A. */
  public int contactCount() {
    return count;
  }

  public void forEachContact(ContactVisitor visitor) {
    for (int i = 0; i < count; i++) {
      visitor.accept(contacts[2 * i], contacts[2 * i + 1]);
    }
  }

  /** Returns the scores that the predictor's files allow. */
  public Map<Measure, Double> scores() {
    if (scores == null) {
      scores = Collections.unmodifiableMap(compute());
    }
    return scores;
  }

  private Map<Measure, Double> compute() {
    Map<Measure, Double> found = new EnumMap<>(Measure.class);
    found.put(Measure.IPTM, iptm());
    double plddt =
        Arrays.stream(contacts, 0, 2 * count)
            .distinct()
            .mapToDouble(confidence::contactPlddt)
            .average()
            .orElse(Double.NaN);
    if (confidence.has(Evidence.PLDDT)) {
      found.put(Measure.INTERFACE_PLDDT, plddt);
      found.put(
          Measure.PDOCKQ,
          count == 0
              ? 0
              : 0.724
                      * Activation.SIGMOID.value(
                          (float) (0.052 * (plddt * Math.log10(count) - 152.611)))
                  + 0.018);
    }
    if (confidence.has(Evidence.PAE)) {
      Direction forth = direction(first, second);
      Direction back = direction(second, first);
      double lis = (forth.lis + back.lis) / 2;
      found.put(Measure.IPSAE, Math.max(forth.ipsae, back.ipsae));
      found.put(Measure.IPSAE_MIN, Math.min(forth.ipsae, back.ipsae));
      found.put(Measure.LIS, lis);
      found.put(Measure.ILIS, Math.sqrt(lis * (contactLis(0) + contactLis(1)) / 2));
      found.put(
          Measure.INTERFACE_PAE,
          DoubleStream.concat(errors(0), errors(1)).average().orElse(Double.NaN));
      if (confidence.has(Evidence.PLDDT)) {
        found.put(Measure.PDOCKQ2, count == 0 ? 0 : Math.max(pdockq2(0, plddt), pdockq2(1, plddt)));
      }
    }
    found.values().removeIf(value -> value.isNaN());
    return found;
  }

  /** Sides of several chains get the mean over their contacts. */
  private double iptm() {
    if (wholeModel && !Double.isNaN(confidence.iptm())) {
      return confidence.iptm();
    }
    return IntStream.range(0, count)
        .mapToDouble(i -> confidence.pairIptm(contacts[2 * i], contacts[2 * i + 1]))
        .average()
        .orElseGet(() -> confidence.pairIptm(first.residues[0], second.residues[0]));
  }

  /** The contacts' PAE when the model is fitted on the first side (0) or the second (1). */
  private DoubleStream errors(int side) {
    return IntStream.range(0, count)
        .mapToDouble(i -> confidence.pae(contacts[2 * i + side], contacts[2 * i + 1 - side]));
  }

  private double contactLis(int side) {
    return errors(side)
        .filter(error -> error < LIS_CUTOFF)
        .map(error -> 1 - error / LIS_CUTOFF)
        .average()
        .orElse(0);
  }

  private double pdockq2(int side, double plddt) {
    double closeness = errors(side).map(error -> closeness(error, 10)).average().orElseThrow();
    return 1.31 * Activation.SIGMOID.value((float) (0.075 * (plddt * closeness - 84.733))) + 0.005;
  }

  /** The TM-score's term for one distance: 1 at 0, and a half at {@code scale}. */
  public static double closeness(double distance, double scale) {
    return 1 / (1 + distance * distance / (scale * scale));
  }

  private Direction direction(Side fittedOn, Side scored) {
    float[] small = new float[scored.residues.length];
    double ipsae = 0;
    double lisSum = 0;
    long lisCount = 0;
    for (int i : fittedOn.residues) {
      int n = 0;
      for (int j : scored.residues) {
        float error = confidence.pae(i, j);
        if (error < LIS_CUTOFF) {
          lisSum += error;
          lisCount++;
          if (error < IPSAE_CUTOFF) {
            small[n++] = error;
          }
        }
      }
      double scale = Math.max(isProtein() ? 1 : 2, tmScale(Math.max(n, 26)));
      double sum = 0;
      for (int k = 0; k < n; k++) {
        sum += closeness(small[k], scale);
      }
      ipsae = Math.max(ipsae, sum / Math.max(1, n));
    }
    return new Direction(ipsae, lisCount == 0 ? 0 : 1 - lisSum / lisCount / LIS_CUTOFF);
  }

  /** The TM-score's scale for so many residues, in angstroms, but at least 1. */
  public static double tmScale(int residues) {
    return Math.max(1, 1.24 * Math.cbrt(residues - 15.0) - 1.8);
  }
}
