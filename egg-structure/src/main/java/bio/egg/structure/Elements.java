package bio.egg.structure;

import java.util.Set;

/** Finds the element of an atom that has no slot in an amino acid. */
final class Elements {
  private static final Set<String> SYMBOLS =
      Set.of(
          """
      H D HE LI BE B C N O F NE NA MG AL SI P S CL AR K CA SC TI V CR MN FE CO NI CU ZN GA GE AS SE \
      BR KR RB SR Y ZR NB MO TC RU RH PD AG CD IN SN SB TE I XE CS BA LA CE PR ND PM SM EU GD TB DY \
      HO ER TM YB LU HF TA W RE OS IR PT AU HG TL PB BI PO AT RN FR RA AC TH PA U NP PU AM CM BK CF"""
              .split(" ", -1));

  /** Starts of atom names that are seldom anything but the element: not CA, CD, NA, HG or PB. */
  private static final Set<String> TWO_LETTERS =
      Set.of("CL", "BR", "SE", "FE", "ZN", "MG", "MN", "CU");

  private Elements() {}

  /** The element that the file states, or failing that the one that the names suggest. */
  static String of(String stated, String atom, String residue) {
    return SYMBOLS.contains(stated) ? stated : guess(atom, residue);
  }

  /**
   * An ion is named as its residue is. Any other name starts with its element, after any digits.
   */
  static String guess(String atom, String residue) {
    if (atom.equals(residue) && SYMBOLS.contains(atom)) {
      return atom;
    }
    int start = 0;
    while (start < atom.length() && !Character.isLetter(atom.charAt(start))) {
      start++;
    }
    String two = atom.substring(start, Math.min(start + 2, atom.length()));
    return two.isEmpty() ? "X" : TWO_LETTERS.contains(two) ? two : two.substring(0, 1);
  }

  static boolean isHydrogen(String element) {
    return element.equals("H") || element.equals("D");
  }
}
