package bio.egg.structure.internal.energy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.geometry.Angles;
import bio.egg.structure.internal.secondary.LocalStructure;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the cells of a potential's table that a structure falls in, for fitting and scoring alike.
 * An unknown residue gives none, nor does an angle with a missing atom or across a chain break.
 */
final class Observations {
  /** Receives one observation. */
  interface Sink {
    void accept(int residue, int cell);
  }

  private static final int NONE = -1;

  private final Potential potential;
  private final LocalStructure local;
  private final Structure structure;
  private final Sink sink;

  private Observations(Potential potential, LocalStructure local, Sink sink) {
    this.potential = potential;
    this.local = local;
    this.structure = local.structure();
    this.sink = sink;
  }

  static void forEach(Potential potential, LocalStructure local, Sink sink) {
    new Observations(potential, local, sink).run();
  }

  private void run() {
    switch (potential) {
      case SEQUENCE_SEPARATION -> search(structure::representative, 12).forEachPair(this::pair);
      case CONTACT -> neighbours(structure::representative, 8);
      case VOLUME -> neighbours(r -> Math.max(structure.ca(r), structure.atomStart(r)), 10);
      default -> IntStream.range(0, structure.residueCount()).forEach(this::residue);
    }
  }

  private void residue(int r) {
    int acid = acid(r);
    int before = r > 0 && structure.bondedToNext(r - 1) ? r - 1 : NONE;
    int after = structure.bondedToNext(r) ? r + 1 : NONE;
    int beforeProline = after != NONE && structure.aminoAcid(after) == AminoAcid.PRO ? 1 : 0;
    switch (potential) {
      case OMEGA -> {
        double omega =
            Angles.dihedral(
                structure,
                structure.ca(r),
                structure.c(r),
                atom(after, Structure.N),
                atom(after, Structure.CA));
        emit(r, 0, beforeProline, turnBin(omega, potential.bins));
      }
      case RAMACHANDRAN -> emit(r, beforeProline, acid, backboneBin(before, r, after, 24));
      case PROPENSITY -> emit(r, 0, acid, backboneBin(before, r, after, 18));
      case ROTAMER -> emit(r, local.state(r), acid, rotamerBin(r));
      case COMPOSITION -> emit(r, 0, 0, acid);
      case PSEUDO_BOND_ANGLE -> {
        double angle =
            Angles.plane(
                structure, atom(before, Structure.CA), structure.ca(r), atom(after, Structure.CA));
        emit(r, local.state(r), acid, bin(angle / Math.PI * potential.bins));
      }
      case ACCESSIBILITY ->
          emit(r, 0, acid, bin(Math.sqrt(local.accessibility(r)) * potential.bins));
      case ATOMIC_SURFACE -> {
        for (int atom = structure.atomStart(r); atom < structure.atomEnd(r); atom++) {
          if (!structure.isTerminalOxygen(atom)) {
            int slot = structure.slot(atom);
            int group =
                slot < Structure.CB
                    ? slot
                    : Structure.O + Bonds.count(structure.aminoAcid(r), slot);
            emit(
                r,
                group,
                structure.atomType(atom),
                bin(2 * Math.sqrt(local.areas().inComplex(atom))));
          }
        }
      }
      default -> throw new IllegalStateException(potential + " needs the neighbours");
    }
  }

  private int acid(int residue) {
    return structure.aminoAcid(residue).index();
  }

  private int atom(int residue, int slot) {
    return residue == NONE ? NONE : structure.atom(residue, slot);
  }

  private void emit(int residue, int group, int type, int bin) {
    if (bin != NONE && structure.aminoAcid(residue) != AminoAcid.UNKNOWN) {
      sink.accept(residue, (group * potential.types + type) * potential.bins + bin);
    }
  }

  private int bin(double value) {
    return Double.isNaN(value) ? NONE : Math.max(0, Math.min(potential.bins - 1, (int) value));
  }

  /** Bins are centred on 180 degrees, where many models put an angle exactly. */
  private static int turnBin(double angle, int bins) {
    return Double.isNaN(angle) ? NONE : (int) Math.round((angle / Math.PI + 1) / 2 * bins) % bins;
  }

  private int backboneBin(int before, int r, int after, int bins) {
    int n = structure.n(r);
    int ca = structure.ca(r);
    int c = structure.c(r);
    int phi = turnBin(Angles.dihedral(structure, atom(before, Structure.C), n, ca, c), bins);
    int psi = turnBin(Angles.dihedral(structure, n, ca, c, atom(after, Structure.N)), bins);
    return phi == NONE || psi == NONE ? NONE : phi * bins + psi;
  }

  private int rotamerBin(int r) {
    AminoAcid acid = structure.aminoAcid(r);
    int gamma = Structure.CB + 1;
    if (acid.atomCount() <= gamma) {
      return NONE;
    }
    int ca = structure.ca(r);
    int cb = structure.cb(r);
    int chi1 = turnBin(Angles.dihedral(structure, structure.n(r), ca, cb, atom(r, gamma)), 12);
    int chi2 = 12;
    for (int delta = gamma + 1; delta < acid.atomCount(); delta++) {
      if (Bonds.between(acid, gamma, delta) == 1) {
        double angle = Angles.dihedral(structure, ca, cb, atom(r, gamma), atom(r, delta));
        // Half a turn only swaps the names of equal atoms in these three.
        chi2 =
            turnBin("DFY".indexOf(acid.letter()) >= 0 && angle < 0 ? angle + Math.PI : angle, 12);
        break;
      }
    }
    return chi1 == NONE || chi2 == NONE ? NONE : chi1 * 13 + chi2;
  }

  private NeighborSearch search(IntUnaryOperator atomOfResidue, double reach) {
    int[] atoms = IntStream.range(0, structure.residueCount()).map(atomOfResidue).toArray();
    return NeighborSearch.of(structure.coordinates(atoms), reach);
  }

  private void neighbours(IntUnaryOperator atomOfResidue, double reach) {
    int[] counts = new int[structure.residueCount()];
    search(atomOfResidue, reach)
        .forEachPair(
            (a, b, unused) -> {
              counts[a]++;
              counts[b]++;
            });
    for (int r = 0; r < counts.length; r++) {
      emit(r, 0, acid(r), bin(counts[r]));
    }
  }

  /** Separations are 1, 2, 3, 4, 5 to 8, more, and on different chains. */
  private void pair(int a, int b, float squared) {
    if (Math.max(acid(a), acid(b)) < AminoAcid.UNKNOWN.index()) {
      int apart = b - a;
      int group =
          structure.chainOf(a) != structure.chainOf(b) ? 6 : apart > 8 ? 5 : Math.min(4, apart - 1);
      int bin = bin(Math.sqrt(squared) - 2);
      emit(a, group, acid(a) * 20 + acid(b), bin);
      emit(b, group, acid(b) * 20 + acid(a), bin);
    }
  }
}
