package bio.egg.piscore.features;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** What is measured on an interface: the paper's twelve features, then two of ours. */
public enum Feature {
  /** Residues of both sides whose CA is in contact with a CA of the other side. */
  INTERFACE_RESIDUES,
  /** The fraction of those that are S, T, N, Q, H or Y. */
  POLAR,
  /** The fraction that are A, L, I, V, F, W, C or M. */
  HYDROPHOBIC,
  /** The fraction that are K, R, D or E. */
  CHARGED,
  /** The fraction that are in the more conserved half of their chain. Needs an alignment. */
  CONSERVED,
  /** Contacts between CA atoms. */
  CONTACT_PAIRS,
  /** Shape complementarity. */
  SC,
  /** Hydrogen bonds, as PISA counts them. */
  HYDROGEN_BONDS,
  /** Salt bridges, as PISA counts them. */
  SALT_BRIDGES,
  /** The change of solvation energy on binding, in kcal/mol. */
  SOLVATION_ENERGY,
  /** Half the area that the two sides bury, in square angstroms. */
  AREA,
  /** The probability that as many surface atoms, drawn at random, would be as hydrophobic. */
  P_VALUE,
  /** Pairs of heavy atoms closer than 2.2 A, disulphides aside. */
  CLASHES,
  /** The median distance between the two surfaces, in angstroms. */
  SEPARATION;

  /** The paper's twelve. */
  public static final List<Feature> PAPER = List.copyOf(EnumSet.range(INTERFACE_RESIDUES, P_VALUE));

  /** The name of its column in tables and model files. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }
}
