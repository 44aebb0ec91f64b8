package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.util.Arrays;

/**
 * Restores peptide bonds and pushes clashing atoms apart, by moving each pair of atoms in turn
 * towards its proper distance (position-based dynamics, Mueller et al. 2007). Residues keep their
 * shape; the backbone gives way by turning about its bonds.
 */
final class Relaxation {
  /** Clashes are relieved to this much under the contact distance, as in real structures. */
  private static final double ALLOWANCE = 0.15;

  private static final double WATCHED = 4.2;
  private static final float CLASH_STIFFNESS = 0.3f;
  private static final int MENDING_SWEEPS = 8;

  /** Pairs of atoms with a distance each. */
  private static final class Pairs {
    int[] atoms = new int[2048];
    float[] lengths = new float[1024];
    int count;

    void add(int first, int second, double length) {
      if (count == lengths.length) {
        lengths = Arrays.copyOf(lengths, 2 * count);
        atoms = Arrays.copyOf(atoms, 4 * count);
      }
      atoms[2 * count] = first;
      atoms[2 * count + 1] = second;
      lengths[count++] = (float) length;
    }
  }

  private final Structure original;
  private final float[] xyz;
  private final Pairs bonds = new Pairs();

  /**
   * Works in place on the residues from {@code start} up to {@code end}. They keep the shapes that
   * they have in {@code xyz}, and get back the peptide bonds that they have in {@code original}.
   */
  Relaxation(Structure original, float[] xyz, int start, int end) {
    this.original = original;
    this.xyz = xyz;
    for (int residue = start; residue < end; residue++) {
      holdShape(residue);
      if (residue + 1 < end && original.bondedToNext(residue)) {
        holdPeptide(residue);
      }
    }
  }

  /**
   * Pulls the bonds and angles of the backbone to their standard values. Side chains stay behind.
   */
  static Structure idealBackbone(Structure structure) {
    float[] xyz = structure.coordinates();
    Relaxation relaxation = new Relaxation(structure, xyz, 0, 0);
    for (int r = 0; r < structure.residueCount(); r++) {
      relaxation.hold(structure.n(r), structure.ca(r), 1.46);
      relaxation.hold(structure.ca(r), structure.c(r), 1.525);
      relaxation.hold(structure.c(r), structure.o(r), 1.23);
      relaxation.hold(structure.n(r), structure.c(r), 2.46);
      relaxation.hold(structure.ca(r), structure.o(r), 2.40);
      if (structure.bondedToNext(r)) {
        relaxation.hold(structure.c(r), structure.n(r + 1), 1.33);
        relaxation.hold(structure.ca(r), structure.n(r + 1), 2.43);
        relaxation.hold(structure.o(r), structure.n(r + 1), 2.25);
        relaxation.hold(structure.c(r), structure.ca(r + 1), 2.435);
      }
    }
    relaxation.mend(3 * MENDING_SWEEPS);
    return structure.withCoordinates(xyz);
  }

  private void hold(int first, int second, double length) {
    if (first >= 0 && second >= 0) {
      bonds.add(first, second, length);
    }
  }

  /** Restores the bonds alone. */
  void mend(int sweeps) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int i = 0; i < bonds.count; i++) {
        pull(bonds, i, 1);
      }
    }
  }

  /**
   * Relieves clashes. Within a chain, atoms may stay as close as they were in the original. Between
   * chains the original is not consulted, as that would favour the native pose.
   */
  void relieve(int[] kinds, int sweeps) {
    Pairs contacts = new Pairs();
    NeighborSearch.of(xyz, WATCHED)
        .forEachPair(
            (i, j, squared) -> {
              double least = PairPotential.contactDistance(kinds[i], kinds[j]) - ALLOWANCE;
              if (original.chainOfAtom(i) != original.chainOfAtom(j)) {
                contacts.add(i, j, least);
              } else if (original.residueOf(j) > original.residueOf(i) + 1) {
                double before = Math.sqrt(original.distanceSquared(i, j)) - ALLOWANCE;
                contacts.add(i, j, Math.min(least, before));
              }
            });
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int i = 0; i < contacts.count; i++) {
        float squared =
            Points.distanceSquared(xyz, contacts.atoms[2 * i], xyz, contacts.atoms[2 * i + 1]);
        if (squared < contacts.lengths[i] * contacts.lengths[i]) {
          pull(contacts, i, CLASH_STIFFNESS);
        }
      }
      mend(1);
    }
    mend(MENDING_SWEEPS);
  }

  /** All distances within a residue, but for those that would fix psi. */
  private void holdShape(int residue) {
    for (int i = original.atomStart(residue); i < original.atomEnd(residue); i++) {
      for (int j = i + 1; j < original.atomEnd(residue); j++) {
        if (!(turnsWithPsi(i) && staysWithPsi(j)) && !(turnsWithPsi(j) && staysWithPsi(i))) {
          bonds.add(i, j, Math.sqrt(Points.distanceSquared(xyz, i, xyz, j)));
        }
      }
    }
  }

  private boolean turnsWithPsi(int atom) {
    return original.slot(atom) == Structure.O || original.isTerminalOxygen(atom);
  }

  private boolean staysWithPsi(int atom) {
    int slot = original.slot(atom);
    return slot != Structure.CA && slot != Structure.C && !turnsWithPsi(atom);
  }

  private void holdPeptide(int residue) {
    int next = residue + 1;
    int ring = original.aminoAcid(next) == AminoAcid.PRO ? original.atom(next, "CD") : -1;
    for (int first : new int[] {original.ca(residue), original.o(residue), original.c(residue)}) {
      for (int second : new int[] {ring, original.ca(next), original.n(next)}) {
        if (first >= 0 && second >= 0) {
          bonds.add(first, second, Math.sqrt(original.distanceSquared(first, second)));
        }
      }
    }
  }

  private void pull(Pairs pairs, int pair, float stiffness) {
    int i = 3 * pairs.atoms[2 * pair];
    int j = 3 * pairs.atoms[2 * pair + 1];
    float dx = xyz[j] - xyz[i];
    float dy = xyz[j + 1] - xyz[i + 1];
    float dz = xyz[j + 2] - xyz[i + 2];
    // (d^2 - L^2) / (d^2 + L^2) is (d - L) / d near the answer, needs no root, and is bounded.
    float wanted = pairs.lengths[pair] * pairs.lengths[pair];
    float squared = dx * dx + dy * dy + dz * dz;
    float share = 0.5f * stiffness * (squared - wanted) / (squared + wanted + 1e-9f);
    xyz[i] += share * dx;
    xyz[i + 1] += share * dy;
    xyz[i + 2] += share * dz;
    xyz[j] -= share * dx;
    xyz[j + 1] -= share * dy;
    xyz[j + 2] -= share * dz;
  }
}
