package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Sorts a model's amino acids into chains and names them. Different chain ids or segment ids are
 * different chains; {@link ChainBreaks} says where one id holds several.
 */
final class ChainSorter {
  private final List<List<FileResidue>> chains = new ArrayList<>();

  /** The chains that begin at a break which might also be a gap. */
  private final List<List<FileResidue>> guessed = new ArrayList<>();

  ChainSorter(List<FileResidue> residues, ToIntFunction<String> statedLength) {
    ChainBreaks breaks = new ChainBreaks(residues, statedLength);
    Map<List<String>, ChainDraft> open = new HashMap<>();
    ChainDraft latest = null;
    for (int i = 0; i < residues.size(); i++) {
      FileResidue residue = residues.get(i);

      // Segments that are bonded to each other are parts of one chain.
      boolean bonded =
          latest != null
              && latest.last().chain.equals(residue.chain)
              && latest.last().bondedTo(residue);
      ChainDraft chain = bonded ? latest : open.get(ids(residue));
      FileResidue earlier = chain == null ? null : chain.at(residue.position());
      if (earlier != null
          && earlier.packedName == residue.packedName
          && isRestOf(residue, earlier)) {
        earlier.absorb(residue);
        continue;
      }
      ChainBreaks.Verdict verdict =
          chain == null ? ChainBreaks.Verdict.NEW_CHAIN : breaks.judge(chain, i);
      if (chain == null || verdict != ChainBreaks.Verdict.SAME_CHAIN) {
        chain = new ChainDraft();
        chains.add(chain.residues);
      }
      if (verdict == ChainBreaks.Verdict.LIKELY_NEW_CHAIN) {
        guessed.add(chain.residues);
      }
      if (chain.residues.isEmpty() || !chain.last().sameIds(residue)) {
        open.put(ids(residue), chain);
      }
      chain.add(residue);
      latest = chain;
    }
    name();
  }

  private static List<String> ids(FileResidue residue) {
    return List.of(residue.chain, residue.segment);
  }

  List<List<FileResidue>> chains() {
    return chains;
  }

  List<String> notes() {
    return guessed.stream()
        .map(chain -> chain.get(0))
        .map(
            first ->
                "the break before residue %d%s was read as the start of a new chain, %s"
                    .formatted(
                        first.number,
                        first.chain.isEmpty() ? "" : " of " + first.chain,
                        first.chainName))
        .toList();
  }

  /**
   * A chain is named by its id, failing that its segment id, failing that a free letter. A second
   * chain under one id takes its segment id, or a suffix as in A_2.
   */
  private void name() {
    Set<String> given = new HashSet<>();
    for (List<FileResidue> chain : chains) {
      given.add(chain.get(0).chain);
    }
    Set<String> taken = new HashSet<>(Set.of(""));
    Map<String, Integer> copies = new HashMap<>();
    for (List<FileResidue> chain : chains) {
      FileResidue first = chain.get(0);
      String name = first.chain;
      if (!taken.add(name)) {
        name = first.segment;
        while (given.contains(name) || !taken.add(name)) {
          int copy = copies.merge(first.chain, 1, Integer::sum);
          name = first.chain.isEmpty() ? letters(copy) : first.chain + "_" + (copy + 1);
        }
      }
      for (FileResidue residue : chain) {
        residue.chainName = name;
      }
    }
  }

  /** A to Z, then AA, AB and so on, counting from 1. */
  private static String letters(int count) {
    return count == 0 ? "" : letters((count - 1) / 26) + (char) ('A' + (count - 1) % 26);
  }

  /** Whether a later listing adds to a residue, or repeats it on the spot, and is no other copy. */
  private static boolean isRestOf(FileResidue later, FileResidue earlier) {
    int shared = later.present & earlier.present;
    int slot = Integer.numberOfTrailingZeros(shared);
    return shared == 0 || Points.distanceSquared(later.xyz, slot, earlier.xyz, slot) == 0;
  }
}
