package bio.egg.assess.table;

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
import java.util.List;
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

  private TableWriter(Writer out, List<String> columns) {
    this.out = out;
    this.columns = List.copyOf(columns);
  }

  /** Starts a table. Closing it ends the table and flushes {@code stream}, which stays open. */
  public static TableWriter open(OutputStream stream, Format format, List<String> columns)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
    return switch (format) {
      case TSV -> new Delimited(out, columns, '\t');
      case CSV -> new Delimited(out, columns, ',');
      case JSON -> new Json(out, columns);
    };
  }

  /** Adds a row. Values of columns that the table does not have are left out. */
  public abstract void write(Row row) throws IOException;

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

    Delimited(Writer out, List<String> columns, char separator) throws IOException {
      super(out, columns);
      format = CSVFormat.RFC4180.builder().setDelimiter(separator).setRecordSeparator('\n').get();
      format.printRecord(out, columns.stream().map(Cells::guard).toArray());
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
