package bio.egg.structure.compare;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import java.util.Arrays;

/** The atoms that paired residues have in both structures, as two lists of points in step. */
final class PairedAtoms {
  private final Pairings pairings;
  private final int firstSlot;
  private final int lastSlot;
  private int[] modelAtoms = new int[256];
  private int[] referenceAtoms = new int[256];
  private int count;

  private PairedAtoms(Pairings pairings, int firstSlot, int lastSlot) {
    this.pairings = pairings;
    this.firstSlot = firstSlot;
    this.lastSlot = lastSlot;
  }

  static PairedAtoms alphaCarbons(Pairings pairings) {
    return new PairedAtoms(pairings, Structure.CA, Structure.CA);
  }

  /** N, CA, C and O. */
  static PairedAtoms backbone(Pairings pairings) {
    return new PairedAtoms(pairings, Structure.N, Structure.O);
  }

  /** Adds what two residues share, which is nothing if the model's is -1. */
  void add(int modelResidue, int referenceResidue) {
    for (int slot = firstSlot; slot <= lastSlot && modelResidue >= 0; slot++) {
      if (count == modelAtoms.length) {
        modelAtoms = Arrays.copyOf(modelAtoms, 2 * count);
        referenceAtoms = Arrays.copyOf(referenceAtoms, 2 * count);
      }
      modelAtoms[count] = pairings.model.atom(modelResidue, slot);
      referenceAtoms[count] = pairings.reference.atom(referenceResidue, slot);
      count += modelAtoms[count] >= 0 && referenceAtoms[count] >= 0 ? 1 : 0;
    }
  }

  int count() {
    return count;
  }

  int referenceResidue(int point) {
    return pairings.reference.residueOf(referenceAtoms[point]);
  }

  float[] model() {
    return pairings.model.coordinates(Arrays.copyOf(modelAtoms, count));
  }

  float[] reference() {
    return pairings.reference.coordinates(Arrays.copyOf(referenceAtoms, count));
  }

  RigidMotion fit() {
    return RigidMotion.fit(model(), reference());
  }

  /** NaN if there are no atoms. */
  double rmsd(RigidMotion motion) {
    return motion.rmsd(model(), reference());
  }
}
