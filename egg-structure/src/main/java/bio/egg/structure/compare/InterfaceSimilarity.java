package bio.egg.structure.compare;

/**
 * How alike two structures' interfaces are, in the manner of iAlign (Gao and Skolnick 2010), with
 * residues paired by sequence. An interface residue has a heavy atom within 4.5 A of another chain.
 * All values are NaN if the reference has no interface.
 *
 * @param fnal the share of the reference's interface residues that are in the model's interface
 * @param irmsd the CA RMSD of the reference's interface residues after fitting them
 * @param score a TM-score over the residues in both interfaces, each weighted by the share of its
 *     contacts that the two have in common
 */
public record InterfaceSimilarity(double fnal, double irmsd, double score) {
  static final double CONTACT = 4.5;

  static InterfaceSimilarity of(Pairings pairings, int[] partners, Contacts reference) {
    Contacts model = Contacts.ofAtoms(pairings.model, CONTACT);
    int[] inModel = model.counts();
    int[] inReference = reference.counts();
    PairedAtoms all = PairedAtoms.alphaCarbons(pairings);
    PairedAtoms aligned = PairedAtoms.alphaCarbons(pairings);
    int size = 0;
    int inBoth = 0;
    for (int residue = 0; residue < partners.length; residue++) {
      if (inReference[residue] > 0) {
        size++;
        all.add(partners[residue], residue);
        if (partners[residue] >= 0 && inModel[partners[residue]] > 0) {
          inBoth++;
          aligned.add(partners[residue], residue);
        }
      }
    }
    int[] shared = reference.sharedCounts(model, partners);
    TmSearch search = new TmSearch(aligned, size);
    for (int point = 0; point < aligned.count(); point++) {
      int residue = aligned.referenceResidue(point);
      double common = shared[residue];
      search.setWeight(
          point, (common / inReference[residue] + common / inModel[partners[residue]]) / 2);
    }
    return new InterfaceSimilarity(
        (double) inBoth / size, all.rmsd(all.fit()), search.fromFragments().score());
  }
}
