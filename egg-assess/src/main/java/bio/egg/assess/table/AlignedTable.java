package bio.egg.assess.table;

import bio.egg.assess.internal.text.Cells;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table for a person at a terminal: columns are aligned, numbers rounded, and columns with no
 * value left out.
 *
 * <p>Rows appear at each flush. If they need another column or a wider one, the header is shown
 * again.
 */
final class AlignedTable extends TableWriter {
  private static final String GAP = "  ";

  /**
   * A table with one of these holds estimates, whose intervals are too wide for a third decimal.
   */
  private static final Set<String> ESTIMATES =
      Set.of("tm_low", "qs_low", "accuracy", "interface_probability", "evidence");

  /** The rows of a file's first model need no number. */
  private static final String MODEL_NUMBER = "model_number";

  /** Free text, which goes last and is not padded. */
  private static final String NOTE = "note";

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final boolean estimates;
  private final Map<String, Integer> widths;
  private final Set<String> shown = new HashSet<>();
  private final Set<String> numeric = new HashSet<>();
  private final List<Map<String, String>> waiting = new ArrayList<>();
  private String header = "";

  AlignedTable(Writer out, List<String> columns, Map<String, Integer> leastWidths) {
    super(out, columns);
    estimates = columns.stream().anyMatch(ESTIMATES::contains);
    widths = new HashMap<>(leastWidths);
  }

  @Override
  public void write(Row row) {
    Map<String, String> cells = new HashMap<>();
    for (String column : columns) {
      Object value = row.get(column);
      String cell =
          value instanceof Number number
              ? rounded(column, number)
              : value == null ? null : CONTROL.matcher(value.toString()).replaceAll("?");
      if (cell == null) {
        continue;
      }
      cells.put(column, cell);
      widths.merge(column, cell.length(), Math::max);
      if (value instanceof Number) {
        numeric.add(column);
      }
      if (!(column.equals(MODEL_NUMBER) && cell.equals("1"))) {
        shown.add(column);
      }
    }
    waiting.add(cells);
  }

  /** An interval's ends are rounded outwards, so that it still holds what it held. */
  private @Nullable String rounded(String column, Number number) {
    String digits = Cells.spell(number);
    if (digits == null || number instanceof Integer || number instanceof Long) {
      return digits;
    }
    BigDecimal exact = new BigDecimal(digits);
    if (!estimates && exact.signum() != 0 && Math.abs(exact.doubleValue()) < 0.001) {
      return exact.round(new MathContext(2)).stripTrailingZeros().toPlainString();
    }
    RoundingMode mode =
        column.endsWith("_low")
            ? RoundingMode.FLOOR
            : column.endsWith("_high") ? RoundingMode.CEILING : RoundingMode.HALF_UP;
    return exact.setScale(estimates ? 2 : 3, mode).toPlainString();
  }

  @Override
  public void flush() throws IOException {
    if (!waiting.isEmpty()) {
      String needed = line(column -> column, true);
      if (!needed.equals(header)) {
        out.append(header.isEmpty() ? "" : "\n").append(needed).append('\n');
        header = needed;
      }
      for (Map<String, String> cells : waiting) {
        out.append(
                line(column -> cells.getOrDefault(column, Cells.MISSING), cells.containsKey(NOTE)))
            .append('\n');
      }
      waiting.clear();
    }
    super.flush();
  }

  @Override
  public void close() throws IOException {
    if (header.isEmpty() && waiting.isEmpty()) {
      out.append(String.join(GAP, columns)).append('\n');
    }
    super.close();
  }

  private String line(UnaryOperator<String> cellOf, boolean withNote) {
    StringBuilder line = new StringBuilder();
    for (String column : columns) {
      if (shown.contains(column) && !column.equals(NOTE)) {
        String cell = cellOf.apply(column);
        String padding =
            " "
                .repeat(
                    Math.max(
                            Math.max(column.length(), Cells.MISSING.length()),
                            widths.getOrDefault(column, 0))
                        - cell.length());
        line.append(numeric.contains(column) ? padding + cell : cell + padding).append(GAP);
      }
    }
    return (withNote && columns.contains(NOTE) ? line.append(cellOf.apply(NOTE)) : line)
        .toString()
        .stripTrailing();
  }
}
