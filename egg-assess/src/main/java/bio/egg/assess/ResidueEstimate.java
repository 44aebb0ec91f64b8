package bio.egg.assess;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.ResidueId;
import java.util.OptionalDouble;

/**
 * The estimates for one residue.
 *
 * @param lddt its expected lDDT, from 0 to 1
 * @param interfaceProbability the chance that it is in the true interface, for a residue whose CB
 *     is within 8 A of another chain's in the model; empty for the others
 */
public record ResidueEstimate(
    ResidueId id, AminoAcid aminoAcid, double lddt, OptionalDouble interfaceProbability) {}
