package bio.egg.structure.internal.secondary;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.surface.AccessibleArea;
import bio.egg.structure.internal.surface.AtomAreas;

/**
 * The secondary structure and the exposure of each residue of a structure.
 *
 * @param states a letter of {@link Dssp#STATES} for each residue
 */
public record LocalStructure(Structure structure, String states, AtomAreas areas) {
  /** The relative accessibility from which a residue counts as exposed. */
  public static final double EXPOSED = 0.25;

  /** The theoretical maxima of Tien et al. (2013), by amino acid; alanine's for an unknown one. */
  private static final int[] MAXIMUM_AREA = {
    129, 274, 195, 193, 167, 225, 223, 104, 224, 197, 201, 236, 224, 240, 159, 155, 172, 285, 263,
    174, 129
  };

  /** Runs DSSP and measures the areas. */
  public static LocalStructure of(Structure structure) {
    return new LocalStructure(
        structure, Dssp.assign(structure), AccessibleArea.standard().measure(structure));
  }

  /** A residue's state as its place in {@link Dssp#STATES}. */
  public int state(int residue) {
    return Dssp.STATES.indexOf(states.charAt(residue));
  }

  /** A residue's accessible area in the complex over its maximum, at most 1. */
  public double accessibility(int residue) {
    return Math.min(
        1, areas.residueInComplex(residue) / MAXIMUM_AREA[structure.aminoAcid(residue).index()]);
  }
}
