package bio.egg.piscore.internal.measure;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/**
 * PISA's solvation energy (Krissinel and Henrick 2007): each atom's area times its class's
 * parameter.
 */
final class Solvation {
  // In kcal/mol for each square angstrom.
  private static final double CARBON = 0.016;
  private static final double SULPHUR = 0.0408388;
  private static final double NEUTRAL = -0.0114138;
  private static final double CHARGED_N = -0.0370456;
  private static final double CHARGED_O = -0.0169549;

  /** Atoms that share a charge, which goes to the most exposed, with their reference areas. */
  private static final Map<AminoAcid, Map<String, Integer>> SHARED_CHARGE =
      Map.of(
          AminoAcid.ARG, Map.of("NE", 11, "NH1", 46, "NH2", 52),
          AminoAcid.HIS, Map.of("ND1", 13, "NE2", 40),
          AminoAcid.ASP, Map.of("OD1", 32, "OD2", 41),
          AminoAcid.GLU, Map.of("OE1", 37, "OE2", 42));

  /** PISA takes the two amide oxygens for charged, too. */
  private static final Map<AminoAcid, String> ALWAYS_CHARGED =
      Map.of(AminoAcid.LYS, "NZ", AminoAcid.ASN, "OD1", AminoAcid.GLN, "OE1");

  private final Structure structure;
  private final IntToDoubleFunction area;

  /** The energies of one state, free or bound, in which each atom has this area. */
  Solvation(Structure structure, IntToDoubleFunction area) {
    this.structure = structure;
    this.area = atom -> area.applyAsDouble(atom) < 1e-8 ? 0 : area.applyAsDouble(atom);
  }

  /** A residue's energy, up to a constant that is the same in every state. */
  double ofResidue(int residue) {
    Map<String, Integer> references =
        SHARED_CHARGE.getOrDefault(structure.aminoAcid(residue), Map.of());
    double energy = 0;
    for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
      energy +=
          parameter(atom)
              * (area.applyAsDouble(atom) - references.getOrDefault(structure.atomName(atom), 0));
    }
    return energy;
  }

  double parameter(int atom) {
    return switch (structure.element(atom)) {
      case C -> CARBON;
      case S -> SULPHUR;
      case N -> isCharged(atom) ? CHARGED_N : NEUTRAL;
      case O -> isCharged(atom) ? CHARGED_O : NEUTRAL;
    };
  }

  private boolean isCharged(int atom) {
    int residue = structure.residueOf(atom);
    AminoAcid acid = structure.aminoAcid(residue);
    Set<String> group = SHARED_CHARGE.getOrDefault(acid, Map.of()).keySet();
    if (!group.contains(structure.atomName(atom))) {
      return structure.atomName(atom).equals(ALWAYS_CHARGED.get(acid));
    }
    for (String name : group) {
      int other = structure.atom(residue, name);
      if (other >= 0 && other != atom) {
        double lead = area.applyAsDouble(atom) - area.applyAsDouble(other);
        // In a tie, all of arginine's atoms are charged, and none of the others'.
        if (lead < 0 || (lead == 0 && acid != AminoAcid.ARG)) {
          return false;
        }
      }
    }
    return true;
  }
}
