package bio.egg.structure.compare;

import bio.egg.structure.Structure;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes {@link DockQ} for the interfaces of a reference. */
final class DockQScore {
  static final double CONTACT = 5;
  static final double NEAR = 10;

  private final Pairings pairings;
  private final Contacts model;
  private final Contacts reference;
  private final Contacts near;
  private final Map<List<Integer>, DockQ> known = new HashMap<>();

  DockQScore(Pairings pairings, Contacts model, Contacts reference, Contacts near) {
    this.pairings = pairings;
    this.model = model;
    this.reference = reference;
    this.near = near;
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
      if (m1 >= 0 && m2 >= 0 && (!touchingOnly || model.between(m1, m2).size > 0)) {
        sum += score(pairs, mapping).value();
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
    Structure truth = pairings.reference;
    List<String> names = List.of(truth.chainName(r1), truth.chainName(r2));
    if (m1 < 0 || m2 < 0) {
      return new DockQ(names, List.of(), pairs.size, 0, Double.NaN, Double.NaN);
    }
    int kept = 0;
    for (int i = 0; i < pairs.size; i++) {
      int first = pairings.modelResidue(m1, r1, pairs.firstResidues[i]);
      int second = pairings.modelResidue(m2, r2, pairs.secondResidues[i]);
      kept += model.contains(first, second) ? 1 : 0;
    }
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
        ligand.rmsd(receptor.fit()));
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
