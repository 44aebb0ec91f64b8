package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Element;
import bio.egg.structure.Structure;
import java.util.Set;
import java.util.stream.IntStream;

/** What each atom type can do, as bits. */
final class Chemistry {
  static final int BACKBONE = 1;
  static final int APOLAR = 2;
  static final int AROMATIC = 4;
  static final int DONOR = 8;
  static final int ACCEPTOR = 16;
  static final int POSITIVE = 32;
  static final int NEGATIVE = 64;
  static final int THIOL = 128;
  static final int POLAR = DONOR | ACCEPTOR;

  private static final int[] BY_TYPE =
      IntStream.range(0, AminoAcid.ATOM_TYPES).map(Chemistry::classify).toArray();

  private Chemistry() {}

  /** Returns the bits of an atom type. */
  static int ofType(int type) {
    return BY_TYPE[type];
  }

  /** Returns the bits of each atom. */
  static int[] of(Structure structure) {
    return IntStream.range(0, structure.atomCount())
        .map(atom -> BY_TYPE[structure.atomType(atom)])
        .toArray();
  }

  private static int classify(int type) {
    String acid = AminoAcid.ofAtomType(type).code();
    String atom = AminoAcid.atomNameOfType(type);
    return switch (atom) {
      case "N" -> acid.equals("PRO") ? BACKBONE : BACKBONE | DONOR;
      case "O" -> BACKBONE | ACCEPTOR;
      case "CA", "C" -> BACKBONE;
      default -> sideChain(acid, atom, AminoAcid.elementOfType(type));
    };
  }

  private static int sideChain(String acid, String atom, Element element) {
    if (element == Element.N) {
      return acid.equals("HIS")
          ? POLAR
          : acid.equals("LYS") || acid.equals("ARG") ? DONOR | POSITIVE : DONOR;
    }
    if (element == Element.O) {
      return acid.equals("ASP") || acid.equals("GLU")
          ? ACCEPTOR | NEGATIVE
          : acid.equals("ASN") || acid.equals("GLN") ? ACCEPTOR : POLAR;
    }
    if (Set.of("ASP CG", "ASN CG", "GLU CD", "GLN CD", "ARG CZ").contains(acid + " " + atom)) {
      return 0;
    }
    boolean ring = Set.of("PHE", "TYR", "TRP", "HIS").contains(acid) && !atom.equals("CB");
    return APOLAR | (ring ? AROMATIC : 0) | (atom.equals("SG") ? THIOL : 0);
  }
}
