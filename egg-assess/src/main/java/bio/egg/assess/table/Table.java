package bio.egg.assess.table;

import bio.egg.assess.internal.text.Cells;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.slf4j.LoggerFactory;

/**
 * A table of labels, predictions or true scores, as a script or a spreadsheet saves it.
 *
 * <p>Cells are separated by tabs, commas, semicolons or bars. The header is the first line that has
 * the required columns; what stands above it is a title. Column names are compared in lower case,
 * with spaces and hyphens read as underscores. Empty rows, repeats of the header and rows that are
 * a {@code #} comment are skipped, and so is a total or an average at the foot. Text is UTF-8, or
 * UTF-16 with a byte-order mark. A CASP QA file is read as a table of {@code model}, {@code
 * tm_score} and {@code qs_best}.
 */
public final class Table {
  private static final List<Character> SEPARATORS = List.of('\t', ',', ';', '|');
  private static final int MAX_TITLE_LINES = 100;
  private static final long MAX_BYTES = 1L << 30;
  private static final Pattern WORD_BREAK = Pattern.compile("[\\h_-]+");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d+)?");
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)((grand )?totals?|sum|average|mean|median):?");
  private static final Set<String> NO_VALUE =
      Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-");

  private final Path file;
  private final char separator;
  private final List<String> columns;
  private final List<Line> lines = new ArrayList<>();

  private Table(Path file, char separator, List<String> columns) {
    this.file = file;
    this.separator = separator;
    this.columns = columns;
  }

  /**
   * Reads a table.
   *
   * @param required the columns that must be there, in lower case; {@code "model|file"} asks for
   *     either
   * @throws TableException if the file is not such a table
   */
  public static Table read(Path file, String... required) throws IOException {
    List<String> text = decode(file).lines().toList();
    List<String> closest = List.of(required);
    for (int top = 0; top < Math.min(text.size(), MAX_TITLE_LINES); top++) {
      if (CaspQa.opens(text.get(top)) && missing(CaspQa.COLUMNS, required).isEmpty()) {
        Table table = new Table(file, ' ', CaspQa.COLUMNS);
        CaspQa.rows(file, text, top)
            .forEach((number, cells) -> table.lines.add(table.new Line(number, cells)));
        return table;
      }
      for (char separator : SEPARATORS) {
        List<String> names = header(text.get(top), separator);
        List<String> missing = missing(names, required);
        if (missing.isEmpty() && !names.isEmpty()) {
          Table table = new Table(file, separator, names);
          table.parse(text.subList(top, text.size()), top);
          return table;
        }
        closest = missing.size() < closest.size() ? missing : closest;
      }
    }
    String wanted = String.join(" and a column ", closest).replace("|", " or ");
    throw new TableException(
        file, text.isEmpty() ? "the file is empty" : "no header line has a column " + wanted);
  }

  private static List<String> missing(List<String> names, String... required) {
    return Stream.of(required)
        .filter(r -> Stream.of(r.split("\\|", -1)).noneMatch(names::contains))
        .toList();
  }

  /** The file that was read. */
  public Path file() {
    return file;
  }

  /** The names of the columns, in lower case with underscores. */
  public List<String> columns() {
    return columns;
  }

  /** Whether there is such a column. */
  public boolean has(String column) {
    return columns.contains(column);
  }

  /** The rows below the header. */
  public List<Line> lines() {
    return Collections.unmodifiableList(lines);
  }

  private static String decode(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new TableException(file, "this is a folder, not a table");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new TableException(file, "a table may have at most 1 GiB");
    }
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset =
          Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
      return IOUtils.toString(new InputStreamReader(in, charset.newDecoder()));
    } catch (CharacterCodingException e) {
      throw new TableException(file, "not UTF-8 text; save it as \"CSV UTF-8\"");
    }
  }

  private static CSVParser parser(String text, char separator) throws IOException {
    return CSVParser.parse(
        text,
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get());
  }

  /** The column names that a line would give, or none if its quotes do not fit the separator. */
  private static List<String> header(String line, char separator) throws IOException {
    try (CSVParser parser = parser(line, separator)) {
      return parser.stream().flatMap(CSVRecord::stream).map(Table::columnName).toList();
    } catch (UncheckedIOException e) {
      return List.of();
    }
  }

  private static String columnName(String cell) {
    String name = cell.startsWith("#") ? cell.substring(1) : cell;
    return WORD_BREAK.matcher(trim(name).toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  private static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  private void parse(List<String> text, int linesAbove) throws IOException {
    long number = linesAbove + 1L;
    try (CSVParser parser = parser(String.join("\n", text), separator)) {
      List<String> header = List.of();
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(Table::trim).toList();
        if (header.isEmpty()) {
          header = cells;
        } else if (!cells.equals(header) && !isBlankOrComment(cells)) {
          lines.add(checkWidth(new Line(number, cells)));
        }
        number = linesAbove + parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      throw new TableException(file, number, "a quotation mark is not closed, or text follows it");
    }
    while (!lines.isEmpty()
        && SUMMARY.matcher(lines.get(lines.size() - 1).cells.get(0)).matches()) {
      Line summary = lines.remove(lines.size() - 1);
      LoggerFactory.getLogger(Table.class)
          .warn(
              "{}, line {}: the row \"{}\" is left out, as a summary of those above",
              file,
              summary.number,
              summary.cells.get(0));
    }
  }

  private static boolean isBlankOrComment(List<String> cells) {
    return (cells.get(0).isEmpty() || cells.get(0).startsWith("#"))
        && cells.stream().skip(1).allMatch(String::isEmpty);
  }

  private Line checkWidth(Line line) throws TableException {
    for (int i = 0; i < Math.max(columns.size(), line.cells.size()); i++) {
      boolean lacks = i >= line.cells.size() && !columns.get(i).isEmpty();
      boolean exceeds = i >= columns.size() && !line.cells.get(i).isEmpty();
      if (lacks || exceeds) {
        throw line.error(line.cells.size() + " cells, but the header has " + columns.size());
      }
    }
    return line;
  }

  /** One row of a table that was read. */
  public final class Line {
    private final long number;
    private final List<String> cells;

    private Line(long number, List<String> cells) {
      this.number = number;
      this.cells = cells;
    }

    /** The text of a cell, which must not be empty. */
    public String text(String column) throws TableException {
      String cell = cell(column);
      if (cell.isEmpty()) {
        throw error(column + " is empty");
      }
      return Cells.unguard(cell);
    }

    /** The text of a cell, or nothing where the column is absent or the cell has no value. */
    public Optional<String> optionalText(String column) throws TableException {
      return hasValue(column) ? Optional.of(text(column)) : Optional.empty();
    }

    /** The file that a cell names, relative to the table's folder. */
    public Path path(String column) throws TableException {
      try {
        return file.resolveSibling(text(column).replace('\\', '/'));
      } catch (InvalidPathException e) {
        throw error(column + " is not a path: " + e.getReason());
      }
    }

    /** The number in a cell, with a decimal point or comma, or as a percentage. */
    public double number(String column) throws TableException {
      String cell = cell(column);
      boolean percent = cell.endsWith("%");
      String digits =
          (percent ? cell.substring(0, cell.length() - 1).strip() : cell).replace('\u2212', '-');
      if (!NUMBER.matcher(digits).matches()) {
        throw error(column + (cell.isEmpty() ? " is empty" : " is \"" + cell + "\", not a number"));
      }
      if (separator != ';' && MAYBE_THOUSANDS.matcher(digits).matches()) {
        throw error(
            "the comma in "
                + column
                + " \""
                + cell
                + "\" may mark decimals or thousands; use a point or none");
      }
      double value = Double.parseDouble(digits.replace(',', '.'));
      if (Double.isInfinite(value)) {
        throw error(column + " is too large: " + cell);
      }
      return percent ? BigDecimal.valueOf(value).movePointLeft(2).doubleValue() : value;
    }

    /** The number in a cell, or NaN where the column is absent or the cell has no value. */
    public double numberOrNaN(String column) throws TableException {
      return hasValue(column) ? number(column) : Double.NaN;
    }

    /** An exception that names this row's file and line. */
    public TableException error(String cause) {
      return new TableException(file, number, cause);
    }

    private boolean hasValue(String column) throws TableException {
      return has(column) && !NO_VALUE.contains(cell(column).toLowerCase(Locale.ROOT));
    }

    private String cell(String column) throws TableException {
      int index = columns.indexOf(column);
      if (index < 0 || index != columns.lastIndexOf(column)) {
        throw new TableException(
            file, (index < 0 ? "no column" : "more than one column") + " is named " + column);
      }
      return cells.get(index);
    }
  }
}
