package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Builds a residue's atoms from its N, CA and C, with standard bond lengths and angles (rounded
 * from Engh and Huber 1991). A residue is an array of points, by slot.
 */
final class IdealGeometry {
  /**
   * For each atom: the three atoms that it is built from, its name, the bond length, the angle and
   * the torsion. A star marks a torsion that can turn.
   */
  private static final String SIDE_CHAINS =
      """
      ARG N CA CB CG 1.52 114 -65*, CA CB CG CD 1.52 111.5 180*, CB CG CD NE 1.46 112 180*, \
      CG CD NE CZ 1.33 124.5 180*, CD NE CZ NH1 1.33 120.5 0, CD NE CZ NH2 1.33 119.5 180
      ASN N CA CB CG 1.52 112.6 -65*, CA CB CG OD1 1.23 120.8 -40*, OD1 CB CG ND2 1.33 116.5 180
      ASP N CA CB CG 1.52 113 -65*, CA CB CG OD1 1.25 119 -15*, OD1 CB CG OD2 1.25 118.4 180
      CYS N CA CB SG 1.81 114 -65*
      GLN N CA CB CG 1.52 114 -65*, CA CB CG CD 1.52 112.6 180*, CB CG CD OE1 1.23 120.8 -40*, \
      OE1 CG CD NE2 1.33 116.5 180
      GLU N CA CB CG 1.52 114 -65*, CA CB CG CD 1.52 113 180*, CB CG CD OE1 1.25 119 -15*, \
      OE1 CG CD OE2 1.25 118.4 180
      HIS N CA CB CG 1.50 113.7 -65*, CA CB CG ND1 1.38 122.7 -75*, ND1 CB CG CD2 1.36 131 180, \
      CB CG ND1 CE1 1.32 109 180, CB CG CD2 NE2 1.37 107 180
      ILE N CA CB CG1 1.53 110.4 -62*, CG1 CA CB CG2 1.53 110.5 -123, CA CB CG1 CD1 1.52 114 170*
      LEU N CA CB CG 1.53 116 -63*, CA CB CG CD1 1.52 110.6 175*, CD1 CB CG CD2 1.52 110.6 123
      LYS N CA CB CG 1.52 114 -65*, CA CB CG CD 1.52 111.5 180*, CB CG CD CE 1.52 111.5 180*, \
      CG CD CE NZ 1.49 112 180*
      MET N CA CB CG 1.52 114 -65*, CA CB CG SD 1.81 112.7 180*, CB CG SD CE 1.79 100.8 70*
      PHE N CA CB CG 1.50 113.8 -65*, CA CB CG CD1 1.39 120.7 100*, CD1 CB CG CD2 1.39 120.7 180, \
      CB CG CD1 CE1 1.39 120.7 180, CB CG CD2 CE2 1.39 120.7 180, CG CD1 CE1 CZ 1.39 120 0
      PRO N CA CB CG 1.50 104.2 15*, CA CB CG CD 1.51 105 -22*
      SER N CA CB OG 1.42 111 64*
      THR N CA CB OG1 1.43 109.3 60*, OG1 CA CB CG2 1.53 111 -120
      TRP N CA CB CG 1.50 114 -65*, CA CB CG CD1 1.37 127 95*, CD1 CB CG CD2 1.43 126.7 180, \
      CB CG CD1 NE1 1.38 110.2 180, CB CG CD2 CE2 1.41 107.2 180, CB CG CD2 CE3 1.40 133.9 0, \
      CG CD2 CE2 CZ2 1.40 122.4 180, CG CD2 CE3 CZ3 1.39 118.8 180, CD2 CE2 CZ2 CH2 1.37 117.5 0
      TYR N CA CB CG 1.51 113.8 -65*, CA CB CG CD1 1.39 121 100*, CD1 CB CG CD2 1.39 121 180, \
      CB CG CD1 CE1 1.39 121.2 180, CB CG CD2 CE2 1.39 121.2 180, CG CD1 CE1 CZ 1.38 119.6 0, \
      CD1 CE1 CZ OH 1.38 120 180
      VAL N CA CB CG1 1.53 110.6 175*, CG1 CA CB CG2 1.53 110.4 123
      """;

  /** One atom's place from three others, by slot. Angles are in degrees. */
  private record Step(
      int a, int b, int c, int atom, double length, double angle, double torsion, boolean turns) {}

  private static final Map<AminoAcid, List<Step>> STEPS = new EnumMap<>(AminoAcid.class);

  static {
    for (String line : SIDE_CHAINS.lines().toList()) {
      AminoAcid acid = AminoAcid.valueOf(line.substring(0, 3));
      STEPS.put(
          acid,
          Stream.of(line.substring(4).split(", ", -1)).map(text -> step(acid, text)).toList());
    }
  }

  private IdealGeometry() {}

  /** The side chain's atoms from CB on, where they are null. Its torsions are the commonest. */
  static void addSideChain(AminoAcid acid, Vec[] atoms) {
    if (acid != AminoAcid.GLY && atoms[Structure.CB] == null) {
      atoms[Structure.CB] = beta(acid, atoms);
    }
    for (Step s : STEPS.getOrDefault(acid, List.of())) {
      if (atoms[s.atom] == null) {
        atoms[s.atom] = place(atoms[s.a], atoms[s.b], atoms[s.c], s.length, s.angle, s.torsion);
      }
    }
  }

  /** Builds a whole side chain again, with the torsions that it has. */
  static void idealiseSideChain(AminoAcid acid, Vec[] atoms) {
    Vec[] old = atoms.clone();
    if (acid != AminoAcid.GLY) {
      atoms[Structure.CB] = beta(acid, atoms);
    }
    for (Step s : STEPS.getOrDefault(acid, List.of())) {
      double torsion =
          s.turns
              ? Math.toDegrees(Geometry.dihedral(old[s.a], old[s.b], old[s.c], old[s.atom]))
              : s.torsion;
      atoms[s.atom] = place(atoms[s.a], atoms[s.b], atoms[s.c], s.length, s.angle, torsion);
    }
  }

  /** The carbonyl oxygen, opposite the next residue's nitrogen. */
  static Vec oxygen(Vec[] atoms, Vec nextNitrogen) {
    return place(nextNitrogen, atoms[Structure.CA], atoms[Structure.C], 1.23, 120.5, 180);
  }

  /** Where the next residue's nitrogen lies, for a psi in degrees. */
  static Vec nextNitrogen(Vec[] atoms, double psi) {
    return place(atoms[Structure.N], atoms[Structure.CA], atoms[Structure.C], 1.33, 116.5, psi);
  }

  /** N, CA and C of the residue after one with this psi, joined by a trans peptide bond. */
  static Vec[] after(Vec[] atoms, double psi, double nextPhi) {
    Vec n = nextNitrogen(atoms, psi);
    Vec ca = place(atoms[Structure.CA], atoms[Structure.C], n, 1.46, 121.7, 180);
    return new Vec[] {n, ca, place(atoms[Structure.C], n, ca, 1.525, 111, nextPhi)};
  }

  /** N, CA and C of the residue before one with this phi. */
  static Vec[] before(Vec[] atoms, double phi, double previousPsi) {
    Vec c = place(atoms[Structure.C], atoms[Structure.CA], atoms[Structure.N], 1.33, 121.7, phi);
    Vec ca = place(atoms[Structure.CA], atoms[Structure.N], c, 1.525, 116.5, 180);
    return new Vec[] {place(atoms[Structure.N], c, ca, 1.46, 111, previousPsi), ca, c};
  }

  private static Vec beta(AminoAcid acid, Vec[] atoms) {
    return place(
        atoms[Structure.N],
        atoms[Structure.C],
        atoms[Structure.CA],
        1.53,
        110.3,
        acid == AminoAcid.PRO ? 115 : 122.7);
  }

  /** The point bonded to c, with this angle at c and this torsion from a. */
  private static Vec place(Vec a, Vec b, Vec c, double length, double angle, double torsion) {
    Vec along = c.minus(b).unit();
    Vec normal = b.minus(a).cross(along).unit();
    double sideways = length * Math.sin(Math.toRadians(angle));
    Vec point = c.plus(along.times(-length * Math.cos(Math.toRadians(angle))));
    point = point.plus(normal.cross(along).times(sideways * Math.cos(Math.toRadians(torsion))));
    return point.plus(normal.times(sideways * Math.sin(Math.toRadians(torsion))));
  }

  private static Step step(AminoAcid acid, String text) {
    String[] words = text.replace("*", "").split(" ", -1);
    return new Step(
        acid.slot(words[0]),
        acid.slot(words[1]),
        acid.slot(words[2]),
        acid.slot(words[3]),
        Double.parseDouble(words[4]),
        Double.parseDouble(words[5]),
        Double.parseDouble(words[6]),
        text.endsWith("*"));
  }
}
