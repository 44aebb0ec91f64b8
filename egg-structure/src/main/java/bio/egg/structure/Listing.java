package bio.egg.structure;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The order and the sizes of a file's residues, packed. */
final class Listing {
  private final ResidueKind[] kinds;
  private final String[] chains;
  private final int[] atomCounts;
  private final int[] centralAtoms;
  private final int[] indices;

  /** For a protein residue with extra atoms, their place among the other residues. */
  private final Map<Integer, Integer> extraAtoms = new HashMap<>();

  Listing(List<? extends ResidueDraft> drafts) {
    kinds = new ResidueKind[drafts.size()];
    chains = new String[kinds.length];
    atomCounts = new int[kinds.length];
    centralAtoms = new int[kinds.length];
    indices = new int[kinds.length];
    int others = 0;
    for (int i = 0; i < kinds.length; i++) {
      ResidueDraft draft = drafts.get(i);
      kinds[i] = draft.kind;
      chains[i] = draft.chain;
      atomCounts[i] = draft.atomCount();
      centralAtoms[i] = draft.kind == ResidueKind.LIGAND ? -1 : draft.centralAtom;
      indices[i] = draft.index;
      if (!draft.others.isEmpty()) {
        if (draft.kind.isAminoAcid()) {
          extraAtoms.put(draft.index, others);
        }
        others++;
      }
    }
  }

  int extraAtomsOf(int residue) {
    return extraAtoms.getOrDefault(residue, -1);
  }

  List<ListedResidue> residues(Structure structure) {
    return IntStream.range(0, kinds.length).mapToObj(i -> residue(structure, i)).toList();
  }

  private ListedResidue residue(Structure structure, int i) {
    ResidueId id =
        kinds[i].isAminoAcid()
            ? structure.residueId(indices[i])
            : structure.others().get(indices[i]).id();
    return new ListedResidue(
        kinds[i],
        new ResidueId(chains[i], id.number(), id.insertionCode()),
        atomCounts[i],
        centralAtoms[i],
        indices[i]);
  }
}
