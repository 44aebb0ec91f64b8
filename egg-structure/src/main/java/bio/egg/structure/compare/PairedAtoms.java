package bio.egg.structure.compare;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.internal.math.Points;
import java.util.Arrays;

/** The atoms that paired residues have in both structures, as two lists of points in step. */
final class PairedAtoms {
  private final Complex model;
  private final Complex reference;
  private final boolean wholeBackbone;
  private int[] modelAtoms = new int[256];
  private int[] referenceAtoms = new int[256];
  private int count;

  private PairedAtoms(Pairings pairings, boolean wholeBackbone) {
    model = pairings.model;
    reference = pairings.reference;
    this.wholeBackbone = wholeBackbone;
  }

  /** CA, or a nucleotide's C3'. */
  static PairedAtoms centres(Pairings pairings) {
    return new PairedAtoms(pairings, false);
  }

  /** N, CA, C and O, or a nucleotide's sugar and phosphate. */
  static PairedAtoms backbone(Pairings pairings) {
    return new PairedAtoms(pairings, true);
  }

  /** Adds what two residues share, which is nothing if the model's is -1. */
  void add(int modelResidue, int residue) {
    if (modelResidue >= 0 && !wholeBackbone) {
      addAtoms(model.centre(modelResidue), reference.centre(residue));
    } else if (modelResidue >= 0) {
      for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
        if (AtomNames.isBackbone(reference.atomName(atom))) {
          addAtoms(model.atom(modelResidue, reference.atomName(atom)), atom);
        }
      }
    }
  }

  private void addAtoms(int modelAtom, int referenceAtom) {
    if (count == modelAtoms.length) {
      modelAtoms = Arrays.copyOf(modelAtoms, 2 * count);
      referenceAtoms = Arrays.copyOf(referenceAtoms, 2 * count);
    }
    modelAtoms[count] = modelAtom;
    referenceAtoms[count] = referenceAtom;
    count += modelAtom >= 0 && referenceAtom >= 0 ? 1 : 0;
  }

  int count() {
    return count;
  }

  float[] model() {
    return Points.gather(model.xyz, Arrays.copyOf(modelAtoms, count));
  }

  float[] reference() {
    return Points.gather(reference.xyz, Arrays.copyOf(referenceAtoms, count));
  }

  RigidMotion fit() {
    return RigidMotion.fit(model(), reference());
  }

  /** NaN if there are no atoms. */
  double rmsd(RigidMotion motion) {
    return motion.rmsd(model(), reference());
  }
}
