package bio.egg.structure;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the atom_site loops of an mmCIF file as it streams by. A general CIF parser would hold the
 * whole text in memory, and could not say on which line a bad value stands.
 */
final class MmcifReader extends AtomSites {
  private static final String PREFIX = "_ATOM_SITE.";

  private final Lines lines;

  /** For each field, its column in the loop, or -1. */
  private final int[] columnOf = new int[FIELDS.length];

  private int columns;
  private int column;
  private boolean inHeader;
  private boolean afterAtoms;

  /** The category of the latest tag, in upper case. */
  private String category = "";

  /** How many chains and polymer residues the tables before the atoms list. */
  private int listedLabels;

  private int listedResidues;
  private int separators;
  private boolean atAtom;

  /** The current row's values, as ranges of {@link #row}. An absent value is an empty range. */
  private int[] starts = new int[0];

  private int[] ends = new int[0];
  private byte[] row = new byte[256];
  private int rowLength;

  MmcifReader(Lines lines, ModelCollector collector) {
    super(collector);
    this.lines = lines;
  }

  /** Reads from the current line on. */
  void read() throws IOException {
    do {
      if (lines.hasNul()) {
        collector.spoil(lines.nulFault());
        column = 0;
        continue;
      }
      if (lines.startsWith(";")) {
        skipTextField();
      }
      readLine();
    } while (collector.wanted() && lines.advance());
    String missing = collector.wanted() ? missing() : null;
    if (missing != null) {
      collector.spoil(fault(Status.CUT_OFF, missing));
    }
  }

  /** What shows that the file was cut, or null. */
  private @Nullable String missing() {
    if (column > 0 || (inHeader && columns > 0)) {
      return "the file ends in the middle of the atom table";
    } else if (!atAtom) {
      return null;
    } else if (collector.stopsWithinResidue()) {
      return "the file ends in the middle of a residue";
    }
    // Unobserved residues are listed too, so this shows only with the lack of a closing #.
    boolean fewer = labelCount() < listedLabels || collector.residues().size() < listedResidues;
    return fewer && separators > 1
        ? "the atom table ends before the chains that the file lists"
        : null;
  }

  /** Text between two lines that start with a semicolon is one value. */
  private void skipTextField() throws IOException {
    do {
      if (!lines.advance()) {
        throw fault(Status.CUT_OFF, "the file ends inside a text field");
      }
    } while (!lines.startsWith(";"));
    lines.start++;
    value(0, 0);
  }

  private void readLine() throws StructureException {
    byte[] bytes = lines.bytes;
    int end = lines.end;
    int at = lines.skipSpace(lines.start);
    if (column > 0
        && columnOf[Field.GROUP.index()] == 0
        && (lines.matches(at, "ATOM ") || lines.matches(at, "HETATM ") || lines.matches(at, "#"))) {
      dropRow("the atom before has " + column + " of " + columns + " values");
    }
    if (at == end || bytes[at] == '#') {
      separators += at < end ? 1 : 0;
      atAtom &= at == end;
      return;
    }
    atAtom = false;
    if (columns == 0 || bytes[at] == '_') {
      readOtherTable(at);
    }
    if (columns == 0 && !inHeader && !isKeyword(at)) {
      if (afterAtoms && lines.matches(at, "ATOM ")) {
        collector.spoil(fault(Status.MALFORMED, "an atom stands outside the atom table"));
      }
      return;
    }

    // A row may span lines, so its text is kept apart from the buffer that the lines share.
    rowLength = column == 0 ? 0 : rowLength;
    if (rowLength + end - at > row.length) {
      row = Arrays.copyOf(row, 2 * (rowLength + end - at));
    }
    System.arraycopy(bytes, at, row, rowLength, end - at);
    int shift = rowLength - at;
    rowLength += end - at;
    while (at < end && bytes[at] != '#' && collector.wanted()) {
      int start = at;
      byte first = bytes[at];
      if (first == '\'' || first == '"') {
        at = closingQuote(at);
        value(start + 1 + shift, at++ + shift);
      } else {
        do {
          at++;
        } while (at < end && !Lines.isSpace(bytes[at]));
        if (first == '_') {
          tag(start, at);
        } else if (at - start >= 5 && bytes[start + 4] == '_' && isKeyword(start)) {
          keyword(start);
        } else {
          boolean absent = at - start == 1 && (first == '.' || first == '?');
          value(start + shift, (absent ? start : at) + shift);
        }
      }
      at = lines.skipSpace(at);
    }
    if (columns > 0 && column == columns) {
      column = 0;
      atAtom = true;
      addRow();
    } else if (column > columns) {
      // CIF would let the next row start within a line, but in practice a value was lost or gained.
      dropRow("an atom does not have the header's " + columns + " values");
    }
  }

  /**
   * Drops a row with too few or too many values. That fails its model unless it is no protein's.
   */
  private void dropRow(String cause) throws StructureException {
    column = 0;
    String text = Lines.text(row, 0, rowLength);
    if (columnOf[Field.MODEL.index()] == columns - 1) {
      noteModel(Lines.number(row, text.lastIndexOf(' ') + 1, text.length()));
    }
    boolean other =
        text.startsWith("HETATM")
            || Arrays.stream(text.split(" ", -1))
                .anyMatch(word -> Names.residue(Names.pack(word)).kind() == Names.Kind.WATER);
    if (!other || Names.mentionsAminoAcid(row, 0, rowLength)) {
      collector.spoil(fault(Status.MALFORMED, cause));
    }
  }

  /** Takes what is needed of the tables other than the atoms', which have a row to a line. */
  private void readOtherTable(int at) {
    boolean tag = lines.bytes[at] == '_';
    if (tag) {
      int dot = at;
      while (dot < lines.end && lines.bytes[dot] != '.') {
        dot++;
      }
      category = Lines.text(lines.bytes, at, dot).toUpperCase(Locale.ROOT);
    }
    int rows = tag || isKeyword(at) ? 0 : 1;
    switch (category) {
      case "_MA_QA_METRIC" -> readMetrics(Lines.text(lines.bytes, at, lines.end));
      case "_ENTITY_POLY_SEQ" -> noteSequences();
      case "_STRUCT_ASYM" -> listedLabels += rows;
      case "_PDBX_POLY_SEQ_SCHEME" -> listedResidues += rows;
      default -> {}
    }
  }

  private boolean isKeyword(int at) {
    return lines.matches(at, "LOOP_") || lines.matches(at, "DATA_");
  }

  /** A quote closes a value only if white space follows it. */
  private int closingQuote(int open) {
    byte[] bytes = lines.bytes;
    for (int at = open + 1; at < lines.end; at++) {
      if (bytes[at] == bytes[open] && (at + 1 == lines.end || Lines.isSpace(bytes[at + 1]))) {
        return at;
      }
    }
    if (columns > 0) {
      collector.spoil(
          fault(lines.terminated() ? Status.MALFORMED : Status.CUT_OFF, "a quote is not closed"));
    }
    return lines.end;
  }

  private void keyword(int start) throws StructureException {
    endLoop();
    afterAtoms = false;
    inHeader = lines.matches(start, "LOOP_");
    if (!inHeader) {
      startDataBlock();
      category = "";
      listedLabels = 0;
      listedResidues = 0;
    }
  }

  private void tag(int start, int end) throws StructureException {
    if (!inHeader || !lines.matches(start, PREFIX)) {
      endLoop();
      return;
    }
    if (columns == 0) {
      Arrays.fill(columnOf, -1);
    }
    String name = Lines.text(lines.bytes, start + PREFIX.length(), end);
    for (Field field : FIELDS) {
      if (field.column.equalsIgnoreCase(name)) {
        columnOf[field.index()] = columns;
      }
    }
    columns++;
  }

  private void endLoop() throws StructureException {
    if (column > 0) {
      dropRow("the last atom has " + column + " of " + columns + " values");
    }
    afterAtoms |= columns > 0;
    columns = 0;
    inHeader = false;
  }

  private void value(int start, int end) {
    if (inHeader) {
      inHeader = false;
      starts = new int[columns];
      ends = new int[columns];
    }
    if (column < columns) {
      starts[column] = start;
      ends[column] = end;
    }
    column += columns > 0 ? 1 : 0;
  }

  @Override
  boolean has(Field field) {
    int at = columnOf[field.index()];
    return at >= 0 && ends[at] > starts[at];
  }

  @Override
  String text(Field field, String previous) {
    int at = columnOf[field.index()];
    boolean same = previous.length() == ends[at] - starts[at];
    for (int i = 0; same && i < previous.length(); i++) {
      same = previous.charAt(i) == row[starts[at] + i];
    }
    return same ? previous : Lines.text(row, starts[at], ends[at]);
  }

  @Override
  long name(Field field) {
    int at = columnOf[field.index()];
    return Names.pack(row, starts[at], ends[at]);
  }

  @Override
  double number(Field field) {
    int at = columnOf[field.index()];
    return Lines.number(row, starts[at], ends[at]);
  }

  @Override
  StructureException fault(Status status, String cause) {
    return lines.fault(status, cause);
  }
}
