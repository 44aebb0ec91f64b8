package bio.egg.structure.internal.sequence;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads A3M, aligned FASTA and Stockholm, told apart by their content. */
final class AlignmentReader {
  /** HH-suite's annotations, which look like sequences. */
  private static final Pattern ANNOTATION = Pattern.compile(">(ss_|sa_|aa_dssp|Consensus).*");

  /** A sequence as written, and the line where it starts. */
  private record Entry(int line, StringBuilder text) {}

  private AlignmentReader() {}

  static boolean recognises(TextFile file) {
    return isStockholm(file) || file.lines().stream().anyMatch(line -> line.startsWith(">"));
  }

  private static boolean isStockholm(TextFile file) {
    return file.lines().stream()
        .anyMatch(line -> line.regionMatches(true, 0, "# STOCKHOLM", 0, 11));
  }

  static Alignment read(TextFile file) throws SequenceException {
    boolean stockholm = isStockholm(file);
    List<Entry> entries = stockholm ? stockholm(file) : fasta(file);
    if (entries.isEmpty()) {
      throw file.error("no sequences; expected A3M, aligned FASTA or Stockholm");
    }
    // Only A3M has rows of differing lengths; there, small letters are insertions.
    int written = entries.get(0).text.length();
    boolean a3m = !stockholm && entries.stream().anyMatch(entry -> entry.text.length() != written);
    List<String> rows = new ArrayList<>();
    for (Entry entry : entries) {
      String row = a3m ? withoutInsertions(entry.text) : entry.text.toString();
      if (!rows.isEmpty() && row.length() != rows.get(0).length()) {
        throw file.error(
            entry.line,
            "the sequence has %d columns and the first has %d; the file is not aligned, or cut off"
                .formatted(row.length(), rows.get(0).length()));
      }
      rows.add(row);
    }
    if (rows.get(0).chars().noneMatch(Character::isLetter)) {
      throw file.error(entries.get(0).line, "the first sequence has no residues in its columns");
    }
    return Alignment.of(rows);
  }

  private static String withoutInsertions(StringBuilder text) {
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < 'a' && letter != '.') {
        kept.append(letter);
      }
    }
    return kept.toString();
  }

  private static List<Entry> fasta(TextFile file) throws SequenceException {
    List<Entry> entries = new ArrayList<>();
    boolean inSequence = false;
    for (int n = 0; n < file.lines().size(); n++) {
      String line = file.lines().get(n);
      if (line.startsWith(">")) {
        inSequence = !ANNOTATION.matcher(line).matches();
        if (inSequence) {
          entries.add(new Entry(n, new StringBuilder()));
        }
      } else if (inSequence && !line.startsWith("#") && !line.startsWith(";")) {
        append(file, n, line, entries.get(entries.size() - 1));
      }
    }
    return entries;
  }

  private static List<Entry> stockholm(TextFile file) throws SequenceException {
    Map<String, Entry> entries = new LinkedHashMap<>();
    boolean started = false;
    for (int n = 0; n < file.lines().size(); n++) {
      String line = file.lines().get(n);
      if (line.equals("//")) {
        return List.copyOf(entries.values());
      }
      started |= line.startsWith("#");
      if (started && !line.isEmpty() && !line.startsWith("#")) {
        String name = file.words(n).get(0);
        Entry first = new Entry(n, new StringBuilder());
        append(file, n, line.substring(name.length()), entries.computeIfAbsent(name, key -> first));
      }
    }
    throw file.error("no closing //; the file is cut off");
  }

  /** Passes over a star at the end, and the colon between the chains of a ColabFold query. */
  private static void append(TextFile file, int line, String text, Entry entry)
      throws SequenceException {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < 128 && Character.isLetter(c)) || c == '-' || c == '.') {
        entry.text.append(c);
      } else if (c != ' ' && c != '\t' && c != '*' && c != ':') {
        throw file.error(line, "'" + c + "' is neither a residue nor a gap");
      }
    }
  }
}
