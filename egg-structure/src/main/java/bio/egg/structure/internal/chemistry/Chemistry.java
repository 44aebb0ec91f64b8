package bio.egg.structure.internal.chemistry;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.stream.IntStream;

/** What each {@linkplain AminoAcid#atomType atom type} can do, as bits. */
public final class Chemistry {
  /** N, CA, C, O and OXT. */
  public static final int BACKBONE = 1;

  /** A side chain's carbon or sulphur, but not the carbon of an amide, acid or guanidine. */
  public static final int APOLAR = 2;

  /** A carbon of an aromatic ring. */
  public static final int AROMATIC = 4;

  /** Donates a hydrogen bond. Proline's N has no hydrogen to do so with. */
  public static final int DONOR = 8;

  /** Accepts a hydrogen bond. */
  public static final int ACCEPTOR = 16;

  /** A side-chain nitrogen of lysine or arginine. */
  public static final int POSITIVE = 32;

  /** A side-chain oxygen of aspartate or glutamate. */
  public static final int NEGATIVE = 64;

  /** Cysteine's sulphur. */
  public static final int THIOL = 128;

  /** Both bits are set for hydroxyl groups and for histidine's ring nitrogens. */
  public static final int POLAR = DONOR | ACCEPTOR;

  private static final int[] BY_TYPE =
      IntStream.range(0, AminoAcid.ATOM_TYPES).map(Chemistry::classify).toArray();

  private Chemistry() {}

  /** The bits of an atom type. */
  public static int ofType(int type) {
    return BY_TYPE[type];
  }

  /** The bits of each atom. */
  public static int[] of(Structure structure) {
    return IntStream.range(0, structure.atomCount())
        .map(atom -> BY_TYPE[structure.atomType(atom)])
        .toArray();
  }

  /** Whether one of two atom types can donate a hydrogen bond that the other accepts. */
  public static boolean mayBond(int first, int second) {
    return donates(first, second) || donates(second, first);
  }

  private static boolean donates(int from, int to) {
    return (BY_TYPE[from] & DONOR) != 0 && (BY_TYPE[to] & ACCEPTOR) != 0;
  }

  private static int classify(int type) {
    AminoAcid acid = AminoAcid.ofAtomType(type);
    String atom = AminoAcid.atomNameOfType(type);
    return switch (atom) {
      case "N" -> acid == AminoAcid.PRO ? BACKBONE : BACKBONE | DONOR;
      case "O" -> BACKBONE | ACCEPTOR;
      case "CA", "C" -> BACKBONE;
      default -> sideChain(acid, atom);
    };
  }

  private static int sideChain(AminoAcid acid, String atom) {
    return switch (acid + " " + atom) {
      case "HIS ND1", "HIS NE2", "SER OG", "THR OG1", "TYR OH" -> POLAR;
      case "LYS NZ", "ARG NE", "ARG NH1", "ARG NH2" -> DONOR | POSITIVE;
      case "ASN ND2", "GLN NE2", "TRP NE1" -> DONOR;
      case "ASP OD1", "ASP OD2", "GLU OE1", "GLU OE2" -> ACCEPTOR | NEGATIVE;
      case "ASN OD1", "GLN OE1" -> ACCEPTOR;
      case "ASP CG", "ASN CG", "GLU CD", "GLN CD", "ARG CZ" -> 0;
      case "CYS SG" -> APOLAR | THIOL;
      default ->
          "FHWY".indexOf(acid.letter()) >= 0 && !atom.equals("CB") ? APOLAR | AROMATIC : APOLAR;
    };
  }
}
