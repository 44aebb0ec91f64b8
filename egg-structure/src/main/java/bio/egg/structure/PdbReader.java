package bio.egg.structure;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the PDB format by its fixed columns, which are counted from 0 here. */
final class PdbReader {
  private static final int COORDINATES_END = 54;
  private static final int RESIDUE_NAME_END = 20;

  private static final Pattern DECIMAL = Pattern.compile("\\.\\d+ *$|\\d\\.$");
  private static final Pattern HEXADECIMAL = Pattern.compile("\\p{XDigit}{4}");

  private final Lines lines;
  private final ModelCollector collector;
  private final AtomRecord atom = new AtomRecord();
  private final PdbCompleteness completeness;

  /** Columns 17 to 26 of the atom before, to skip parsing them again. */
  private final byte[] residueColumns = new byte[10];

  private long firstAtomName;
  private int shortestAtomLine;
  private boolean afterEnd;

  /** The number of the MODEL record that no atom, END or ENDMDL has followed yet. */
  private @Nullable String emptyModel;

  PdbReader(Lines lines, ModelCollector collector) {
    this.lines = lines;
    this.collector = collector;
    completeness = new PdbCompleteness(lines, collector);
  }

  boolean hasAtoms() {
    return shortestAtomLine > 0 || collector.hasModel();
  }

  /** Reads the current line. */
  void readLine() throws StructureException {
    if (lines.hasNul()
        && !lines.terminated()
        && (hasAtoms() || lines.bytes[lines.start] == 0)
        && !afterEnd
        && !lines.isRecord("END")) {
      collector.cutOff(lines.nulFault());
      return;
    }
    // A serial number above 99,999 may run into the record's name.
    if (lines.isRecord("ATOM") || lines.startsWith("HETATM")) {
      readAtom();
    } else if (lines.isRecord("TER")) {
      collector.endChain();
    } else if (lines.isRecord("MODEL")) {
      // CASP's header has a MODEL record, which the predictor's own may repeat.
      String number = Lines.text(lines.bytes, lines.start + "MODEL".length(), lines.end);
      endModel(emptyModel != null && shortestAtomLine > 0 && !emptyModel.equals(number));
      emptyModel = number;
    } else if (lines.isRecord("ENDMDL")) {
      endModel(emptyModel != null);
    } else if (lines.isRecord("END")) {
      collector.endChain();
      afterEnd = true;
    } else {
      checkOtherLine();
    }
    completeness.readLine();
  }

  /** Refuses the last model if the file's own records show that it was cut. */
  void checkEnd() throws StructureException {
    String cause = hasAtoms() && !afterEnd ? completeness.missing() : null;
    if (cause != null) {
      collector.spoil(lines.fault(Status.CUT_OFF, cause));
    }
  }

  private void endModel(boolean empty) throws StructureException {
    if (empty) {
      collector.spoil(lines.fault(Status.EMPTY, "the model has no atoms"));
    }
    collector.endModel();
    emptyModel = null;
  }

  /** Whether a line is an atom's, even behind spaces, a byte order mark or a colour code. */
  private boolean hidesAtom() {
    boolean hidden = lines.end - lines.start >= COORDINATES_END && lines.bytes[lines.start] <= ' ';
    for (int at = lines.start; hidden && at <= lines.start + 12; at++) {
      if (lines.matches(at, "HETATM") || lines.matches(at, "ATOM ")) {
        return Names.mentionsAminoAcid(lines.bytes, at, lines.end);
      }
    }
    return false;
  }

  /** Atoms that are not where the format puts them must not vanish in silence. */
  private void checkOtherLine() throws StructureException {
    if (hidesAtom()) {
      collector.spoil(
          lines.fault(Status.MALFORMED, "spaces or unseen characters come before an atom record"));
    } else if (lines.hasNul() && hasAtoms() && !afterEnd) {
      collector.spoil(lines.nulFault());
    }
    String text = lines.terminated() ? "" : Lines.text(lines.bytes, lines.start, lines.end);
    if (hasAtoms() && !text.isEmpty() && "ATOM".startsWith(text)) {
      collector.cutOff(lines.fault(Status.CUT_OFF, "the file ends in the middle of an atom"));
    }
  }

  private void readAtom() throws StructureException {
    int length = lines.end - lines.start;
    if (!hasAtoms() && length < 30 && lines.terminated()) {
      return; // Prose that happens to start with the word "atom".
    }
    emptyModel = null;
    if (!lines.terminated() && length < Math.max(COORDINATES_END, shortestAtomLine - 2)) {
      collector.spoil(lines.fault(Status.CUT_OFF, "the file ends in the middle of an atom"));
      return;
    }
    try {
      parseAtom(lines.bytes, lines.start, length);
    } catch (StructureException broken) {
      if (lines.hasNul() || isNeeded(lines.bytes, lines.start, length)) {
        collector.spoil(broken);
      }
      return;
    }
    // END parts the frames of a trajectory, but also chain files that were joined into one.
    if (afterEnd && collector.startsAgain(atom)) {
      collector.endModel();
    }
    afterEnd = false;
    collector.add(atom);
  }

  /** Whether a broken line may be that of a protein's heavy atom. Its columns may have shifted. */
  private boolean isNeeded(byte[] bytes, int at, int length) {
    boolean hetero = lines.startsWith("HETATM");
    if (length < RESIDUE_NAME_END) {
      return !hetero;
    }
    AtomRecord broken = new AtomRecord();
    broken.hetero = hetero;
    broken.atomName = Names.pack(bytes, at + 12, at + 16);
    broken.residueName = Names.pack(bytes, at + 17, at + RESIDUE_NAME_END);
    return broken.isNeeded()
        || (!Names.residue(broken.residueName).isAminoAcid()
            && Names.mentionsAminoAcid(bytes, at + 6, lines.end));
  }

  private void parseAtom(byte[] bytes, int at, int length) throws StructureException {
    if (lines.hasNul()) {
      throw lines.nulFault();
    } else if (length < COORDINATES_END) {
      throw lines.fault(Status.MALFORMED, "an atom record ends before its coordinates do");
    }
    atom.x = coordinate(at + 30, "x");
    atom.y = coordinate(at + 38, "y");
    atom.z = coordinate(at + 46, "z");
    atom.hetero = bytes[at] == 'H' || bytes[at] == 'h';
    atom.atomName = Names.pack(bytes, at + 12, at + 16);
    atom.alternate = (char) (bytes[at + 16] & 0xff);
    atom.occupancy = atom.atomName == Names.CA ? optionalNumber(at + 54, at + 60) : Double.NaN;
    atom.setBFactor(optionalNumber(at + 60, at + 66));
    // AutoDock's atom types stand one column further right, and are no elements.
    boolean hasElement = length == 78 || (length > 78 && bytes[at + 78] < 'A');
    atom.element = hasElement ? Names.pack(bytes, at + 76, at + 78) : 0;
    if (shortestAtomLine == 0 || !Arrays.equals(residueColumns, 0, 10, bytes, at + 17, at + 27)) {
      readResidue(bytes, at);
      System.arraycopy(bytes, at + 17, residueColumns, 0, 10);
      firstAtomName = atom.atomName;
    }
    if (atom.atomName == firstAtomName) {
      readSegment(bytes, at);
    }
    shortestAtomLine = shortestAtomLine == 0 ? length : Math.min(shortestAtomLine, length);
  }

  /** A residue's first atom gives its segment. A charge or an energy in those columns is none. */
  private void readSegment(byte[] bytes, int at) {
    String text =
        lines.end > at + 72 ? Lines.text(bytes, at + 72, Math.min(lines.end, at + 76)) : "";
    boolean decimal =
        !text.isEmpty()
            && DECIMAL
                .matcher(
                    new String(
                        bytes,
                        at + 66,
                        Math.min(lines.end, at + 76) - at - 66,
                        StandardCharsets.ISO_8859_1))
                .find();
    String segment = decimal ? "" : text;
    atom.segment = segment.equals(atom.segment) ? atom.segment : segment;
  }

  /** Column 20 is the end of a four-letter residue name, or the start of a two-letter chain id. */
  private void readResidue(byte[] bytes, int at) throws StructureException {
    long longName = Names.pack(bytes, at + 17, at + 21);
    boolean fourLetters =
        bytes[at + 20] == ' '
            || bytes[at + 21] == ' '
            || Names.residue(longName).kind() != Names.Kind.OTHER;
    long name = fourLetters ? longName : Names.pack(bytes, at + 17, at + 20);
    // CHARMM lets a five-digit number run into the insertion code's column.
    boolean fiveDigits = bytes[at + 26] >= '0' && bytes[at + 26] <= '9';
    double number =
        fiveDigits ? Lines.number(bytes, at + 22, at + 27) : residueNumber(bytes, at + 22);
    if (number != (int) number && Names.residue(name).isAminoAcid()) {
      throw lines.fault(
          Status.MALFORMED,
          "the residue number '" + Lines.text(bytes, at + 22, at + 26) + "' is not a number");
    }
    String chain = Lines.text(bytes, at + (fourLetters ? 21 : 20), at + 22);
    atom.chain = chain.equals(atom.chain) ? atom.chain : chain;
    atom.residueName = name;
    atom.number = (int) number;
    atom.insertionCode = fiveDigits ? ' ' : (char) (bytes[at + 26] & 0xff);
  }

  /**
   * Past 9999 programs write hybrid-36, stars, or as VMD does hexadecimal. That may look like a
   * smaller decimal number, but follows on from the number before.
   */
  private double residueNumber(byte[] bytes, int start) {
    double number = Hybrid36.decode(bytes, start, start + 4);
    if (atom.number < 9000 && !Double.isNaN(number)) {
      return number;
    }
    String text = Lines.text(bytes, start, start + 4);
    if (text.equals("****") && atom.number >= 9999) {
      return atom.number + 1;
    }
    int hex = HEXADECIMAL.matcher(text).matches() ? Integer.parseInt(text, 16) : 0;
    boolean follows = hex >= atom.number && hex - atom.number < 1000;
    return hex > 9999 && (follows || Double.isNaN(number)) ? hex : number;
  }

  private double optionalNumber(int start, int end) {
    return lines.end > start
        ? Lines.number(lines.bytes, start, Math.min(lines.end, end))
        : Double.NaN;
  }

  private float coordinate(int start, String axis) throws StructureException {
    double value = Lines.number(lines.bytes, start, start + 8);
    if (!(Math.abs(value) <= Structure.MAX_COORDINATE)) {
      int column = start - lines.start + 1;
      throw lines.fault(
          Status.BAD_COORDINATE,
          "%s in columns %d-%d is '%s', which is not a coordinate (are the columns shifted?)"
              .formatted(axis, column, column + 7, Lines.text(lines.bytes, start, start + 8)));
    }
    return (float) value;
  }
}
