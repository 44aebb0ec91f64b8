package bio.egg.structure.decoy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.Examples;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.internal.math.Points;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DockingTest {
  private static final Structure PROTEASE = Examples.protease();
  private static final RigidMotion AWAY =
      RigidMotion.rotation(new double[] {3, -1, 2}, 2.2, new double[] {90, 0, 0});

  @Test
  void putsSeparatedPartnersBackTogether() throws IOException {
    DockingPair apart = DockingPair.of(DockingPair.of(PROTEASE, 1).posed(AWAY), 1);
    List<Pose> poses = Docking.of(apart.receptor(), apart.ligand()).search(1);
    assertThat(poses).isSortedAccordingTo(Comparator.comparingDouble(Pose::energy));
    Structure best = apart.posed(poses.get(0).motion());
    assertThat(Reference.of(PROTEASE).compare(best).dockqWave()).isGreaterThan(0.8);
  }

  @Test
  void symmetricPosesAreHalfTurns() {
    Structure chain = PROTEASE.selectChains(0);
    List<Pose> poses = Docking.of(chain, AWAY.apply(chain)).searchSymmetric(AWAY.inverse(), 0.3);
    assertThat(poses)
        .hasSizeGreaterThan(10)
        .allSatisfy(
            pose ->
                assertThat(Math.toDegrees(AWAY.then(pose.motion()).angle())).isGreaterThan(165));
  }

  @Test
  void theGridIsExactAtItsNodesAndGivesItsOwnSlopeBetweenThem() {
    float[] xyz = {0, 0, 0, 3, 1, 2};
    int[] kinds = {PairPotential.ACCEPTOR, PairPotential.APOLAR};
    EnergyGrid grid = new EnergyGrid(xyz, kinds);
    float[] gradient = new float[3];
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      float[] at = new float[3];
      for (int axis = 0; axis < 3; axis++) {
        at[axis] = 0.9f * random.nextInt(2, 12) - PairPotential.RANGE;
      }
      float exact = 0;
      for (int atom = 0; atom < kinds.length; atom++) {
        float squared = Points.distanceSquared(at, 0, xyz, atom);
        exact += PairPotential.energy(PairPotential.DONOR, kinds[atom], squared);
      }
      assertThat(energy(grid, at, gradient)).isCloseTo(exact, within(1e-3f));
      float[] inside = {at[0] + 0.2f, at[1] + 0.3f, at[2] + 0.4f};
      float here = energy(grid, inside, gradient);
      int axis = trial % 3;
      inside[axis] += 0.25f;
      float rise = energy(grid, inside, new float[3]) - here;
      assertThat(gradient[axis]).isCloseTo(rise / 0.25f, within(1e-3f));
    }
  }

  private static float energy(EnergyGrid grid, float[] at, float[] gradient) {
    return grid.energy(PairPotential.DONOR, at[0], at[1], at[2], gradient);
  }
}
