package bio.egg.structure;

import java.util.Arrays;
import java.util.List;

/**
 * The twenty standard amino acids, and {@link #UNKNOWN} for any other.
 *
 * <p>Each lists its heavy atoms in the PDB's order, which starts N, CA, C, O, CB. An atom's place
 * in that list is its <em>slot</em>. A terminal OXT takes the slot after the last.
 *
 * <p>Each pair of a standard amino acid and one of its atoms has an <em>atom type</em>, from 0 to
 * 166. OXT has the type of its residue's O. An unknown residue has alanine's atoms and types.
 */
public enum AminoAcid {
  ALA('A', "CB"),
  ARG('R', "CB CG CD NE CZ NH1 NH2"),
  ASN('N', "CB CG OD1 ND2"),
  ASP('D', "CB CG OD1 OD2"),
  CYS('C', "CB SG"),
  GLN('Q', "CB CG CD OE1 NE2"),
  GLU('E', "CB CG CD OE1 OE2"),
  GLY('G', ""),
  HIS('H', "CB CG ND1 CD2 CE1 NE2"),
  ILE('I', "CB CG1 CG2 CD1"),
  LEU('L', "CB CG CD1 CD2"),
  LYS('K', "CB CG CD CE NZ"),
  MET('M', "CB CG SD CE"),
  PHE('F', "CB CG CD1 CD2 CE1 CE2 CZ"),
  PRO('P', "CB CG CD"),
  SER('S', "CB OG"),
  THR('T', "CB OG1 CG2"),
  TRP('W', "CB CG CD1 CD2 NE1 CE2 CE3 CZ2 CZ3 CH2"),
  TYR('Y', "CB CG CD1 CD2 CE1 CE2 CZ OH"),
  VAL('V', "CB CG1 CG2"),
  UNKNOWN('X', "CB");

  /** The number of atom types. */
  public static final int ATOM_TYPES = 167;

  /** The most atoms that one residue can have: tryptophan's, and OXT. */
  public static final int MAX_ATOMS = 15;

  /** The second letter of an atom's name is its place along the side chain. */
  private static final String REMOTENESS = "ABGDEZH";

  private static final AminoAcid[] ALL = values();
  private static final int[] FIRST_TYPE = new int[ALL.length];
  private static final AminoAcid[] OF_TYPE = new AminoAcid[ATOM_TYPES];
  private static final Element[] ELEMENT_OF_TYPE = new Element[ATOM_TYPES];

  static {
    int type = 0;
    for (AminoAcid acid : Arrays.copyOf(ALL, UNKNOWN.index())) {
      FIRST_TYPE[acid.index()] = type;
      for (String name : acid.atomNames) {
        OF_TYPE[type] = acid;
        ELEMENT_OF_TYPE[type++] = Element.valueOf(name.substring(0, 1));
      }
    }
  }

  private final char letter;

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
  private final List<String> atomNames;

  AminoAcid(char letter, String sideChain) {
    this.letter = letter;
    this.atomNames = List.of(("N CA C O " + sideChain).trim().split(" ", -1));
  }

  /** The amino acid with this one-letter code, in either case, or {@link #UNKNOWN}. */
  public static AminoAcid ofLetter(char letter) {
    for (AminoAcid acid : ALL) {
      if (acid.letter == Character.toUpperCase(letter)) {
        return acid;
      }
    }
    return UNKNOWN;
  }

  /** The amino acid that an atom type belongs to. */
  public static AminoAcid ofAtomType(int type) {
    return OF_TYPE[type];
  }

  /** The atom name of an atom type. */
  public static String atomNameOfType(int type) {
    AminoAcid acid = OF_TYPE[type];
    return acid.atomNames.get(type - FIRST_TYPE[acid.index()]);
  }

  /** The element of an atom type. */
  public static Element elementOfType(int type) {
    return ELEMENT_OF_TYPE[type];
  }

  /** A dense number: 0 to 19 in the alphabetical order of the codes, and 20 for unknown. */
  @SuppressWarnings("EnumOrdinal") // The order is fixed: stored models rely on it.
  public int index() {
    return ordinal();
  }

  /** The one-letter code; X when unknown. */
  public char letter() {
    return letter;
  }

  /** The three-letter code; UNK when unknown. */
  public String code() {
    return this == UNKNOWN ? "UNK" : name();
  }

  /** The heavy atoms' names by slot, without OXT. */
  public List<String> atomNames() {
    return atomNames;
  }

  /** The number of heavy atoms without OXT, which is also OXT's slot. */
  public int atomCount() {
    return atomNames.size();
  }

  /** The name of the atom in a slot. */
  public String atomName(int slot) {
    return slot == atomCount() ? "OXT" : atomNames.get(slot);
  }

  /** The slot of the atom with this name, or -1 if this amino acid has no such atom. */
  public int slot(String atomName) {
    return atomName.equals("OXT") ? atomCount() : atomNames.indexOf(atomName);
  }

  /**
   * The slot of the bonded atom that is one step nearer N; -1 for N itself. Where a ring closes, it
   * is that of the same branch, or else the last.
   */
  public int parent(int slot) {
    if (slot == atomCount()) {
      return Structure.C;
    }
    if (slot < Structure.CB) {
      return slot - 1;
    }
    String name = atomName(slot);
    char nearer = REMOTENESS.charAt(REMOTENESS.indexOf(name.charAt(1)) - 1);
    int parent = Structure.CA;
    for (int other = Structure.CB; other < slot; other++) {
      String candidate = atomName(other);
      if (candidate.charAt(1) == nearer) {
        parent = other;
        if (candidate.substring(2).equals(name.substring(2))) {
          break;
        }
      }
    }
    return parent;
  }

  /** The type of the atom in a slot. */
  public int atomType(int slot) {
    return FIRST_TYPE[index()] + (slot == atomCount() ? Structure.O : slot);
  }
}
