package bio.egg.structure;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One model of a file, with its residues sorted into protein chains, nucleotides and ligands. */
final class ModelDraft {
  /** All that is kept, in the file's order. */
  final List<FileResidue> residues;

  final List<List<FileResidue>> chains;
  final LeftOut leftOut;
  final List<String> notes;

  /** Why it cannot be used, if its text was broken. */
  @Nullable StructureException damage;

  private boolean coarseGrained;

  /**
   * Sorts a model's residues.
   *
   * @param statedLength the length of a chain's sequence as the file states it, or 0
   */
  ModelDraft(List<FileResidue> listed, int waters, ToIntFunction<String> statedLength) {
    List<FileResidue> withBackbone = withBackbone(listed);
    int alternates = AlternateChains.remove(withBackbone);
    ChainSorter sorter = new ChainSorter(protein(withBackbone), statedLength);
    chains = sorter.chains();
    notes = sorter.notes();

    residues =
        listed.stream()
            .filter(r -> r.present == 0 ? !r.kind.isAminoAcid() && !r.others.isEmpty() : r.inChain)
            .toList();
    settleOthers();
    leftOut = count(waters, alternates);
  }

  /** Whether some of its amino acids are beads, as Martini's are. */
  boolean isCoarseGrained() {
    return coarseGrained;
  }

  /** The residues that may be protein, each once. */
  private List<FileResidue> withBackbone(List<FileResidue> listed) {
    List<FileResidue> found = new ArrayList<>(listed.size());
    for (FileResidue residue : listed) {
      residue.mergeConformers();
      if (residue.meaning.kind() == Names.Kind.OTHER) {
        residue.findBackbone();
      }
      if (residue.present == 0 && !residue.kind.isAminoAcid()) {
        continue;
      }
      coarseGrained |=
          residue.present == 0
              && (OtherResidue.find(residue.others, "BB") != null
                  || OtherResidue.find(residue.others, "BAS") != null);
      FileResidue last = found.isEmpty() ? null : found.get(found.size() - 1);
      if (last != null && (residue.present == 0 || isListedAgain(last, residue))) {
        last.absorb(residue);
      } else if (residue.present != 0) {
        found.add(residue);
      }
    }
    return found;
  }

  private static boolean isListedAgain(FileResidue first, FileResidue next) {
    return first.position() == next.position()
        && first.sameIds(next)
        && first.part == next.part
        && !first.bondedTo(next);
  }

  /** Leaves out free amino acids, and ligands that happen to have an atom named CA. */
  private static List<FileResidue> protein(List<FileResidue> candidates) {
    BitSet kept = new BitSet();
    for (int i = 0; i < candidates.size(); i++) {
      FileResidue residue = candidates.get(i);
      if (i > 0 && linked(candidates.get(i - 1), residue)) {
        kept.set(i - 1, i + 1);
      } else if (residue.kind.isAminoAcid() && !residue.hetero) {
        kept.set(i);
      }
    }
    for (int i = 0; i < candidates.size(); i++) {
      candidates.get(i).settle(kept.get(i));
    }
    return kept.stream().mapToObj(candidates::get).toList();
  }

  /** Whether two residues are bonded, or are known amino acids numbered in a row. */
  private static boolean linked(FileResidue first, FileResidue second) {
    return first.bondedTo(second)
        || ((first.meaning.kind() == Names.Kind.MODIFIED
                || second.meaning.kind() == Names.Kind.MODIFIED)
            && first.meaning.isAminoAcid()
            && second.meaning.isAminoAcid()
            && first.part == second.part
            && first.chain.equals(second.chain)
            && first.number + 1 == second.number);
  }

  /** Gives each other residue the name of the latest protein chain with its id, and its kind. */
  private void settleOthers() {
    Map<String, String> latest = new HashMap<>();
    latest.put("", chains.isEmpty() ? "A" : chains.get(0).get(0).chainName);
    for (int i = 0; i < residues.size(); i++) {
      FileResidue residue = residues.get(i);

      if (residue.kind.isAminoAcid()) {
        latest.put(residue.segment, residue.chainName);
        latest.put(residue.chain, residue.chainName);
        continue;
      }
      String id = residue.chain.isEmpty() ? residue.segment : residue.chain;
      residue.chainName = latest.getOrDefault(id, id);
      if (residue.kind == ResidueKind.LIGAND
          && ((i > 0 && residues.get(i - 1).phosphateTo(residue))
              || (i + 1 < residues.size() && residue.phosphateTo(residues.get(i + 1))))) {
        residue.kind = ResidueKind.MODIFIED_NUCLEOTIDE;
      }
    }
  }

  private LeftOut count(int waters, int alternates) {
    int hydrogens = 0;
    int otherAtoms = alternates;
    int nucleotides = 0;
    int ligands = 0;
    for (FileResidue residue : residues) {
      if (residue.kind.isAminoAcid()) {
        hydrogens += residue.hydrogens;
        otherAtoms += residue.dropped + residue.others.size();
      } else if (residue.meaning.kind() == Names.Kind.CAP) {
        otherAtoms += residue.others.size();
      } else if (residue.kind.isNucleotide()) {
        nucleotides++;
      } else {
        ligands++;
      }
    }
    return new LeftOut(hydrogens, otherAtoms, waters, nucleotides, ligands);
  }
}
