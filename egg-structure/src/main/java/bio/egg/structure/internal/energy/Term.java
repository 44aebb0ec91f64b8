package bio.egg.structure.internal.energy;

/** The physical energy terms of a residue, roughly in kcal/mol. Lower is better. */
public enum Term {
  /** The attractive part of the Lennard-Jones energy with other residues. */
  ATTRACTION,
  /** Its repulsive part, which grows only linearly in a deep clash. */
  REPULSION,
  /** The solvation that the residue's atoms lose to other residues. */
  SOLVATION,
  /** Attraction within the residue. */
  OWN_ATTRACTION,
  /** Repulsion within the residue. */
  OWN_REPULSION,
  /** Solvation lost within the residue. */
  OWN_SOLVATION,
  /** Solvation that polar atoms lose to apolar ones on the side where water would bind. */
  POLAR_BURIAL,
  /** Coulomb's law between charged side chains. */
  ELECTROSTATICS,
  /** The strain of the bond that closes proline's ring. */
  PROLINE_CLOSURE,
  /** Hydrogen bonds between backbone atoms at most four residues apart. */
  HBOND_SHORT_RANGE,
  /** Other hydrogen bonds between backbone atoms. */
  HBOND_LONG_RANGE,
  /** Hydrogen bonds between the backbone and a side chain. */
  HBOND_BACKBONE_SIDE_CHAIN,
  /** Hydrogen bonds between side chains. */
  HBOND_SIDE_CHAIN,
  /** A disulfide bond, by its length and torsion. */
  DISULFIDE
}
