package bio.egg.structure;

/**
 * A residue as its file lists it. Predictors index their confidences by this list.
 *
 * @param id with the file's own chain id, which may be empty or serve several chains
 * @param atomCount its heavy atoms in the file, without later conformers
 * @param centralAtom the place among those, from 0, of CA or of a nucleotide's C1'; else -1
 * @param index for an amino acid, its residue in the structure; else its place in {@link
 *     Structure#others()}
 */
public record ListedResidue(
    ResidueKind kind, ResidueId id, int atomCount, int centralAtom, int index) {}
