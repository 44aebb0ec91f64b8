package bio.egg.structure.compare;

import java.util.BitSet;

/**
 * How alike two structures' interfaces are, in the manner of iAlign (Gao and Skolnick 2010), with
 * residues paired by sequence. An interface residue has a heavy atom within 4.5 A of another chain.
 * All values are NaN if the reference has no interface.
 *
 * @param fnal the share of the reference's interface residues that are in the model's interface
 * @param irmsd the CA RMSD of the reference's interface residues after fitting them; NaN if the
 *     model lacks one chain's part of them
 * @param score a TM-score over the residues in both interfaces, each weighted by the share of its
 *     contacts that the two have in common
 */
public record InterfaceSimilarity(double fnal, double irmsd, double score) {
  static final double CONTACT = 4.5;

  static InterfaceSimilarity of(Match match) {
    int[] partners = match.partners();
    Contacts model = match.model.contacts.get().within(CONTACT);
    Contacts reference = match.reference.contacts.get().within(CONTACT);
    int[] inModel = model.counts();
    int[] inReference = reference.counts();
    int[] shared = reference.sharedCounts(model, partners);
    PairedAtoms all = PairedAtoms.centres(match.pairings);
    PairedAtoms aligned = PairedAtoms.centres(match.pairings);
    double[] weights = new double[partners.length + 1];
    BitSet unmodelledChains = new BitSet();
    BitSet modelledChains = new BitSet();
    int size = 0;
    int inBoth = 0;
    for (int residue = 0; residue < partners.length; residue++) {
      int partner = partners[residue];
      if (inReference[residue] > 0) {
        size++;
        all.add(partner, residue);
        (partner < 0 ? unmodelledChains : modelledChains).set(match.reference.chainOf(residue));
      }
      if (inReference[residue] > 0 && partner >= 0 && inModel[partner] > 0) {
        inBoth++;
        double common = shared[residue];
        weights[aligned.count()] = (common / inReference[residue] + common / inModel[partner]) / 2;
        aligned.add(partner, residue);
      }
    }
    TmSearch search = new TmSearch(aligned, size);
    for (int point = 0; point < aligned.count(); point++) {
      search.setWeight(point, weights[point]);
    }
    unmodelledChains.andNot(modelledChains);
    return new InterfaceSimilarity(
        (double) inBoth / size,
        unmodelledChains.isEmpty() ? all.rmsd(all.fit()) : Double.NaN,
        search.fromFragments().score());
  }
}
