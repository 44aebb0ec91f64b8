package bio.egg.structure.internal.energy;

import java.util.List;
import java.util.Locale;

/**
 * The statistical potentials. Each counts observations by group, type and bin in experimental
 * structures. A <em>relative</em> one is -ln(P(bin | group, type) / P(bin | group)). The others are
 * -ln P(bin | group, type), less its mean, so that an average residue gets 0.
 *
 * <p>The last six bear the names of MASS's (Liu and Wang 2020); their bins are this library's.
 */
public enum Potential {
  /** The peptide bond's torsion in steps of 5 degrees, before proline or not. */
  OMEGA(1, 2, 72, false),
  /** Phi and psi in steps of 15 degrees, by amino acid, before proline or not. */
  RAMACHANDRAN(2, 20, 24 * 24, false),
  /** Chi 1 and chi 2 in steps of 30 degrees, by amino acid and secondary structure. */
  ROTAMER(3, 20, 12 * 13, false),
  /** How much the amino acid favours its phi and psi, in steps of 20 degrees. */
  PROPENSITY(1, 20, 18 * 18, true),
  /** How rare the amino acid is. */
  COMPOSITION(1, 1, 20, false),
  /** The angle at three consecutive CA atoms, by amino acid and secondary structure. */
  PSEUDO_BOND_ANGLE(3, 20, 36, true),
  /**
   * Each atom's accessible area, by atom type, among atoms as much hidden by their own bonds: the
   * backbone's, and those of side chains with one, two or three bonded atoms.
   */
  ATOMIC_SURFACE(7, 167, 16, true),
  /** The distance of each pair of residues within 12 A, by amino acids and sequence separation. */
  SEQUENCE_SEPARATION(7, 20 * 20, 10, true),
  /** The number of residues within 8 A, by amino acid. */
  CONTACT(1, 20, 24, true),
  /** Relative accessibility, by amino acid. */
  ACCESSIBILITY(1, 20, 20, true),
  /** The volume for each residue within 10 A of the CA atom, by amino acid. */
  VOLUME(1, 20, 40, true);

  /** Those that complete the physical {@link Term}s. */
  public static final List<Potential> TORSIONAL =
      List.of(OMEGA, RAMACHANDRAN, ROTAMER, PROPENSITY, COMPOSITION);

  /** The six in the manner of MASS. */
  public static final List<Potential> MASS =
      List.of(
          PSEUDO_BOND_ANGLE, ATOMIC_SURFACE, SEQUENCE_SEPARATION, CONTACT, ACCESSIBILITY, VOLUME);

  final int groups;
  final int types;
  final int bins;
  final boolean relative;

  Potential(int groups, int types, int bins, boolean relative) {
    this.groups = groups;
    this.types = types;
    this.bins = bins;
    this.relative = relative;
  }

  /** The name in files and tables. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  int size() {
    return groups * types * bins;
  }
}
