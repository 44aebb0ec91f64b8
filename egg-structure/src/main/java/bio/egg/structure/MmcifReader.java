package bio.egg.structure;

import java.io.IOException;
import java.util.Arrays;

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
  private boolean inMetrics;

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
      if (lines.startsWith(";")) {
        skipTextField();
      }
      readLine();
    } while (collector.wanted() && lines.advance());
    if (collector.wanted() && (column > 0 || (inHeader && columns > 0))) {
      throw fault(Status.CUT_OFF, "the file ends in the middle of the atom table");
    }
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
    if (at == end || bytes[at] == '#') {
      return;
    }
    inMetrics = bytes[at] == '_' ? lines.matches(at, "_MA_QA_METRIC.") : inMetrics;
    if (inMetrics) {
      readMetrics(Lines.text(bytes, at, end));
    }
    if (columns == 0 && !inHeader && !isKeyword(at)) {
      if (afterAtoms && lines.matches(at, "ATOM ")) {
        throw fault(Status.MALFORMED, "an atom stands outside the atom table");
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
      addRow();
    }
  }

  private boolean isKeyword(int at) {
    return lines.matches(at, "LOOP_") || lines.matches(at, "DATA_");
  }

  /** A quote closes a value only if white space follows it. */
  private int closingQuote(int open) throws StructureException {
    byte[] bytes = lines.bytes;
    for (int at = open + 1; at < lines.end; at++) {
      if (bytes[at] == bytes[open] && (at + 1 == lines.end || Lines.isSpace(bytes[at + 1]))) {
        return at;
      }
    }
    if (columns == 0) {
      return lines.end;
    }
    throw fault(lines.terminated() ? Status.MALFORMED : Status.CUT_OFF, "a quote is not closed");
  }

  private void keyword(int start) throws StructureException {
    endLoop();
    afterAtoms = false;
    inHeader = lines.matches(start, "LOOP_");
    if (!inHeader) {
      collector.endModel();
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
      throw fault(Status.MALFORMED, "the last atom has " + column + " of " + columns + " values");
    }
    afterAtoms |= columns > 0;
    columns = 0;
    inHeader = false;
  }

  private void value(int start, int end) throws StructureException {
    if (inHeader) {
      inHeader = false;
      starts = new int[columns];
      ends = new int[columns];
    }
    if (columns > 0) {
      // CIF would let the next row start here, but in practice a value was lost or gained.
      if (column == columns) {
        throw fault(Status.MALFORMED, "an atom does not have the header's " + columns + " values");
      }
      starts[column] = start;
      ends[column++] = end;
    }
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
