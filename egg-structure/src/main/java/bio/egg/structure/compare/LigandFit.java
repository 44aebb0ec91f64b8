package bio.egg.structure.compare;

import bio.egg.structure.ResidueId;
import org.jspecify.annotations.Nullable;

/**
 * How far a small molecule lies from its true place, once the pocket on one chain is superposed.
 *
 * @param name the molecule's name in the reference, such as ATP
 * @param modelLigand the molecule that stands for it, or null if the model has none
 * @param referenceChain the chain whose residues within 10 A are the pocket
 * @param pocketResidues the number of those residues
 * @param rmsd over the heavy atoms, with symmetric atoms paired so as to make it least, or NaN
 */
public record LigandFit(
    String name,
    ResidueId referenceLigand,
    @Nullable ResidueId modelLigand,
    String referenceChain,
    int pocketResidues,
    double rmsd) {}
