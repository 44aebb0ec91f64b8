package bio.egg.structure.internal.surface;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SurfaceTest {
  /** Alanines whose atoms are scattered about as densely as a protein's, in chains side by side. */
  private static Structure cloud(long seed, int chains) {
    Random random = new Random(seed);
    StructureBuilder builder = Structure.builder();
    for (int chain = 0; chain < chains; chain++) {
      builder.chain("C" + chain);
      for (int residue = 0; residue < 12; residue++) {
        builder.residue(AminoAcid.ALA, residue);
        for (int slot = 0; slot < 5; slot++) {
          builder.atom(
              slot, 5 * chain + random.nextDouble(5), random.nextDouble(14), random.nextDouble(14));
        }
      }
    }
    return builder.build();
  }

  private static Structure carbons(double[][]... chains) {
    StructureBuilder builder = Structure.builder();
    for (int chain = 0; chain < chains.length; chain++) {
      builder.chain("C" + chain);
      for (int i = 0; i < chains[chain].length; i++) {
        double[] at = chains[chain][i];
        builder.residue(AminoAcid.ALA, i).atom("CA", at[0], at[1], at[2]);
      }
    }
    return builder.build();
  }

  @Test
  void theTableGivesWhatTestingEveryPointGives() {
    Random random = new Random(1);
    for (SpherePoints points :
        List.of(SpherePoints.pisa(), SpherePoints.spiral(1), SpherePoints.spiral(129))) {
      for (int trial = 0; trial < 2000; trial++) {
        Caps caps = new Caps();
        for (int cap = 0; cap <= trial % 6; cap++) {
          caps.addSphere(
              random.nextInt(13) / 2f - 3,
              (float) random.nextGaussian(),
              trial % 7 == 0 ? 0 : 2 * (float) random.nextGaussian(),
              2,
              random.nextFloat(1, 3),
              cap);
        }
        long[] mask = points.mask();
        points.removeCovered(caps, mask);
        BitSet expected = new BitSet();
        for (int i = 0; i < points.count(); i++) {
          expected.set(i, !caps.anyContains(points.x[i], points.y[i], points.z[i]));
        }
        assertThat(BitSet.valueOf(mask)).isEqualTo(expected);
      }
    }
  }

  @Test
  void twoSpheresHaveTheAreaOfTheFormula() {
    Structure pair = carbons(new double[][] {{0, 0, 0}}, new double[][] {{1, 2, 2}});
    AtomAreas areas =
        new AccessibleArea(
                Radii.of((acid, name) -> 2),
                1,
                SpherePoints.spiral(4096),
                AccessibleArea.Frame.FILE)
            .measure(pair);
    assertThat(areas.alone(0)).isCloseTo(36 * Math.PI, within(1e-9));
    assertThat(areas.inComplex(0)).isCloseTo(27 * Math.PI, within(0.1));
  }

  @Test
  void aBurialIsWhatThatPartnerAloneCovers() {
    Structure trimer = cloud(2, 3);
    AtomAreas pair = AccessibleArea.standard().measure(trimer.selectChains(0, 1));
    double[] buried = new double[trimer.chainAtomEnd(0)];
    for (AtomAreas.Burial burial : AccessibleArea.standard().measure(trimer).burials()) {
      if (burial.atom() < buried.length && burial.partner() == 1) {
        buried[burial.atom()] = burial.area();
      }
    }
    assertThat(Arrays.stream(buried).sum()).isGreaterThan(100);
    for (int atom = 0; atom < buried.length; atom++) {
      assertThat(buried[atom]).isCloseTo(pair.alone(atom) - pair.inComplex(atom), within(1e-9));
    }
  }

  @Test
  void turningAModelLeavesTheStandardAreas() {
    Structure dimer = cloud(3, 2);
    float[] xyz = dimer.coordinates();
    for (int i = 0; i < xyz.length; i += 3) {
      float x = xyz[i];
      xyz[i] = 0.6f * x - 0.8f * xyz[i + 2];
      xyz[i + 2] = 0.8f * x + 0.6f * xyz[i + 2];
    }
    AtomAreas before = AccessibleArea.standard().measure(dimer);
    AtomAreas after = AccessibleArea.standard().measure(dimer.withCoordinates(xyz));
    for (int residue = 0; residue < dimer.residueCount(); residue++) {
      assertThat(after.residueInComplex(residue))
          .isCloseTo(before.residueInComplex(residue), within(1e-9));
    }
  }

  @Test
  void dotsLieWhereAFreeProbeTouchesTheMolecule() {
    Structure molecule = cloud(4, 1);
    float[] xyz = molecule.coordinates();
    float[] reach = Radii.LAWRENCE_COLMAN.withProbe(molecule, ExcludedSurface.PROBE);
    boolean[] all = new boolean[reach.length];
    Arrays.fill(all, true);
    Dots dots =
        new ExcludedSurface(xyz, reach, NeighborSearch.of(xyz, 8), all, 0, reach.length).exposed;
    double[] flux = new double[3];
    double worst = 0;
    for (int dot = 0; dot < dots.count; dot++) {
      double clearance = Double.MAX_VALUE;
      for (int atom = 0; atom < reach.length; atom++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
          squared +=
              Math.pow(
                  dots.xyz[3 * dot + axis]
                      + ExcludedSurface.PROBE * dots.normals[3 * dot + axis]
                      - xyz[3 * atom + axis],
                  2);
        }
        clearance = Math.min(clearance, Math.sqrt(squared) - reach[atom]);
      }
      worst = Math.max(worst, Math.abs(clearance));
      for (int axis = 0; axis < 3; axis++) {
        flux[axis] += dots.normals[3 * dot + axis] / dots.count;
      }
    }
    assertThat(dots.count).isGreaterThan(5000);
    assertThat(worst).isLessThan(0.01);
    // The normals of a closed, evenly dotted surface sum to nothing.
    assertThat(flux).containsExactly(new double[3], within(0.01));
  }

  @Test
  void sheetsThatMeshScoreHigherThanSheetsApart() {
    assertThat(sheets(3.45).sc()).isGreaterThan(0.8);
    assertThat(sheets(5.5).sc()).isBetween(0.05, 0.3);
    assertThat(sheets(9).sc()).isNaN();
  }

  private static ShapeComplementarity sheets(double gap) {
    double[][] lower = new double[64][];
    double[][] upper = new double[64][];
    for (int row = 0; row < 8; row++) {
      for (int column = 0; column < 8; column++) {
        lower[8 * row + column] = new double[] {2 * row + 0.01 * column * column, 2 * column, 0};
        upper[8 * row + column] =
            new double[] {2 * row + 1 + 0.01 * column * column, 2 * column + 1, gap};
      }
    }
    return ShapeComplementarity.of(
        carbons(lower, upper),
        IntStream.range(0, 64).toArray(),
        IntStream.range(64, 128).toArray());
  }
}
