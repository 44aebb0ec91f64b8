package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.Random;

/**
 * An endless series of a native's decoys that nothing has tidied: chains pulled apart, pushed
 * together, overlaid or placed anywhere, and noisy or random coordinates. A network that has seen
 * only plausible models has no reason to score these sensibly.
 */
public final class CrudeDecoys {
  private static final double NOISE_CHANCE = 0.3;

  private final Structure structure;
  private final int[][] contacts;
  private final Random random;

  private CrudeDecoys(Structure structure, int[][] contacts, long seed) {
    this.structure = structure;
    this.contacts = contacts;
    random = new Random(seed);
  }

  /** Starts a series, for a native that {@link Decoys#of} would take. */
  public static CrudeDecoys of(Structure complex, long seed) throws StructureException {
    return new CrudeDecoys(complex, Decoys.checkedContacts(complex), seed);
  }

  /** Makes the next decoy. */
  public Decoy next() {
    DockingPair sides = DockingPair.random(structure, contacts, random);
    Vec fixed = Geometry.centroid(sides.receptor().coordinates());
    Vec moving = Geometry.centroid(sides.ligand().coordinates());
    Vec outward = moving.minus(fixed).unit();
    RigidMotion turn =
        RigidMotion.ofQuaternion(
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian());
    double distance = moving.minus(fixed).length();
    return switch (random.nextInt(10)) {
      case 0, 1 ->
          posed(
              "pulled",
              sides,
              Geometry.taking(
                  RigidMotion.IDENTITY,
                  moving,
                  moving.plus(outward.times(Math.pow(40, random.nextDouble())))));
      case 2, 3 ->
          posed(
              "pushed",
              sides,
              Geometry.taking(
                  RigidMotion.IDENTITY,
                  moving,
                  moving.plus(outward.times(-Math.pow(15, random.nextDouble())))));
      case 4 -> posed("overlaid", sides, overlay(sides, Geometry.taking(turn, moving, fixed)));
      case 5, 6 ->
          posed(
              "placed",
              sides,
              Geometry.taking(
                  turn,
                  moving,
                  fixed.plus(
                      Geometry.randomDirection(random)
                          .times(distance * random.nextDouble(0.5, 1.6)))));
      case 7 ->
          random.nextBoolean()
              ? new Decoy(
                  "scrambled",
                  shaken(
                      structure.withCoordinates(new float[3 * structure.atomCount()]),
                      Math.cbrt(structure.atomCount()) * random.nextDouble(1.2, 3)))
              : new Decoy("melted", shaken(structure, random.nextDouble(2, 12)));
      default -> new Decoy("shaken", shaken(structure, random.nextDouble(0.1, 1)));
    };
  }

  /** Half the time puts atom on atom, as when a chain is written twice. */
  private RigidMotion overlay(DockingPair sides, RigidMotion otherwise) {
    int shared = 3 * Math.min(sides.ligand().atomCount(), sides.receptor().atomCount());
    return random.nextBoolean()
        ? otherwise
        : RigidMotion.fit(
            Arrays.copyOf(sides.ligand().coordinates(), shared),
            Arrays.copyOf(sides.receptor().coordinates(), shared));
  }

  /** Wrong poses get noise too, so that noise is no sign of a right one. */
  private Decoy posed(String method, DockingPair sides, RigidMotion motion) {
    Structure posed = sides.posed(motion);
    return new Decoy(
        method,
        random.nextDouble() < NOISE_CHANCE ? shaken(posed, random.nextDouble(0.1, 1)) : posed);
  }

  private Structure shaken(Structure still, double rmsd) {
    return Finishes.shaken(still, rmsd, random);
  }
}
