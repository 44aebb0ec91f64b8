package bio.egg.assess.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** How values are spelled in a cell. The reader and the writer share these rules. */
public final class Cells {
  public static final String MISSING = "NA";

  /** Nine digits tell any two floats apart, so estimates that differ are never printed alike. */
  private static final MathContext DIGITS = new MathContext(9);

  /** What makes a spreadsheet take a cell for a formula, by OWASP's advice on CSV injection. */
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private Cells() {}

  /** The number without an exponent, or null for a value that is not finite. */
  public static @Nullable String spell(Number number) {
    if (number instanceof BigDecimal exact) {
      return exact.toPlainString();
    }
    if (!(number instanceof Double || number instanceof Float)) {
      return number.toString();
    }
    if (!Double.isFinite(number.doubleValue())) {
      return null;
    }
    return new BigDecimal(number.toString()).round(DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Puts an apostrophe before text that a spreadsheet would evaluate. */
  public static String guard(String text) {
    return startsFormula(text, 0) ? "'" + text : text;
  }

  /** Undoes {@link #guard}. */
  public static String unguard(String cell) {
    return cell.startsWith("'") && startsFormula(cell, 1) ? cell.substring(1) : cell;
  }

  private static boolean startsFormula(String text, int from) {
    int first = from;
    while (first < text.length() && (text.charAt(first) == '\'' || text.charAt(first) == ' ')) {
      first++;
    }
    return first < text.length() && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0;
  }
}
