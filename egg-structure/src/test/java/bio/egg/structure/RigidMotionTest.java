package bio.egg.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RigidMotionTest {
  @Test
  void turnsRightHandedAboutAnAxisThroughAPoint() {
    RigidMotion turn =
        RigidMotion.rotation(new double[] {0, 0, 5}, Math.PI / 2, new double[] {1, 0, 0});
    assertThat(turn.apply(new float[] {2, 0, 3}))
        .containsExactly(new float[] {1, 1, 3}, within(1e-6f));
    assertThat(turn.then(RigidMotion.translation(1, 0, 0)).apply(new float[] {2, 0, 3}))
        .containsExactly(new float[] {2, 1, 3}, within(1e-6f));
    assertThat(turn.angle()).isCloseTo(Math.PI / 2, within(1e-12));
  }

  @Test
  void fitsAnyMotionOfAnyNumberOfPoints() {
    Random random = new Random(3);
    for (int trial = 0; trial < 200; trial++) {
      float[] points = Arrays.copyOf(Texts.SMALL.coordinates(), 3 * (1 + trial % 20));
      double[] axis = random.doubles(3, -1, 1).toArray();
      double angle = trial % 3 == 0 ? Math.PI : random.nextDouble(7);
      RigidMotion motion = RigidMotion.rotation(axis, angle, random.doubles(3, -99, 99).toArray());
      float[] moved = motion.apply(points);
      assertThat(RigidMotion.fit(points, moved).rmsd(points, moved)).isLessThan(1e-3);
      assertThat(motion.inverse().rmsd(moved, points)).isLessThan(1e-3);
    }
  }

  @Test
  void neverReflects() {
    float[] points = Texts.SMALL.coordinates();
    float[] mirrored = points.clone();
    for (int i = 0; i < points.length; i += 3) {
      mirrored[i] = -points[i];
    }
    assertThat(RigidMotion.fit(points, mirrored).rmsd(points, mirrored)).isGreaterThan(1);
  }
}
