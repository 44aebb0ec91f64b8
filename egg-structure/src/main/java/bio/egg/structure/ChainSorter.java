package bio.egg.structure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a model's residues into chains and names them.
 *
 * <p>Residues with one chain id and segment id form one chain, until a residue that is not bonded
 * to the one before either repeats a number or, having no id at all, follows a TER record.
 */
final class ChainSorter {
  private static final class Chain {
    final List<FileResidue> residues = new ArrayList<>();

    /** Made only once the numbers stop rising, as they seldom do. */
    @Nullable Map<Long, FileResidue> byPosition;

    FileResidue last() {
      return residues.get(residues.size() - 1);
    }

    @Nullable FileResidue at(long position) {
      if (byPosition == null) {
        if (position > last().position()) {
          return null;
        }
        byPosition = new HashMap<>();
        for (FileResidue residue : residues) {
          byPosition.put(residue.position(), residue);
        }
      }
      return byPosition.get(position);
    }

    void add(FileResidue residue) {
      residues.add(residue);
      if (byPosition != null) {
        byPosition.put(residue.position(), residue);
      }
    }
  }

  private final List<List<FileResidue>> chains = new ArrayList<>();

  ChainSorter(List<FileResidue> residues) {
    Map<List<String>, Chain> open = new HashMap<>();
    for (FileResidue residue : residues) {
      List<String> key = List.of(residue.chain, residue.segment);
      Chain chain = open.get(key);
      if (chain == null && !residue.chain.isEmpty() && !chains.isEmpty()) {
        // Segments that are bonded to each other are parts of one named chain.
        List<FileResidue> latest = chains.get(chains.size() - 1);
        FileResidue last = latest.get(latest.size() - 1);
        if (last.chain.equals(residue.chain) && last.bondedTo(residue)) {
          chain = open.get(List.of(last.chain, last.segment));
          open.put(key, chain);
        }
      }
      FileResidue earlier = chain == null ? null : chain.at(residue.position());
      if (earlier != null
          && earlier.packedName == residue.packedName
          && isRestOf(residue, earlier)) {
        earlier.absorb(residue);
        continue;
      }
      if (chain == null || beginsAnother(residue, chain.last(), earlier != null)) {
        chain = new Chain();
        open.put(key, chain);
        chains.add(chain.residues);
      }
      chain.add(residue);
    }
  }

  List<List<FileResidue>> residues() {
    return chains;
  }

  /**
   * A chain is named by its id, failing that its segment id, failing that a free letter. A second
   * chain under one id takes its segment id, or a suffix as in A_2.
   */
  List<String> names() {
    Set<String> given = new HashSet<>();
    for (List<FileResidue> chain : chains) {
      given.add(chain.get(0).chain);
    }
    Set<String> taken = new HashSet<>(Set.of(""));
    Map<String, Integer> copies = new HashMap<>();
    List<String> names = new ArrayList<>();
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
      names.add(name);
    }
    return names;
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

  private static boolean beginsAnother(FileResidue residue, FileResidue last, boolean repeats) {
    boolean afterTer = residue.part != last.part;
    boolean unnamed = residue.chain.isEmpty() && residue.segment.isEmpty();
    boolean countsAgain = residue.number < last.number;
    return (repeats || (afterTer && unnamed) || (unnamed && countsAgain))
        && !last.bondedTo(residue);
  }
}
