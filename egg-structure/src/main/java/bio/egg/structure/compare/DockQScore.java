package bio.egg.structure.compare;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes {@link DockQ} for the interfaces of a reference. */
final class DockQScore {
  static final double CONTACT = 5;
  static final double NEAR = 10;
  private static final double CLASH = 2;

  /** CAPRI's cutoffs for peptides; the second is between CB atoms. */
  private static final double PEPTIDE_CONTACT = 4;

  private static final double PEPTIDE_NEAR = 8;

  /** For each contact, what an interface adds to a mapping's sum when its DockQ is not computed. */
  private static final double NEXT_TO_NOTHING = 1e-9;

  private final Pairings pairings;
  private final Contacts model;
  private final Contacts reference;
  private final Contacts near;
  private final Contacts clashes;
  private final Map<List<Integer>, DockQ> known = new HashMap<>();

  DockQScore(Pairings pairings, boolean peptide) {
    this.pairings = pairings;
    Complex truth = pairings.reference;
    model =
        peptide
            ? pairings.model.contacts.get().within(PEPTIDE_CONTACT)
            : pairings.model.contacts.get();
    reference = peptide ? truth.contacts.get().within(PEPTIDE_CONTACT) : truth.contacts.get();
    near =
        peptide
            ? Contacts.ofPoints(truth, truth.qsContacts.get().points, PEPTIDE_NEAR)
            : truth.near.get();
    clashes = model.within(CLASH);
  }

  List<DockQ> interfaces(int[] mapping) {
    return reference.interfaces().stream().map(pairs -> score(pairs, mapping)).toList();
  }

  /**
   * What a mapping is chosen by. Among many mappings, model chains that do not touch are passed
   * over: they add next to nothing, and are most of the work.
   */
  double sum(int[] mapping, boolean touchingOnly) {
    double sum = 0;
    for (Contacts.Interface pairs : reference.interfaces()) {
      int m1 = mapping[pairs.first];
      int m2 = mapping[pairs.second];
      if (m1 >= 0 && m2 >= 0) {
        boolean passedOver = touchingOnly && model.between(m1, m2).size == 0;
        sum += passedOver ? NEXT_TO_NOTHING * pairs.size : score(pairs, mapping).value();
      }
    }
    return sum;
  }

  private DockQ score(Contacts.Interface pairs, int[] mapping) {
    int m1 = mapping[pairs.first];
    int m2 = mapping[pairs.second];
    return known.computeIfAbsent(
        List.of(pairs.first, pairs.second, m1, m2), unused -> compute(pairs, m1, m2));
  }

  private DockQ compute(Contacts.Interface pairs, int m1, int m2) {
    int r1 = pairs.first;
    int r2 = pairs.second;
    Complex truth = pairings.reference;
    List<String> names = List.of(truth.chainName(r1), truth.chainName(r2));
    if (m1 < 0 || m2 < 0) {
      return new DockQ(names, List.of(), pairs.size, 0, Double.NaN, Double.NaN, Double.NaN, 0);
    }
    int kept = 0;
    for (int i = 0; i < pairs.size; i++) {
      int first = pairings.modelResidue(m1, r1, pairs.firstResidues[i]);
      int second = pairings.modelResidue(m2, r2, pairs.secondResidues[i]);
      kept += model.contains(first, second) ? 1 : 0;
    }
    int modelled = paired(model.between(m1, m2), m1, r1, r2);
    boolean firstIsReceptor = truth.chainLength(r1) > truth.chainLength(r2);
    PairedAtoms receptor = PairedAtoms.backbone(pairings);
    PairedAtoms ligand = PairedAtoms.backbone(pairings);
    pairings.addChain(firstIsReceptor ? receptor : ligand, m1, r1);
    pairings.addChain(firstIsReceptor ? ligand : receptor, m2, r2);
    return new DockQ(
        names,
        List.of(pairings.model.chainName(m1), pairings.model.chainName(m2)),
        pairs.size,
        (double) kept / pairs.size,
        interfaceRmsd(near.between(r1, r2), m1, m2),
        ligand.rmsd(receptor.fit()),
        modelled == 0 ? 0 : (double) (modelled - kept) / modelled,
        paired(clashes.between(m1, m2), m1, r1, r2));
  }

  /**
   * How many contacts of the model, whose chain m1 stands for r1, join residues that the reference
   * has.
   */
  private int paired(Contacts.Interface pairs, int m1, int r1, int r2) {
    int count = 0;
    for (int i = 0; i < pairs.size; i++) {
      int first =
          pairings.referenceResidue(
              pairs.first, pairs.first == m1 ? r1 : r2, pairs.firstResidues[i]);
      int second =
          pairings.referenceResidue(
              pairs.second, pairs.first == m1 ? r2 : r1, pairs.secondResidues[i]);
      count += first >= 0 && second >= 0 ? 1 : 0;
    }
    return count;
  }

  private double interfaceRmsd(Contacts.Interface pairs, int m1, int m2) {
    PairedAtoms atoms = PairedAtoms.backbone(pairings);
    BitSet added = new BitSet();
    for (int i = 0; i < pairs.size; i++) {
      int[] residues = {pairs.firstResidues[i], pairs.secondResidues[i]};
      int[] partners = {
        pairings.modelResidue(m1, pairs.first, residues[0]),
        pairings.modelResidue(m2, pairs.second, residues[1])
      };
      for (int side = 0; side < 2 && partners[0] >= 0 && partners[1] >= 0; side++) {
        if (!added.get(residues[side])) {
          added.set(residues[side]);
          atoms.add(partners[side], residues[side]);
        }
      }
    }
    return atoms.rmsd(atoms.fit());
  }
}
