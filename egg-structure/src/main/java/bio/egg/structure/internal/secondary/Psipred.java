package bio.egg.structure.internal.secondary;

import bio.egg.structure.internal.sequence.SequenceException;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import bio.egg.structure.internal.sequence.Sequenced;
import bio.egg.structure.internal.sequence.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * PSIPRED's secondary structure for a sequence.
 *
 * @param states a letter of {@link Dssp#STATES} for each position
 */
public record Psipred(String sequence, String states) implements Sequenced {
  /** Checks that there is a state for each position. */
  public Psipred {
    if (sequence.length() != states.length() || !states.matches("[HEC]+")) {
      throw new IllegalArgumentException("expected H, E or C for each of the residues");
    }
  }

  /** Reads predictions from files and folders. */
  public static SequenceLibrary<Psipred> readAll(List<Path> paths) throws IOException {
    return SequenceLibrary.read("PSIPRED file", paths, "ss2|ss|horiz", file -> List.of(read(file)));
  }

  /** Reads the vertical (.ss2, .ss) or the horizontal (.horiz) format. */
  public static Psipred read(Path path) throws SequenceException {
    TextFile file = TextFile.read(path);
    boolean horizontal = file.lines().stream().anyMatch(line -> line.matches("(?i)pred:.*"));
    StringBuilder sequence = new StringBuilder();
    StringBuilder states = new StringBuilder();
    for (int line = 0; line < file.lines().size(); line++) {
      List<String> words = file.words(line).stream().map(w -> w.toUpperCase(Locale.ROOT)).toList();
      String found = "";
      if (horizontal && words.size() == 2) {
        found = words.get(0).equals("PRED:") ? words.get(1) : "";
        sequence.append(words.get(0).equals("AA:") ? words.get(1) : "");
      } else if (!horizontal && words.get(0).matches("\\d+")) {
        if (words.size() < 3 || !words.get(0).equals(Integer.toString(states.length() + 1))) {
          throw file.error(
              line, "expected position " + (states.length() + 1) + ", a residue and a state");
        }
        sequence.append(words.get(1));
        found = words.get(2);
      }
      if (!found.matches("[HEC]*")) {
        throw file.error(line, "states are H, E and C, not '" + found + "'");
      }
      states.append(found);
    }
    if (states.length() == 0 || states.length() != sequence.length()) {
      throw file.error(
          "not a whole PSIPRED prediction: %d residues and %d states"
              .formatted(sequence.length(), states.length()));
    }
    return new Psipred(sequence.toString(), states.toString());
  }
}
