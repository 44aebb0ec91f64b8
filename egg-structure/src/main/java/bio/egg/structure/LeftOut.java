package bio.egg.structure;

/**
 * What a file held besides the heavy atoms of its protein's amino acids.
 *
 * @param hydrogens hydrogen and deuterium atoms of the protein
 * @param otherAtoms later conformers, repeated atoms and the extra atoms of modified residues
 * @param waters water molecules
 * @param nucleotides residues of DNA and RNA
 * @param ligands all other residues: ions, sugars and small molecules
 */
public record LeftOut(int hydrogens, int otherAtoms, int waters, int nucleotides, int ligands) {
  /** Nothing was left out. */
  public static final LeftOut NOTHING = new LeftOut(0, 0, 0, 0, 0);

  LeftOut plus(LeftOut more) {
    return new LeftOut(
        hydrogens + more.hydrogens,
        otherAtoms + more.otherAtoms,
        waters + more.waters,
        nucleotides + more.nucleotides,
        ligands + more.ligands);
  }
}
