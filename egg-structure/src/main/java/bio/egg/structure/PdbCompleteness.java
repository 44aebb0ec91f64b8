package bio.egg.structure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows what a PDB file's records promise, to tell whether one that lacks END was cut. */
final class PdbCompleteness {
  private final Lines lines;
  private final ModelCollector collector;

  /** Each chain's number of residues by SEQRES. */
  private final Map<String, Integer> lengths = new LinkedHashMap<>();

  private int promisedModels;
  private int models;
  private boolean insideModel;
  private boolean closesModels;
  private boolean atAtom;

  PdbCompleteness(Lines lines, ModelCollector collector) {
    this.lines = lines;
    this.collector = collector;
    collector.stateLengths(chain -> lengths.getOrDefault(chain, 0));
  }

  void readLine() {
    if (lines.isRecord("ATOM") || lines.isRecord("ANISOU")) {
      atAtom = true;
      return;
    }
    atAtom &= lines.skipSpace(lines.start) == lines.end;
    if (lines.isRecord("MODEL")) {
      models += insideModel && !collector.hasEndedModel() ? 0 : 1;
      insideModel = true;
    } else if (lines.isRecord("ENDMDL")) {
      insideModel = false;
      closesModels = true;
    } else if (lines.isRecord("NUMMDL")) {
      promisedModels =
          (int) Lines.number(lines.bytes, lines.start + 6, Math.min(lines.end, lines.start + 14));
    } else if (lines.isRecord("SEQRES") && lines.end > lines.start + 17) {
      lengths.put(
          Lines.text(lines.bytes, lines.start + 10, lines.start + 12),
          (int) Lines.number(lines.bytes, lines.start + 12, lines.start + 17));
    }
  }

  /** What is missing at the end of a file that has no END, or null if nothing shows. */
  @Nullable String missing() {
    if (insideModel && (closesModels || (atAtom && models == 1))) {
      return "the last model has no ENDMDL";
    } else if (models > 0 && models < promisedModels) {
      return "NUMMDL promises " + promisedModels + " models, but the file ends after " + models;
    } else if (atAtom && collector.stopsWithinResidue()) {
      return "the file ends in the middle of a residue";
    }
    List<FileResidue> residues = collector.residues();
    if (residues.isEmpty()) {
      return null;
    }
    Map<String, Long> counts =
        residues.stream().collect(Collectors.groupingBy(r -> r.chain, Collectors.counting()));
    FileResidue last = residues.get(residues.size() - 1);
    if (atAtom
        && !last.isTerminal()
        && counts.getOrDefault(last.chain, 0L) < lengths.getOrDefault(last.chain, 0)) {
      return "the file ends within chain " + last.chain + ", which SEQRES shows to be longer";
    }
    return lengths.containsKey(last.chain)
        ? lengths.keySet().stream()
            .dropWhile(chain -> !chain.equals(last.chain))
            .filter(chain -> !counts.containsKey(chain))
            .findFirst()
            .map(chain -> "the file ends before chain " + chain + ", which SEQRES lists")
            .orElse(null)
        : null;
  }
}
