package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The tidying that every docked or displaced decoy gets, whether its pose is right or wrong: a
 * slight warp of each chain, new side chains at the interfaces, small rigid moves, and relief of
 * the clashes that remain. Nothing here knows the native pose, so only the interface itself tells
 * decoys apart.
 */
public final class Refinement {
  /** The range of the warp's root mean square, in angstroms. */
  private static final double LEAST_WARP = 0.15;

  private static final double MOST_WARP = 0.55;
  private static final int WAVES = 4;
  private static final int RELIEF_SWEEPS = 20;

  /** How far the ligand may move in one minimisation before its lists of neighbours are stale. */
  private static final double SKIN = 1.2;

  private static final int EVALUATIONS = 6;

  private Refinement() {}

  /** Moves a complex's ligand, and refines the result. Equal seeds give equal results. */
  public static Structure refine(DockingPair sides, RigidMotion pose, long seed) {
    return refine(sides, sides.posed(pose).coordinates(), new Random(seed));
  }

  /** Refines new coordinates for the complex, which are changed in place. */
  static Structure refine(DockingPair sides, float[] xyz, Random random) {
    Structure structure = sides.structure();
    int[] kinds = PairPotential.kinds(structure);
    double size = random.nextDouble(LEAST_WARP, MOST_WARP);
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      warp(structure, xyz, chain, size, random);
    }
    Repacking repacking =
        new Repacking(structure, xyz, kinds, Repacking.touchingOrClashing(structure, xyz, kinds));
    repacking.place();
    repacking.move(sides, minimize(sides, xyz, kinds));
    repacking.sweep(Repacking.Search.ALL_ROTAMERS);
    repacking.move(sides, minimize(sides, xyz, kinds));
    repacking.sweep(Repacking.Search.SAME_ROTAMER);
    new Relaxation(structure, xyz, 0, structure.residueCount()).relieve(kinds, RELIEF_SWEEPS);
    return structure.withCoordinates(xyz);
  }

  /** Shifts whole residues along a few long waves, like a predictor's small errors. */
  private static void warp(
      Structure structure, float[] xyz, int chain, double size, Random random) {
    for (int wave = 0; wave < WAVES; wave++) {
      Vec across = Geometry.randomDirection(random);
      double[] shift = Geometry.randomDirection(random).toArray();
      double wavenumber = 2 * Math.PI / random.nextDouble(25, 60);
      double phase = random.nextDouble(2 * Math.PI);
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
        Vec place = Vec.at(xyz, structure.atomStart(r));
        double height =
            size * Math.sqrt(2.0 / WAVES) * Math.sin(wavenumber * across.dot(place) + phase);
        for (int i = 3 * structure.atomStart(r); i < 3 * structure.atomEnd(r); i++) {
          xyz[i] += (float) (height * shift[i % 3]);
        }
      }
    }
  }

  private static RigidMotion minimize(DockingPair sides, float[] xyz, int[] kinds) {
    DockingPair.Boundary boundary = sides.boundary(xyz, PairPotential.RANGE + SKIN);
    float[] slope = new float[1];
    RigidMinimizer.Field field =
        (index, x, y, z, gradient) -> {
          int kind = kinds[boundary.atoms[index]];
          float energy = 0;
          Arrays.fill(gradient, 0);
          for (int other : boundary.partners[index]) {
            float dx = x - xyz[3 * other];
            float dy = y - xyz[3 * other + 1];
            float dz = z - xyz[3 * other + 2];
            energy +=
                PairPotential.smoothEnergy(kind, kinds[other], dx * dx + dy * dy + dz * dz, slope);
            gradient[0] += 2 * slope[0] * dx;
            gradient[1] += 2 * slope[0] * dy;
            gradient[2] += 2 * slope[0] * dz;
          }
          return energy;
        };
    int[] labels = IntStream.range(0, boundary.atoms.length).toArray();
    return new RigidMinimizer(field, Points.gather(xyz, boundary.atoms), labels)
        .minimize(RigidMotion.IDENTITY, EVALUATIONS)
        .motion();
  }
}
