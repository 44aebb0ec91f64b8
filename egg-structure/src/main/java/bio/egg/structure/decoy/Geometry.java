package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.random.RandomGenerator;

/** Directions, torsions and rigid motions, in terms of {@link Vec}. */
final class Geometry {
  private Geometry() {}

  /** A unit vector at right angles to a unit vector. */
  static Vec perpendicular(Vec a) {
    return a.cross(Math.abs(a.x()) < 0.6 ? new Vec(1, 0, 0) : new Vec(0, 1, 0)).unit();
  }

  static Vec randomDirection(RandomGenerator random) {
    return new Vec(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).unit();
  }

  static Vec centroid(float[] points) {
    return Vec.of(Points.centroid(points, 0, points.length / 3));
  }

  /** The torsion angle of four points about the middle two, in radians. */
  static double dihedral(Vec a, Vec b, Vec c, Vec d) {
    return Vec.torsion(b.minus(a), c.minus(b), d.minus(c));
  }

  static RigidMotion rotation(Vec axis, double radians, Vec point) {
    return RigidMotion.rotation(axis.toArray(), radians, point.toArray());
  }

  /** A motion's rotation, with the translation that takes one point to another. */
  static RigidMotion taking(RigidMotion motion, Vec from, Vec to) {
    return motion.taking(from.toArray(), to.toArray());
  }

  static Vec moved(RigidMotion motion, Vec point) {
    return Vec.of(motion.apply(point.toArray()));
  }
}
