package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.internal.chemistry.Chemistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Coarser kinds than the 167 atom types, for tables with many cells to a type. Backbone atoms of
 * all residues are one kind each, and so are atoms whose names programs exchange, such as OD1 and
 * OD2 of aspartate.
 */
final class AtomKinds {
  private static final Map<String, Integer> NUMBERS = new HashMap<>();
  private static final int[] KIND =
      IntStream.range(0, AminoAcid.ATOM_TYPES)
          .map(type -> NUMBERS.computeIfAbsent(name(type), name -> NUMBERS.size()))
          .toArray();
  private static final int[] ROLE =
      IntStream.range(0, AminoAcid.ATOM_TYPES).map(AtomKinds::classify).toArray();

  /** The number of kinds. */
  static final int KINDS = NUMBERS.size();

  /** The number of roles, which are coarser still. */
  static final int ROLES = 10;

  private AtomKinds() {}

  static int kind(int atomType) {
    return KIND[atomType];
  }

  static int role(int atomType) {
    return ROLE[atomType];
  }

  private static String name(int type) {
    String acid = AminoAcid.ofAtomType(type).code();
    String atom = AminoAcid.atomNameOfType(type);
    String both = acid + " " + atom;
    if ((Chemistry.ofType(type) & Chemistry.BACKBONE) != 0) {
      return both.equals("GLY CA") || both.equals("PRO N") ? both : atom;
    }
    return Set.of("ASP", "GLU", "PHE", "TYR", "ARG", "LEU", "VAL").contains(acid)
        ? both.replace("1", "").replace("2", "")
        : both;
  }

  private static int classify(int type) {
    int bits = Chemistry.ofType(type);
    if ((bits & Chemistry.POSITIVE) != 0) {
      return 0;
    } else if ((bits & Chemistry.NEGATIVE) != 0) {
      return 1;
    } else if ((bits & Chemistry.POLAR) == Chemistry.POLAR) {
      return 2;
    } else if ((bits & Chemistry.DONOR) != 0) {
      return 3;
    } else if ((bits & Chemistry.ACCEPTOR) != 0) {
      return 4;
    } else if ((bits & Chemistry.AROMATIC) != 0) {
      return 5;
    } else if ((bits & Chemistry.APOLAR) != 0) {
      return "AVILMCFWY".indexOf(AminoAcid.ofAtomType(type).letter()) >= 0 ? 6 : 7;
    }
    return AminoAcid.atomNameOfType(type).equals("CA") ? 8 : 9;
  }
}
