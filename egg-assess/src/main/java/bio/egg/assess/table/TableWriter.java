package bio.egg.assess.table;

import bio.egg.assess.internal.text.Cells;
import bio.egg.core.internal.io.AtomicFiles;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table row by row, as UTF-8 with line feeds.
 *
 * <p>No value is {@code NA}, or {@code null} in JSON. Numbers have up to nine significant digits; a
 * {@link BigDecimal} is written as it is. In TSV and CSV, text that a spreadsheet would evaluate
 * gets a leading apostrophe, which {@link Table} removes.
 */
public abstract class TableWriter implements Closeable {
  final Writer out;
  final List<String> columns;

  TableWriter(Writer out, List<String> columns) {
    this.out = out;
    this.columns = List.copyOf(columns);
  }

  /** Starts a table. Closing it ends the table and flushes {@code stream}, which stays open. */
  public static TableWriter open(OutputStream stream, Format format, List<String> columns)
      throws IOException {
    Writer out = writer(stream);
    return switch (format) {
      case TSV -> new Delimited(out, columns, '\t').writeHeader();
      case CSV -> new Delimited(out, columns, ',').writeHeader();
      case JSON -> new Json(out, columns);
    };
  }

  /**
   * Starts a table for a person to read: aligned, rounded, and less the columns that have no value.
   *
   * @param leastWidths the widths of columns whose later cells are known to be long
   */
  public static TableWriter aligned(
      OutputStream stream, List<String> columns, Map<String, Integer> leastWidths) {
    return new AlignedTable(writer(stream), columns, leastWidths);
  }

  /** Writes a whole table to a file, atomically, in the format of its extension. */
  public static void writeFile(Path file, List<String> columns, List<Row> rows) throws IOException {
    AtomicFiles.write(file, out -> open(out, Format.of(file), columns).finishWith(rows));
  }

  /** Starts a CSV table under another program's header line, which is written as it is. */
  public static TableWriter csvUnder(OutputStream stream, String header, List<String> columns)
      throws IOException {
    return new Delimited(writer(stream).append(header).append('\n'), columns, ',');
  }

  private static Writer writer(OutputStream stream) {
    return new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
  }

  /** Adds a row. Values of columns that the table does not have are left out. */
  public abstract void write(Row row) throws IOException;

  /** Adds rows and ends the table. */
  public void finishWith(List<Row> rows) throws IOException {
    for (Row row : rows) {
      write(row);
    }
    close();
  }

  /** Passes on the rows written so far. */
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    flush();
  }

  private static final class Delimited extends TableWriter {
    private final CSVFormat format;

    Delimited(Writer out, List<String> columns, char separator) {
      super(out, columns);
      format = CSVFormat.RFC4180.builder().setDelimiter(separator).setRecordSeparator('\n').get();
    }

    Delimited writeHeader() throws IOException {
      format.printRecord(out, columns.stream().map(Cells::guard).toArray());
      return this;
    }

    @Override
    public void write(Row row) throws IOException {
      format.printRecord(out, columns.stream().map(column -> cell(row.get(column))).toArray());
    }

    private static String cell(@Nullable Object value) {
      if (value instanceof Number number) {
        return Objects.requireNonNullElse(Cells.spell(number), Cells.MISSING);
      }
      return value == null ? Cells.MISSING : Cells.guard(value.toString());
    }
  }

  private static final class Json extends TableWriter {
    private final JsonGenerator json;

    Json(Writer out, List<String> columns) throws IOException {
      super(out, columns);
      json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
      json.writeStartArray();
    }

    @Override
    public void write(Row row) throws IOException {
      json.writeStartObject();
      for (String column : columns) {
        Object value = row.get(column);
        json.writeFieldName(column);
        String digits = value instanceof Number number ? Cells.spell(number) : null;
        if (digits != null) {
          json.writeNumber(digits);
        } else if (value instanceof String text) {
          json.writeString(text);
        } else {
          json.writeNull();
        }
      }
      json.writeEndObject();
    }

    @Override
    public void flush() throws IOException {
      json.flush();
    }

    @Override
    public void close() throws IOException {
      json.writeEndArray();
      json.writeRaw('\n');
      flush();
    }
  }
}
