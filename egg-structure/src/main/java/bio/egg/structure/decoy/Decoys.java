package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An endless series of decoys of one native complex. The same native and seed give the same series.
 * Use it on one thread.
 *
 * <p>Of every ten, four are docked wrong poses, two are rigid perturbations of graded size, two are
 * near the native, and two keep its pose. Right and wrong poses get errors in their folds about
 * equally often, and all get the same {@link Refinement}.
 */
public final class Decoys {
  /** The most residues that a native may have. */
  public static final int MAX_RESIDUES = 30_000;

  /** The widest that it may be, in angstroms. */
  public static final int MAX_WIDTH = 1000;

  private enum Kind {
    REPACKED,
    MISFOLDED,
    NEAR,
    PERTURBED,
    DOCKED
  }

  private static final List<Kind> CYCLE =
      List.of(
          Kind.REPACKED,
          Kind.DOCKED,
          Kind.NEAR,
          Kind.DOCKED,
          Kind.PERTURBED,
          Kind.DOCKED,
          Kind.MISFOLDED,
          Kind.DOCKED,
          Kind.NEAR,
          Kind.PERTURBED);

  private static final double FOLD_ERROR_CHANCE = 0.3;
  private static final int PERTURBATION_TRIALS = 24;

  private final Structure structure;
  private final double effort;
  private final Random random;
  private final int[][] contacts;
  private int made;
  private int docked;
  private DockingPair sides;
  private @Nullable Docking docking;
  private @Nullable WrongPoses wrongPoses;

  private Decoys(Structure structure, int[][] contacts, double effort, long seed) {
    this.structure = structure;
    this.contacts = contacts;
    this.effort = effort;
    random = new Random(seed);
    sides = DockingPair.random(structure, contacts, random);
  }

  /**
   * Starts a series.
   *
   * @param effort of the docking, as in {@link Docking#search}
   * @throws StructureException if no two chains touch, or the complex is past the limits above
   */
  public static Decoys of(Structure complex, double effort, long seed) throws StructureException {
    return new Decoys(complex, checkedContacts(complex), effort, seed);
  }

  /**
   * Gives another program's model the refinement that decoys get, in the pose that it has. A
   * network that is trained on both learns that tidying a wrong pose does not make it right.
   *
   * @return nothing if no two chains touch
   * @throws StructureException if the model is past the limits above
   */
  public static Optional<Decoy> refined(Structure model, long seed) throws StructureException {
    try {
      return Optional.of(of(model, 1, seed).refine("refined", RigidMotion.IDENTITY, 0));
    } catch (StructureException e) {
      if (e.status() == Status.NO_INTERFACE) {
        return Optional.empty();
      }
      throw e;
    }
  }

  static int[][] checkedContacts(Structure complex) throws StructureException {
    if (complex.residueCount() > MAX_RESIDUES
        || complex.chainCount() > Reference.MAX_CHAINS
        || width(complex) > MAX_WIDTH) {
      throw new StructureException(
          Status.TOO_LARGE,
          "decoys are made of up to %d residues in %d chains, at most %d A across"
              .formatted(MAX_RESIDUES, Reference.MAX_CHAINS, MAX_WIDTH));
    }
    int[][] contacts = DockingPair.chainContacts(complex);
    if (Stream.of(contacts).flatMapToInt(Arrays::stream).allMatch(count -> count == 0)) {
      throw new StructureException(Status.NO_INTERFACE, "no two protein chains touch");
    }
    return contacts;
  }

  /** Makes the next decoy. */
  public Decoy next() {
    Kind kind = CYCLE.get(made % CYCLE.size());
    if (made++ > 0 && kind == Kind.REPACKED && structure.chainCount() > 2) {
      // Each round of ten cuts a larger assembly afresh.
      DockingPair other = DockingPair.random(structure, contacts, random);
      if (!Arrays.equals(other.chains(true), sides.chains(true))) {
        sides = other;
        docking = null;
        wrongPoses = null;
      }
    }
    return switch (kind) {
      case REPACKED -> refine("repacked", RigidMotion.IDENTITY, 0);
      case MISFOLDED -> refine("repacked", RigidMotion.IDENTITY, 1);
      case NEAR -> refine("near", displacement(random.nextDouble(1.5, 4)), FOLD_ERROR_CHANCE / 2);
      case PERTURBED -> perturbed();
      case DOCKED -> docked();
    };
  }

  /** Three in four of a homodimer's wrong poses are symmetric, as most predicted ones are. */
  Decoy docked() {
    if (wrongPoses == null) {
      wrongPoses = new WrongPoses(sides, docking(), contacts, effort);
    }
    Optional<RigidMotion> symmetric = docked++ % 4 == 1 ? Optional.empty() : wrongPoses.next(true);
    if (symmetric.isPresent()) {
      return refine("symmetric", symmetric.get(), FOLD_ERROR_CHANCE);
    }
    return wrongPoses
        .next(false)
        .map(motion -> refine("docked", motion, FOLD_ERROR_CHANCE))
        .orElseGet(this::perturbed);
  }

  /**
   * Draws a size of error, displaces the ligand several times, and lets it settle each time. Keeps
   * the pose that best combines a good fit with an error of that size.
   */
  Decoy perturbed() {
    double size = 3.5 * Math.pow(4, random.nextDouble());
    float[] face = face();
    Pose chosen =
        Stream.generate(() -> docking().settle(displacement(face, 1.2 * size)))
            .limit(PERTURBATION_TRIALS)
            .min(
                Comparator.comparingDouble(
                    pose ->
                        Math.abs(Math.log(pose.motion().rmsd(face, face) / size))
                            + 0.03 * Math.max(-20, pose.energy())))
            .orElseThrow();
    return refine("perturbed", chosen.motion(), FOLD_ERROR_CHANCE);
  }

  private RigidMotion displacement(double size) {
    return displacement(face(), size);
  }

  /** A random turn and shift that together move the ligand's face by about this RMSD. */
  private RigidMotion displacement(float[] face, double size) {
    Vec centre = Geometry.centroid(face);
    Vec axis = Geometry.randomDirection(random);
    double lever = Math.max(3, Geometry.rotation(axis, 1, centre).rmsd(face, face));
    double mix = random.nextDouble(Math.PI / 2);
    Vec end = centre.plus(Geometry.randomDirection(random).times(size * Math.sin(mix)));
    return Geometry.taking(
        Geometry.rotation(axis, size * Math.cos(mix) / lever, centre), centre, end);
  }

  /** The ligand's atoms near the receptor; all atoms, should the two sides not touch. */
  private float[] face() {
    float[] xyz = structure.coordinates();
    int[] near = sides.boundary(xyz, 6).atoms;
    return near.length == 0 ? sides.ligand().coordinates() : Points.gather(xyz, near);
  }

  private Decoy refine(String method, RigidMotion pose, double foldErrorChance) {
    float[] xyz = sides.posed(pose).coordinates();
    String error = random.nextDouble() < foldErrorChance ? misfold(xyz) : "";
    return new Decoy(method + error, Refinement.refine(sides, xyz, random));
  }

  private String misfold(float[] xyz) {
    FoldErrors errors = new FoldErrors(structure, xyz, random);
    int choice = random.nextInt(4);
    if (choice < 2 && errors.hinge()) {
      return "+hinge";
    } else if (choice == 2 && errors.shiftRegister()) {
      return "+shift";
    }
    return errors.loosenTerminus() ? "+terminus" : "";
  }

  private Docking docking() {
    if (docking == null) {
      docking = WrongPoses.softDocking(sides);
    }
    return docking;
  }

  private static double width(Structure complex) {
    float farthest = 0;
    for (int atom = 0; atom < complex.atomCount(); atom++) {
      farthest = Math.max(farthest, complex.distanceSquared(0, atom));
    }
    return Math.sqrt(farthest);
  }
}
