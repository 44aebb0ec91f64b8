package bio.egg.structure.compare;

import java.util.List;
import java.util.Locale;

/**
 * DockQ and its parts for one interface of the reference (Basu and Wallner 2016).
 *
 * @param referenceChains the two chains' names
 * @param modelChains the chains that stand for them; empty if the model lacks either
 * @param referenceContacts the reference's pairs of residues with heavy atoms within 5 A
 * @param fnat the share of those that the model has
 * @param irmsd the backbone RMSD of the residues within 10 A of the other chain, or NaN
 * @param lrmsd the backbone RMSD of the shorter chain after fitting the longer, or NaN
 * @param fnonnat the share of the model's contacts that the reference lacks, or NaN
 * @param clashes the model's pairs of residues with heavy atoms within 2 A. Like {@code fnonnat},
 *     it counts only residues that both structures have
 */
public record DockQ(
    List<String> referenceChains,
    List<String> modelChains,
    int referenceContacts,
    double fnat,
    double irmsd,
    double lrmsd,
    double fnonnat,
    int clashes) {
  static final double LRMSD_SCALE = 8.5;
  private static final double IRMSD_SCALE = 1.5;

  /** The CAPRI classes, as DockQ assigns them by its value. */
  public enum Capri {
    /** Below 0.23. */
    INCORRECT,
    /** From 0.23. */
    ACCEPTABLE,
    /** From 0.49. */
    MEDIUM,
    /** From 0.80. */
    HIGH;

    /** The class of a value of DockQ; {@link #INCORRECT} for NaN. */
    public static Capri of(double dockq) {
      return dockq >= 0.80 ? HIGH : dockq >= 0.49 ? MEDIUM : dockq >= 0.23 ? ACCEPTABLE : INCORRECT;
    }

    /** The name as tables show it, such as {@code medium}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Copies the lists. */
  public DockQ {
    referenceChains = List.copyOf(referenceChains);
    modelChains = List.copyOf(modelChains);
  }

  /** From 0 to 1. */
  public double value() {
    return (fnat + scaled(irmsd / IRMSD_SCALE) + scaled(lrmsd / LRMSD_SCALE)) / 3;
  }

  static double scaled(double ratio) {
    return Double.isNaN(ratio) ? 0 : 1 / (1 + ratio * ratio);
  }
}
