package bio.egg.structure.internal.surface;

import bio.egg.structure.Structure;
import java.util.Collections;
import java.util.List;

/** The solvent-accessible areas of a structure's atoms, in square angstroms. Immutable. */
public final class AtomAreas {
  /**
   * The area that an atom loses when one other side is put back, and no third.
   *
   * @param partner that side: a chain's index, unless sides were given
   */
  public record Burial(int atom, int partner, double area) {}

  private final Structure structure;
  private final double[] alone;
  private final double[] inComplex;
  private final List<Burial> burials;

  AtomAreas(Structure structure, double[] alone, double[] inComplex, List<Burial> burials) {
    this.structure = structure;
    this.alone = alone;
    this.inComplex = inComplex;
    this.burials = Collections.unmodifiableList(burials);
  }

  /** An atom's area when its chain, or its side, is taken alone. */
  public double alone(int atom) {
    return alone[atom];
  }

  /** An atom's area among all chains. */
  public double inComplex(int atom) {
    return inComplex[atom];
  }

  /** The sum of {@link #alone} over a residue. */
  public double residueAlone(int residue) {
    return sum(alone, residue);
  }

  /** The sum of {@link #inComplex} over a residue. */
  public double residueInComplex(int residue) {
    return sum(inComplex, residue);
  }

  /** Every loss of area to another side, in the order of the atoms. */
  public List<Burial> burials() {
    return burials;
  }

  private double sum(double[] areas, int residue) {
    double sum = 0;
    for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
      sum += areas[atom];
    }
    return sum;
  }
}
