package bio.egg.piscore.internal.measure;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Element;
import bio.egg.structure.Structure;
import java.util.Set;

/**
 * PISA's tests for salt bridges and hydrogen bonds between heavy atoms. To give PISA's counts, no
 * atom of tryptophan takes part, and cysteine's sulphur only accepts.
 */
final class Bonds {
  private static final double SHORTEST = 2.0;
  private static final double LONGEST_SALT_BRIDGE = 4.0;
  private static final double LONGEST_HYDROGEN_BOND = 3.9;
  private static final Set<AminoAcid> BASIC = Set.of(AminoAcid.LYS, AminoAcid.ARG, AminoAcid.HIS);
  private static final Set<AminoAcid> ACIDIC = Set.of(AminoAcid.ASP, AminoAcid.GLU);
  private static final Set<AminoAcid> ALCOHOLS =
      Set.of(AminoAcid.SER, AminoAcid.THR, AminoAcid.TYR);

  private final Structure structure;

  Bonds(Structure structure) {
    this.structure = structure;
  }

  boolean isSaltBridge(int first, int second) {
    return spans(first, second, LONGEST_SALT_BRIDGE)
        && ((isCation(first) && isAnion(second)) || (isCation(second) && isAnion(first)));
  }

  boolean isHydrogenBond(int first, int second) {
    return spans(first, second, LONGEST_HYDROGEN_BOND)
        && ((donates(first) && accepts(second)) || (donates(second) && accepts(first)))
        && !isSaltBridge(first, second)
        && facesAway(first, second)
        && facesAway(second, first);
  }

  private boolean spans(int first, int second, double longest) {
    double squared = structure.distanceSquared(first, second);
    return squared >= SHORTEST * SHORTEST && squared <= longest * longest;
  }

  private AminoAcid acid(int atom) {
    return structure.aminoAcid(structure.residueOf(atom));
  }

  private boolean inSideChain(int atom) {
    return structure.slot(atom) >= Structure.CB && !structure.isTerminalOxygen(atom);
  }

  private boolean donates(int atom) {
    return switch (structure.element(atom)) {
      case N -> acid(atom) != AminoAcid.TRP && acid(atom) != AminoAcid.PRO;
      case O -> inSideChain(atom) && ALCOHOLS.contains(acid(atom));
      case C, S -> false;
    };
  }

  private boolean accepts(int atom) {
    return acid(atom) != AminoAcid.TRP
        && (structure.element(atom) == Element.O || structure.element(atom) == Element.S);
  }

  private boolean isCation(int atom) {
    return structure.element(atom) == Element.N
        && donates(atom)
        && (inSideChain(atom)
            ? BASIC.contains(acid(atom))
            : structure.residueOf(atom) == structure.residueStart(structure.chainOfAtom(atom)));
  }

  private boolean isAnion(int atom) {
    return structure.element(atom) == Element.O
        && accepts(atom)
        && (inSideChain(atom)
            ? ACIDIC.contains(acid(atom))
            : structure.residueOf(atom) + 1 == structure.residueEnd(structure.chainOfAtom(atom)));
  }

  /** Whether each of an atom's bonds in its residue is at 90 degrees or more to its partner. */
  private boolean facesAway(int atom, int partner) {
    int residue = structure.residueOf(atom);
    for (int other = structure.atomStart(residue); other < structure.atomEnd(residue); other++) {
      double bond = structure.distanceSquared(atom, other);
      // The angle is acute where the side opposite is shorter than Pythagoras has it.
      if (other != atom
          && bond < SHORTEST * SHORTEST
          && structure.distanceSquared(other, partner)
              < bond + structure.distanceSquared(atom, partner)) {
        return false;
      }
    }
    return true;
  }
}
