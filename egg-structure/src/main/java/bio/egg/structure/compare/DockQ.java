package bio.egg.structure.compare;

import java.util.List;

/**
 * DockQ and its parts for one interface of the reference (Basu and Wallner 2016).
 *
 * @param referenceChains the two chains' names
 * @param modelChains the chains that stand for them; empty if the model lacks either
 * @param referenceContacts the reference's pairs of residues with heavy atoms within 5 A
 * @param fnat the share of those that the model has
 * @param irmsd the backbone RMSD of the residues within 10 A of the other chain, or NaN
 * @param lrmsd the backbone RMSD of the shorter chain after fitting the longer, or NaN
 */
public record DockQ(
    List<String> referenceChains,
    List<String> modelChains,
    int referenceContacts,
    double fnat,
    double irmsd,
    double lrmsd) {
  /** Copies the lists. */
  public DockQ {
    referenceChains = List.copyOf(referenceChains);
    modelChains = List.copyOf(modelChains);
  }

  /** From 0 to 1. Acceptable from 0.23, medium from 0.49, high from 0.80. */
  public double value() {
    return (fnat + scaled(irmsd / 1.5) + scaled(lrmsd / 8.5)) / 3;
  }

  private static double scaled(double ratio) {
    return Double.isNaN(ratio) ? 0 : 1 / (1 + ratio * ratio);
  }
}
