package bio.egg.assess;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.ResidueId;
import java.util.OptionalDouble;

/**
 * The estimates for one residue.
 *
 * @param lddt its expected lDDT, from 0 to 1; NaN where one protein chain lies on a nucleic acid
 * @param interfaceProbability the chance that it is in the true interface, for a residue whose CB
 *     is within 8 A of another chain's in the model; empty for the others
 * @param plddt the predictor's own confidence in it, from 0 to 100
 */
public record ResidueEstimate(
    ResidueId id,
    AminoAcid aminoAcid,
    double lddt,
    OptionalDouble interfaceProbability,
    OptionalDouble plddt) {}
