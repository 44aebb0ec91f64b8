package bio.egg.assess.table;

import bio.egg.assess.internal.text.Cells;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the whole-model scores of CASP's QA format: QMODE 1 and 2, and CASP17's lines, which have
 * no QMODE and no QSCORE.
 */
final class CaspQa {
  /** SCORE is judged against the TM-score, and QSCORE against QS-best. */
  static final List<String> COLUMNS = List.of("model", "tm_score", "qs_best");

  private static final Pattern START = Pattern.compile("(?i)\\s*PFRMAT\\s+QA\\b.*");
  private static final Pattern BLANKS = Pattern.compile("\\h+");

  /** The score of a residue or of a pair of chains, as in {@code A22:0.97}. */
  private static final Pattern LOCAL = Pattern.compile("\\S+:[-+.\\deE]+,?|,");

  private static final Pattern SCORE = Pattern.compile("[xX]|[.\\d]+");
  private static final Set<String> RECORDS =
      Set.of("PFRMAT", "TARGET", "AUTHOR", "METHOD", "REMARK", "MODEL");

  private CaspQa() {}

  /** Whether this line opens a QA file. */
  static boolean opens(String line) {
    return START.matcher(line).matches();
  }

  /** Each model's cells by line number. Files of several targets may have been joined into one. */
  static Map<Integer, List<String>> rows(Path file, List<String> text, int top)
      throws TableException {
    Map<Integer, List<String>> rows = new LinkedHashMap<>();
    boolean open = false;
    boolean hasMode = false;
    for (int number = top + 1; number <= text.size(); number++) {
      List<String> words =
          BLANKS.splitAsStream(text.get(number - 1).replace("\ufeff", "").strip()).toList();
      String first = words.isEmpty() ? "" : words.get(0).toUpperCase(Locale.ROOT);
      // A model may be named like a record, as model.pdb is; only it has two scores after it.
      boolean scored =
          words.size() >= 3
              && !first.equals("METHOD")
              && !first.equals("REMARK")
              && SCORE.matcher(words.get(1)).matches()
              && (SCORE.matcher(words.get(2)).matches() || LOCAL.matcher(words.get(2)).matches());
      if (!scored && (first.equals("PFRMAT") || first.equals("END"))) {
        open = first.equals("PFRMAT");
        hasMode = false;
      } else if (first.equals("QMODE")) {
        hasMode = true;
        if (words.size() < 2 || !List.of("1", "2").contains(words.get(1))) {
          throw new TableException(file, number, "only QMODE 1 and 2 have scores");
        }
      } else if (!open && scored) {
        throw new TableException(file, number, "a model's scores come after END");
      } else if (open
          && !first.isEmpty()
          && !first.startsWith("#")
          && (scored || !RECORDS.contains(first))) {
        List<String> cells = words.stream().filter(word -> !LOCAL.matcher(word).matches()).toList();
        if (cells.size() == COLUMNS.size()) {
          rows.put(number, List.of(cells.get(0), score(cells.get(1)), score(cells.get(2))));
        } else if (cells.size() == 2 && !hasMode) {
          rows.put(number, List.of(cells.get(0), score(cells.get(1)), Cells.MISSING));
        } else if (!cells.isEmpty()) {
          throw new TableException(
              file, number, "expected a model, SCORE and QSCORE, as since CASP15");
        }
      }
    }
    if (open) {
      throw new TableException(file, text.size(), "there is no END; the file may be cut off");
    }
    return rows;
  }

  private static String score(String word) {
    return word.equalsIgnoreCase("X") ? Cells.MISSING : word;
  }
}
