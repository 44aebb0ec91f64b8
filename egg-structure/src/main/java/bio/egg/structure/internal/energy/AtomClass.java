package bio.egg.structure.internal.energy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.stream.IntStream;

/**
 * The kinds of heavy atom, each with its hydrogens. Well depths follow CHARMM19 (Neria et al.
 * 1996), and volumes and solvation energies EEF1 (Lazaridis and Karplus 1999). Carbon has one
 * radius, small enough that experimental structures hardly clash.
 */
enum AtomClass {
  CARBONYL_C(2.0, 0.12, 14.7, 0, 3.5),
  RING_JUNCTION(2.0, 0.12, 8.3, -1.4, 3.5),
  CH(2.0, 0.0486, 23.7, -0.645, 3.5),
  CH2(2.0, 0.1142, 22.4, 0.52, 3.5),
  CH3(2.0, 0.1811, 30, 1.5, 3.5),
  RING_CH(2.0, 0.1862, 18.4, 0.08, 3.5),
  NH(1.7, 0.2384, 4.4, -5.95, 3.5),
  RING_N(1.7, 0.2384, 4.4, -4, 3.5),
  NH2(1.7, 0.2384, 11.2, -7.8, 3.5),
  AMMONIUM(1.7, 0.2384, 11.2, -20, 6),
  GUANIDINIUM(1.7, 0.2384, 11.2, -10, 6),
  PROLINE_N(1.7, 0.2384, 0, -1.55, 3.5),
  HYDROXYL(1.5, 0.1591, 10.8, -6.7, 3.5),
  CARBONYL_O(1.5, 0.1591, 10.8, -5.85, 3.5),
  CARBOXYLATE(1.5, 0.1591, 10.8, -10, 6),
  SULFUR(1.9, 0.043, 14.7, -3.2, 3.5);

  private static final AtomClass[] OF_TYPE =
      IntStream.range(0, AminoAcid.ATOM_TYPES)
          .mapToObj(type -> classify(AminoAcid.ofAtomType(type), AminoAcid.atomNameOfType(type)))
          .toArray(AtomClass[]::new);

  final double radius;
  final double rootOfDepth;
  final double volume;

  private final double solvation;
  private final double shell;

  AtomClass(double radius, double depth, double volume, double solvation, double shell) {
    this.radius = radius;
    this.rootOfDepth = Math.sqrt(depth);
    this.volume = volume;
    this.solvation = solvation;
    this.shell = shell;
  }

  static AtomClass of(int atomType) {
    return OF_TYPE[atomType];
  }

  /** What the atom loses to each cubic angstrom at a distance: EEF1's Gaussian density. */
  double desolvation(double distance) {
    double x = (distance - radius) / shell;
    return -solvation
        * Math.exp(-x * x)
        / (2 * Math.PI * Math.sqrt(Math.PI) * shell * distance * distance);
  }

  private static AtomClass classify(AminoAcid acid, String name) {
    return switch (acid.code() + " " + name) {
      case "PRO N" -> PROLINE_N;
      case "HIS ND1", "HIS NE2" -> RING_N;
      case "ASN ND2", "GLN NE2" -> NH2;
      case "LYS NZ" -> AMMONIUM;
      case "ARG NH1", "ARG NH2" -> GUANIDINIUM;
      case "SER OG", "THR OG1", "TYR OH" -> HYDROXYL;
      case "ASP OD1", "ASP OD2", "GLU OE1", "GLU OE2" -> CARBOXYLATE;
      case "ASP CG", "ASN CG", "GLU CD", "GLN CD", "ARG CZ" -> CARBONYL_C;
      default ->
          switch (name.charAt(0)) {
            case 'N' -> NH;
            case 'O' -> CARBONYL_O;
            case 'S' -> SULFUR;
            default -> carbon(acid, acid.slot(name));
          };
    };
  }

  private static AtomClass carbon(AminoAcid acid, int slot) {
    // The alpha carbon's and the side chain's bonds are all within the residue.
    int bonds = Bonds.count(acid, slot);
    if (slot == Structure.C) {
      return CARBONYL_C;
    }
    if (slot > Structure.CB && "FHWY".indexOf(acid.letter()) >= 0) {
      return bonds == 3 ? RING_JUNCTION : RING_CH;
    }
    return bonds == 3 ? CH : bonds == 2 ? CH2 : CH3;
  }
}
