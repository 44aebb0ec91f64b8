package bio.egg.structure.compare;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Atoms' names as numbers, which are equal for the atoms that may stand for each other. */
final class AtomNames {
  /** The atoms of a nucleotide that DockQ superposes. */
  private static final List<String> SUGAR_PHOSPHATE =
      List.of("C3'", "P", "OP1", "OP2", "O2'", "O3'", "O4'", "O5'", "C1'", "C2'", "C4'", "C5'");

  // The numbers up to CB are a protein's slots.
  static final int C3_PRIME = Structure.CB + 1;
  static final int OXT = C3_PRIME + SUGAR_PHOSPHATE.size();
  private static final int FIRST_SIDE_CHAIN = OXT + 1;
  private static final int FIRST_OTHER = FIRST_SIDE_CHAIN + AminoAcid.ATOM_TYPES;

  private static final int[][] ALIKE =
      Stream.of(AminoAcid.values())
          .sorted(Comparator.comparingInt(AminoAcid::index))
          .map(AtomNames::alikeIn)
          .toArray(int[][]::new);
  private static final int[] ALIKE_IN_NUCLEOTIDES = {ofNucleotide("OP1"), ofNucleotide("OP2")};

  private AtomNames() {}

  /** An atom of a standard amino acid. Past CB, it matches only in the same amino acid. */
  static int of(AminoAcid acid, int slot) {
    if (slot == acid.atomCount()) {
      return OXT;
    }
    return slot <= Structure.CB ? slot : FIRST_SIDE_CHAIN + acid.atomType(slot);
  }

  /** An atom that a modified amino acid has beyond its parent's. */
  static int ofExtra(String name) {
    return FIRST_OTHER + (current(name).hashCode() & 0xfffffff);
  }

  static int ofNucleotide(String name) {
    int place = SUGAR_PHOSPHATE.indexOf(current(name));
    return place >= 0 ? C3_PRIME + place : ofExtra(name);
  }

  static boolean isBackbone(int name) {
    return name < OXT && name != Structure.CB;
  }

  /** Pairs of atoms that are chemically alike, whose names a residue swaps all at once. */
  static int[] alike(Residue residue) {
    return residue.nucleic
        ? ALIKE_IN_NUCLEOTIDES
        : ALIKE[AminoAcid.ofLetter(residue.letter).index()];
  }

  private static int[] alikeIn(AminoAcid acid) {
    List<String> names =
        switch (acid) {
          case ARG -> List.of("NH1", "NH2");
          case ASP -> List.of("OD1", "OD2");
          case GLU -> List.of("OE1", "OE2");
          case LEU -> List.of("CD1", "CD2");
          case VAL -> List.of("CG1", "CG2");
          case PHE, TYR -> List.of("CD1", "CD2", "CE1", "CE2");
          default -> List.of();
        };
    return names.stream().mapToInt(name -> of(acid, acid.slot(name))).toArray();
  }

  /** Today's spelling of the names that the PDB changed in 2007. */
  private static String current(String name) {
    return switch (name) {
      case "O1P" -> "OP1";
      case "O2P" -> "OP2";
      case "O3P" -> "OP3";
      case "C5M" -> "C7";
      default -> name.replace('*', '\'');
    };
  }
}
