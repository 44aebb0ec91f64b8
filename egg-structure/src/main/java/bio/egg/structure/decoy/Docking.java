package bio.egg.structure.decoy;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rigid-body docking of a ligand, of one or more chains, onto a receptor. Immutable.
 *
 * <p>Geometric hashing proposes thousands of poses in which two patches of surface fit. They are
 * scored on a grid. Three rounds of minimisation follow, each longer than the last and on fewer
 * poses. Nothing is random, and where the ligand lies at the start does not matter. The search is
 * quickest with the larger partner as the receptor.
 */
public final class Docking {
  private static final double POINT_SPACING = 1.5;
  private static final double ANCHOR_SPACING = 4.2;
  private static final int POSES_PER_ANCHOR = 100;
  private static final int FIRST_ROUND = 2000;

  private static final int LEAST_KEPT = 120;

  /** Poses whose ligands lie closer than this RMSD count as one. */
  private static final double SAME_POSE = 4;

  private final EnergyGrid grid;
  private final SurfacePoints receptorSurface;
  private final SurfacePoints ligandSurface;
  private final float[] ligand;
  private final int[] kinds;

  /** An even sample of the ligand's surface atoms, for the first, rough score. */
  private final float[] sample;

  /** A dozen of its atoms, for the distance between two poses. */
  private final float[] landmarks;

  private Docking(Structure receptor, Structure ligand) {
    float[] receptorAtoms = receptor.coordinates();
    grid = new EnergyGrid(receptorAtoms, PairPotential.kinds(receptor));
    receptorSurface = new SurfacePoints(receptorAtoms, POINT_SPACING);
    this.ligand = ligand.coordinates();
    kinds = PairPotential.kinds(ligand);
    ligandSurface = new SurfacePoints(this.ligand, POINT_SPACING);
    float[] exposed = Points.gather(this.ligand, ligandSurface.exposedAtoms);
    sample = Points.gather(exposed, SurfacePoints.thin(exposed, 2));
    landmarks =
        Points.gather(
            this.ligand, IntStream.range(0, 12).map(i -> i * kinds.length / 12).toArray());
  }

  /** Prepares the surfaces and the grid. */
  public static Docking of(Structure receptor, Structure ligand) {
    return new Docking(receptor, ligand);
  }

  /**
   * Searches all round both partners.
   *
   * @param effort how many poses to try, relative to the usual 1; time grows in proportion
   * @return distinct poses, the best first
   */
  public List<Pose> search(double effort) {
    int[] anchors =
        SurfacePoints.thin(ligandSurface.points, ANCHOR_SPACING / Math.sqrt(checked(effort)));
    return refine(
        new PoseVoting(receptorSurface).poses(ligandSurface, anchors, POSES_PER_ANCHOR), effort);
  }

  /**
   * Searches the poses with a two-fold axis, for a ligand that is a copy of the receptor.
   *
   * @param ontoReceptor lays the ligand on the receptor
   */
  public List<Pose> searchSymmetric(RigidMotion ontoReceptor, double effort) {
    int[] anchors =
        SurfacePoints.thin(receptorSurface.points, 3.2 / Math.pow(checked(effort), 0.25));
    float[] points = Points.gather(receptorSurface.points, anchors);
    float[] normals = Points.gather(receptorSurface.normals, anchors);
    List<RigidMotion> starts = new ArrayList<>();
    // The half turn that swaps two points of the surface, and opposes their normals.
    NeighborSearch.of(points, 22)
        .forEachPair(
            (i, j, squared) -> {
              Vec chord = Vec.at(points, j).minus(Vec.at(points, i));
              Vec along = chord.unit();
              Vec axis = Vec.at(normals, i).minus(Vec.at(normals, j));
              double skew = axis.dot(along);
              if (Math.abs(skew) < 0.5 && axis.length() < 1.6) {
                Vec middle = Vec.at(points, i).plus(chord.times(0.5));
                Vec mean = Vec.at(normals, i).plus(Vec.at(normals, j));
                Vec upright = mean.cross(along).unit();
                starts.add(ontoReceptor.then(Geometry.rotation(upright, Math.PI, middle)));
              }
            });
    RigidMotion back = ontoReceptor.inverse();
    float[] home = ontoReceptor.apply(landmarks);
    return refine(starts, effort / 2).stream()
        .filter(
            pose -> pose.motion().then(back).then(pose.motion()).rmsd(landmarks, home) < SAME_POSE)
        .toList();
  }

  /** The nearest pose in which the ligand rests on the receptor. */
  public Pose settle(RigidMotion start) {
    return minimize(minimize(minimize(start, 8).motion(), 12).motion(), 20);
  }

  /** The number of the ligand's atoms within reach of the receptor: a measure of buried area. */
  int contactAtoms(RigidMotion motion) {
    return grid.near(ligand, motion, new int[kinds.length]);
  }

  private List<Pose> refine(List<RigidMotion> starts, double effort) {
    int count = (int) Math.ceil(FIRST_ROUND * effort);
    List<Pose> poses =
        best(starts.stream().map(start -> new Pose(start, grid.roughEnergy(sample, start))), count);
    for (int evaluations : new int[] {7, 12, 24}) {
      count = (count + 2) / 3;
      int kept = Math.max(count, LEAST_KEPT);
      poses = best(poses.stream().map(pose -> minimize(pose.motion(), evaluations)), kept);
    }
    return distinct(poses);
  }

  private static List<Pose> best(Stream<Pose> poses, int count) {
    return poses.sorted(Comparator.comparingDouble(Pose::energy)).limit(count).toList();
  }

  /** Only the atoms near the receptor at the start take part. */
  private Pose minimize(RigidMotion start, int evaluations) {
    int[] near = new int[kinds.length];
    near = Arrays.copyOf(near, grid.near(ligand, start, near));
    int[] nearKinds = Arrays.stream(near).map(atom -> kinds[atom]).toArray();
    return new RigidMinimizer(grid, Points.gather(ligand, near), nearKinds)
        .minimize(start, evaluations);
  }

  private List<Pose> distinct(List<Pose> poses) {
    List<Pose> kept = new ArrayList<>();
    List<float[]> places = new ArrayList<>();
    for (Pose pose : poses) {
      if (places.stream().allMatch(place -> pose.motion().rmsd(landmarks, place) > SAME_POSE)) {
        kept.add(pose);
        places.add(pose.motion().apply(landmarks));
      }
    }
    return List.copyOf(kept);
  }

  private static double checked(double effort) {
    if (!(effort >= 0.01 && effort <= 100)) {
      throw new IllegalArgumentException("the effort must be from 0.01 to 100, not " + effort);
    }
    return effort;
  }
}
