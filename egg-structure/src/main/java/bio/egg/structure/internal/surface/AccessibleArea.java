package bio.egg.structure.internal.surface;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Measures the solvent-accessible area of atoms by the method of Shrake and Rupley (1973).
 * Immutable, so threads may share it.
 *
 * <pre>{@code
 * AtomAreas areas = AccessibleArea.standard().measure(structure);
 * areas.alone(atom) - areas.inComplex(atom)   // buried by the other chains
 * }</pre>
 */
public final class AccessibleArea {
  /** How the sample points are turned on each atom. */
  public enum Frame {
    /** With the file's axes, as in other programs. Turning the model changes the areas a little. */
    FILE,
    /** With the first three atoms of the residue. Turning the model changes only the rounding. */
    RESIDUE
  }

  private static final class Standard {
    static final AccessibleArea INSTANCE =
        new AccessibleArea(Radii.PROTOR, 1.4, SpherePoints.spiral(256), Frame.RESIDUE);
  }

  private final Radii radii;
  private final float probe;
  private final SpherePoints points;
  private final Frame frame;

  /** A method with any radii, and a probe radius in angstroms. */
  public AccessibleArea(Radii radii, double probe, SpherePoints points, Frame frame) {
    if (!(probe >= 0 && probe <= 20)) {
      throw new IllegalArgumentException("the probe radius must be from 0 to 20, not " + probe);
    }
    this.radii = radii;
    this.probe = (float) probe;
    this.points = points;
    this.frame = frame;
  }

  /** ProtOr radii, a probe of 1.4 A and 256 points in each residue's frame. */
  public static AccessibleArea standard() {
    return Standard.INSTANCE;
  }

  /** The areas in the complex, and with each chain taken alone. */
  public AtomAreas measure(Structure structure) {
    return measure(structure, IntStream.range(0, structure.chainCount()).toArray());
  }

  /**
   * The areas in the complex, and with each side taken alone.
   *
   * @param sideOfChain a number for each chain; chains with the same number form one side
   */
  public AtomAreas measure(Structure structure, int[] sideOfChain) {
    if (sideOfChain.length != structure.chainCount()) {
      throw new IllegalArgumentException(
          structure.chainCount() + " chains need as many sides, not " + sideOfChain.length);
    }
    Pass pass = new Pass(structure, sideOfChain);
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      pass.measureResidue(residue);
    }
    return new AtomAreas(structure, pass.alone, pass.inComplex, pass.burials);
  }

  /** The scratch space and results of one measurement. */
  private final class Pass {
    private final Structure structure;
    private final float[] xyz;
    private final float[] reach;
    private final float longestReach = radii.largest() + probe;
    private final int[] side;
    private final NeighborSearch search;
    private final NeighborSearch.Hits hits = new NeighborSearch.Hits();
    private final Caps own = new Caps();
    private final Caps foreign = new Caps();
    private final Caps partner = new Caps();
    private final long[] open = points.mask();
    private final long[] left = points.mask();

    /** The frame's three axes, one after the other. */
    private final float[] axes = new float[9];

    final double[] alone;
    final double[] inComplex;
    final List<AtomAreas.Burial> burials = new ArrayList<>();

    Pass(Structure structure, int[] sideOfChain) {
      this.structure = structure;
      xyz = structure.coordinates();
      reach = radii.withProbe(structure, probe);
      side = new int[reach.length];
      for (int chain = 0; chain < sideOfChain.length; chain++) {
        Arrays.fill(
            side,
            structure.chainAtomStart(chain),
            structure.chainAtomEnd(chain),
            sideOfChain[chain]);
      }
      search = NeighborSearch.of(xyz, 2 * longestReach);
      alone = new double[reach.length];
      inComplex = new double[reach.length];
    }

    void measureResidue(int residue) {
      int start = structure.atomStart(residue);
      int end = structure.atomEnd(residue);
      if (frame == Frame.FILE || end - start < 3 || !alignAxes(start)) {
        for (int i = 0; i < axes.length; i++) {
          axes[i] = i % 4 == 0 ? 1 : 0;
        }
      }
      for (int atom = start; atom < end; atom++) {
        collectCaps(atom);
        points.fill(open);
        if (points.removeCovered(own, open)) {
          measureExposed(atom);
        }
      }
    }

    private void collectCaps(int atom) {
      own.clear();
      foreign.clear();
      float x = xyz[3 * atom];
      float y = xyz[3 * atom + 1];
      float z = xyz[3 * atom + 2];
      int count = search.find(x, y, z, reach[atom] + longestReach, hits);
      for (int hit = 0; hit < count; hit++) {
        int other = hits.point(hit);
        if (other != atom) {
          float dx = xyz[3 * other] - x;
          float dy = xyz[3 * other + 1] - y;
          float dz = xyz[3 * other + 2] - z;
          Caps caps = side[other] == side[atom] ? own : foreign;
          caps.addSphere(
              axes[0] * dx + axes[1] * dy + axes[2] * dz,
              axes[3] * dx + axes[4] * dy + axes[5] * dz,
              axes[6] * dx + axes[7] * dy + axes[8] * dz,
              reach[atom],
              reach[other],
              side[other]);
        }
      }
    }

    private void measureExposed(int atom) {
      alone[atom] = area(atom, open);
      inComplex[atom] = foreign.count == 0 ? alone[atom] : areaOutside(foreign, atom);
      if (inComplex[atom] == alone[atom]) {
        return;
      }
      for (int first = 0; first < foreign.count; first++) {
        if (selectPartner(first)) {
          double remaining =
              partner.count == foreign.count ? inComplex[atom] : areaOutside(partner, atom);
          if (remaining < alone[atom]) {
            burials.add(new AtomAreas.Burial(atom, foreign.source[first], alone[atom] - remaining));
          }
        }
      }
    }

    /** Gathers the caps of the same side as one cap, unless an earlier cap has that side. */
    private boolean selectPartner(int first) {
      partner.clear();
      for (int cap = 0; cap < foreign.count; cap++) {
        if (foreign.source[cap] == foreign.source[first]) {
          if (cap < first) {
            return false;
          }
          partner.add(foreign, cap);
        }
      }
      return true;
    }

    private double areaOutside(Caps caps, int atom) {
      System.arraycopy(open, 0, left, 0, open.length);
      points.removeCovered(caps, left);
      return area(atom, left);
    }

    private double area(int atom, long[] mask) {
      return (double) reach[atom] * reach[atom] * points.weight(mask);
    }

    /** Sets the axes from three consecutive atoms, unless they lie on a line. */
    private boolean alignAxes(int first) {
      for (int i = 0; i < 3; i++) {
        axes[i] = xyz[3 * first + 3 + i] - xyz[3 * first + i];
        axes[3 + i] = xyz[3 * first + 6 + i] - xyz[3 * first + i];
      }
      return Vectors.normalize(axes, 0)
          && Vectors.unitCross(axes, 0, 3, 6)
          && Vectors.unitCross(axes, 6, 0, 3);
    }
  }
}
