package bio.egg.structure.internal.surface;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * United-atom radii in angstroms, one for each atom type. OXT has the radius of its residue's O.
 */
public final class Radii {
  private static final Set<String> TRIGONAL_WITHOUT_HYDROGEN =
      Set.of(
          "ARG CZ", "ASN CG", "ASP CG", "GLN CD", "GLU CD", "HIS CG", "PHE CG", "TRP CG", "TRP CD2",
          "TRP CE2", "TYR CG", "TYR CZ");
  private static final Set<String> METHYL =
      Set.of(
          "ALA CB", "ILE CG2", "ILE CD1", "LEU CD1", "LEU CD2", "MET CE", "THR CG2", "VAL CG1",
          "VAL CG2");
  private static final Set<String> BRANCHED = Set.of("ILE CB", "THR CB", "VAL CB", "LEU CG");
  private static final Set<String> HYDROXYL = Set.of("SER OG", "THR OG1", "TYR OH");
  private static final Set<String> AMINO = Set.of("ARG NH1", "ARG NH2", "ASN ND2", "GLN NE2");
  private static final Set<AminoAcid> AROMATIC =
      Set.of(AminoAcid.HIS, AminoAcid.PHE, AminoAcid.TRP, AminoAcid.TYR);

  /**
   * The ProtOr set (Tsai, Taylor, Chothia and Gerstein 1999), as FreeSASA applies it by default.
   */
  public static final Radii PROTOR = of(Radii::protOr);

  /** The radii that PISA uses (Krissinel and Henrick 2007), with its quirks. */
  public static final Radii PISA = of(Radii::pisa);

  /** The radii of shape complementarity (Lawrence and Colman 1993). */
  public static final Radii LAWRENCE_COLMAN = of(Radii::lawrenceColman);

  private final float[] byType = new float[AminoAcid.ATOM_TYPES];

  private Radii() {}

  /** Radii of one's own, from a function of the amino acid and the atom's name. */
  public static Radii of(ToDoubleBiFunction<AminoAcid, String> radius) {
    Radii radii = new Radii();
    for (int type = 0; type < AminoAcid.ATOM_TYPES; type++) {
      double value =
          radius.applyAsDouble(AminoAcid.ofAtomType(type), AminoAcid.atomNameOfType(type));
      if (!(value > 0 && value <= 10)) {
        throw new IllegalArgumentException("a radius must be above 0 and at most 10, not " + value);
      }
      radii.byType[type] = (float) value;
    }
    return radii;
  }

  /** The radius of an atom type. */
  public float ofType(int atomType) {
    return byType[atomType];
  }

  /** Each atom's radius plus the probe's: the distance at which the probe's centre touches it. */
  float[] withProbe(Structure structure, float probe) {
    float[] radii = new float[structure.atomCount()];
    for (int atom = 0; atom < radii.length; atom++) {
      radii[atom] = byType[structure.atomType(atom)] + probe;
    }
    return radii;
  }

  float largest() {
    float largest = 0;
    for (float radius : byType) {
      largest = Math.max(largest, radius);
    }
    return largest;
  }

  private enum Group {
    TRIGONAL_C,
    AROMATIC_CH,
    METHINE,
    METHYLENE,
    METHYL,
    AMIDE_N,
    AMINO_N,
    AMMONIUM_N,
    CARBONYL_O,
    HYDROXYL_O,
    SULPHUR
  }

  private static Group group(AminoAcid acid, String name) {
    String key = acid.code() + " " + name;
    return switch (name.charAt(0)) {
      case 'S' -> Group.SULPHUR;
      case 'O' -> HYDROXYL.contains(key) ? Group.HYDROXYL_O : Group.CARBONYL_O;
      case 'N' ->
          name.equals("NZ")
              ? Group.AMMONIUM_N
              : AMINO.contains(key) ? Group.AMINO_N : Group.AMIDE_N;
      default -> {
        if (name.equals("C") || TRIGONAL_WITHOUT_HYDROGEN.contains(key)) {
          yield Group.TRIGONAL_C;
        }
        if (BRANCHED.contains(key) || (name.equals("CA") && acid != AminoAcid.GLY)) {
          yield Group.METHINE;
        }
        if (AROMATIC.contains(acid) && !name.equals("CB")) {
          yield Group.AROMATIC_CH;
        }
        yield METHYL.contains(key) ? Group.METHYL : Group.METHYLENE;
      }
    };
  }

  private static double protOr(AminoAcid acid, String name) {
    return switch (group(acid, name)) {
      case TRIGONAL_C -> 1.61;
      case AROMATIC_CH -> 1.76;
      case METHINE, METHYLENE, METHYL -> 1.88;
      case AMIDE_N, AMINO_N, AMMONIUM_N -> 1.64;
      case CARBONYL_O -> name.endsWith("2") ? 1.46 : 1.42;
      case HYDROXYL_O -> 1.46;
      case SULPHUR -> 1.77;
    };
  }

  private static double pisa(AminoAcid acid, String name) {
    return switch (group(acid, name)) {
      case TRIGONAL_C -> 1.76;
      case AROMATIC_CH -> acid == AminoAcid.TYR && name.equals("CE1") ? 1.65 : 1.76;
      case METHYLENE ->
          (acid == AminoAcid.GLN || acid == AminoAcid.GLU) && name.equals("CG") ? 1.76 : 1.87;
      case METHINE, METHYL -> 1.87;
      case AMIDE_N, AMINO_N -> 1.65;
      case AMMONIUM_N -> 1.50;
      case CARBONYL_O, HYDROXYL_O -> 1.40;
      case SULPHUR -> 1.85;
    };
  }

  private static double lawrenceColman(AminoAcid acid, String name) {
    return switch (group(acid, name)) {
      case METHYL -> 1.95;
      case METHYLENE, AROMATIC_CH, SULPHUR -> 1.90;
      case METHINE -> 1.85;
      case TRIGONAL_C -> 1.80;
      case AMMONIUM_N -> 1.75;
      case AMINO_N, HYDROXYL_O -> 1.70;
      case AMIDE_N -> 1.65;
      case CARBONYL_O -> 1.60;
    };
  }
}
