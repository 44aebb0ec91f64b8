package bio.egg.structure;

import java.io.IOException;
import java.util.Arrays;

/** Reads the PDB format by its fixed columns, which are counted from 0 here. */
final class PdbReader {
  private static final int COORDINATES_END = 54;

  private final Lines lines;
  private final ModelCollector collector;
  private final AtomRecord atom = new AtomRecord();

  /** Columns 17 to 26 and the segment id of the atom before, to skip parsing them again. */
  private final byte[] residueColumns = new byte[10];

  private long segmentColumns;
  private int shortestAtomLine;
  private boolean afterEnd;
  private boolean closesModels;
  private boolean insideModel;

  PdbReader(Lines lines, ModelCollector collector) {
    this.lines = lines;
    this.collector = collector;
  }

  /** Reads from the current line on. */
  void read() throws IOException {
    do {
      if (isAtom()) {
        readAtom();
      } else if (isRecord("TER")) {
        collector.endChain();
      } else if (isRecord("MODEL")) {
        collector.endModel();
        insideModel = true;
      } else if (isRecord("ENDMDL")) {
        collector.endModel();
        closesModels = true;
        insideModel = false;
      } else if (isRecord("END")) {
        collector.endChain();
        afterEnd = true;
        insideModel = false;
      } else {
        checkOtherLine();
      }
    } while (collector.wanted() && lines.advance());
    if (collector.wanted() && closesModels && insideModel) {
      throw lines.fault(Status.CUT_OFF, "the last model has no ENDMDL");
    }
  }

  /** Whether a line is an atom's, even behind spaces, a byte order mark or a colour code. */
  static boolean hasAtom(Lines lines) {
    boolean hidden = lines.end - lines.start >= COORDINATES_END && lines.bytes[lines.start] <= ' ';
    for (int at = lines.start; at <= lines.start + (hidden ? 12 : 0); at++) {
      if (lines.matches(at, "HETATM") || lines.matches(at, "ATOM ")) {
        return true;
      }
    }
    return false;
  }

  /** A serial number above 99,999 may run into the record's name. */
  private boolean isAtom() {
    return isRecord("ATOM") || lines.startsWith("HETATM");
  }

  private boolean isRecord(String name) {
    int after = lines.start + name.length();
    return lines.startsWith(name) && (after == lines.end || lines.bytes[after] < 'A');
  }

  /** Atoms that are not where the format puts them must not vanish in silence. */
  private void checkOtherLine() throws StructureException {
    if (hasAtom(lines)) {
      throw lines.fault(Status.MALFORMED, "spaces or unseen characters come before an atom record");
    }
    String text = lines.terminated() ? "" : Lines.text(lines.bytes, lines.start, lines.end);
    if (shortestAtomLine > 0 && !text.isEmpty() && "ATOM".startsWith(text)) {
      throw lines.fault(Status.CUT_OFF, "the file ends in the middle of an atom");
    }
  }

  private void readAtom() throws StructureException {
    byte[] bytes = lines.bytes;
    int at = lines.start;
    int length = lines.end - at;
    if (!lines.terminated() && length < Math.max(COORDINATES_END, shortestAtomLine - 2)) {
      throw lines.fault(Status.CUT_OFF, "the file ends in the middle of an atom");
    } else if (length < COORDINATES_END) {
      if (shortestAtomLine == 0 && length < 30) {
        return; // Prose that happens to start with the word "atom".
      }
      throw lines.fault(Status.MALFORMED, "an atom record ends before its coordinates do");
    }
    atom.x = coordinate(at + 30, "x");
    atom.y = coordinate(at + 38, "y");
    atom.z = coordinate(at + 46, "z");
    atom.hetero = bytes[at] == 'H' || bytes[at] == 'h';
    atom.atomName = Names.pack(bytes, at + 12, at + 16);
    atom.setBFactor(length > 60 ? Lines.number(bytes, at + 60, Math.min(lines.end, at + 66)) : 0);
    // AutoDock's atom types stand one column further right, and are no elements.
    boolean hasElement = length == 78 || (length > 78 && bytes[at + 78] < 'A');
    atom.element = hasElement ? Names.pack(bytes, at + 76, at + 78) : 0;
    atom.alternate = (char) (bytes[at + 16] & 0xff);
    if (shortestAtomLine == 0 || !Arrays.equals(residueColumns, 0, 10, bytes, at + 17, at + 27)) {
      System.arraycopy(bytes, at + 17, residueColumns, 0, 10);
      readResidue(bytes, at);
    }
    int segmentEnd = Math.min(lines.end, at + 76);
    long segment = Names.pack(bytes, at + 72, segmentEnd);
    if (segment != segmentColumns) {
      segmentColumns = segment;
      atom.segment = segment == 0 ? "" : Lines.text(bytes, at + 72, segmentEnd);
    }
    shortestAtomLine = shortestAtomLine == 0 ? length : Math.min(shortestAtomLine, length);
    // END parts the frames of a trajectory, but also chain files that were joined into one.
    if (afterEnd && collector.startsAgain(atom)) {
      collector.endModel();
    }
    afterEnd = false;
    collector.add(atom);
  }

  /** Column 20 is the end of a four-letter residue name, or the start of a two-letter chain id. */
  private void readResidue(byte[] bytes, int at) throws StructureException {
    long longName = Names.pack(bytes, at + 17, at + 21);
    boolean fourLetters =
        bytes[at + 20] == ' '
            || bytes[at + 21] == ' '
            || Names.residue(longName).kind() != Names.Kind.OTHER;
    atom.residueName = fourLetters ? longName : Names.pack(bytes, at + 17, at + 20);
    String chain = Lines.text(bytes, at + (fourLetters ? 21 : 20), at + 22);
    atom.chain = chain.equals(atom.chain) ? atom.chain : chain;
    // CHARMM lets a five-digit number run into the insertion code's column.
    boolean fiveDigits = bytes[at + 26] >= '0' && bytes[at + 26] <= '9';
    double number =
        fiveDigits
            ? Lines.number(bytes, at + 22, at + 27)
            : Hybrid36.decode(bytes, at + 22, at + 26);
    if (number != (int) number && Names.residue(atom.residueName).acid() != AminoAcid.UNKNOWN) {
      throw lines.fault(
          Status.MALFORMED,
          "the residue number '" + Lines.text(bytes, at + 22, at + 26) + "' is not a number");
    }
    atom.number = (int) number;
    atom.insertionCode = fiveDigits ? ' ' : (char) (bytes[at + 26] & 0xff);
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
