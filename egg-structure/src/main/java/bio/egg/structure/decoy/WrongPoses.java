package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Superposition;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Wrong docked poses of a complex. Those whose interface is about as large as the true one come
 * first.
 */
final class WrongPoses {
  /**
   * A pose that fits this many times better than a typical good one does so because the partners
   * were solved touching that way: it is another interface of the assembly, or of the crystal.
   */
  private static final double TOO_GOOD = 1.6;

  private static final int TYPICAL_RANK = 7;
  private static final double SIZE_WEIGHT = 1;
  private static final double MOST_QS = 0.2;
  private static final Set<AminoAcid> PLIANT =
      Set.of(AminoAcid.ARG, AminoAcid.LYS, AminoAcid.GLU, AminoAcid.GLN, AminoAcid.MET);

  private final DockingPair sides;
  private final List<Reference> trueInterfaces = new ArrayList<>();
  private final Deque<Pose> free;
  private final Deque<Pose> symmetric = new ArrayDeque<>();

  /** Docks the two sides. {@code contacts} is from {@link DockingPair#chainContacts}. */
  WrongPoses(DockingPair sides, Docking docking, int[][] contacts, double effort) {
    this.sides = sides;
    for (int i = 0; i < contacts.length; i++) {
      for (int j = i + 1; j < contacts.length; j++) {
        if (contacts[i][j] > 0) {
          trueInterfaces.add(Reference.of(sides.structure().selectChains(i, j)));
        }
      }
    }
    Optional<RigidMotion> copy = ligandOntoReceptor();
    free = ranked(docking, docking.search(copy.isPresent() ? Math.max(0.01, effort / 2) : effort));
    copy.ifPresent(
        onto -> symmetric.addAll(ranked(docking, docking.searchSymmetric(onto, effort))));
  }

  /** Prepares docking without the tips of long side chains, which repacking can move aside. */
  static Docking softDocking(DockingPair sides) {
    return Docking.of(trimmed(sides.receptor()), trimmed(sides.ligand()));
  }

  /** The next best pose, with a two-fold axis or without; none when they have run out. */
  Optional<RigidMotion> next(boolean withAxis) {
    Deque<Pose> poses = withAxis ? symmetric : free;
    while (!poses.isEmpty()) {
      RigidMotion motion = poses.remove().motion();
      if (!hasTrueInterface(sides.posed(motion))) {
        return Optional.of(motion);
      }
    }
    return Optional.empty();
  }

  private static Deque<Pose> ranked(Docking docking, List<Pose> poses) {
    if (poses.isEmpty()) {
      return new ArrayDeque<>();
    }
    double typical = -Math.abs(poses.get(Math.min(TYPICAL_RANK, poses.size() - 1)).energy());
    double trueSize = 1 + docking.contactAtoms(RigidMotion.IDENTITY);
    return new ArrayDeque<>(
        poses.stream()
            .filter(pose -> pose.energy() < 0 && pose.energy() > TOO_GOOD * typical)
            .map(
                pose -> {
                  double misfit =
                      Math.abs(Math.log(docking.contactAtoms(pose.motion()) / trueSize));
                  return new Pose(pose.motion(), pose.energy() - SIZE_WEIGHT * typical * misfit);
                })
            .sorted(Comparator.comparingDouble(Pose::energy))
            .toList());
  }

  /** Whether a ligand chain meets a receptor chain as any two chains of the native do. */
  private boolean hasTrueInterface(Structure posed) {
    int[][] contacts = DockingPair.chainContacts(posed);
    for (int i : sides.chains(true)) {
      for (int j : sides.chains(false)) {
        if (contacts[Math.min(i, j)][Math.max(i, j)] > 0) {
          Structure pair = posed.selectChains(i, j);
          if (trueInterfaces.stream()
              .anyMatch(
                  truth -> compare(truth, pair).filter(c -> c.qsBest() > MOST_QS).isPresent())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** For a homodimer, the motion that lays one chain on the other. */
  private Optional<RigidMotion> ligandOntoReceptor() {
    if (sides.structure().chainCount() != 2) {
      return Optional.empty();
    }
    Structure ligand = sides.ligand();
    Structure receptor = sides.receptor();
    return compare(Reference.of(receptor), ligand)
        .map(comparison -> onto(ligand, receptor, comparison));
  }

  /** The motion that lays a model on the reference that it was compared with. */
  static RigidMotion onto(Structure model, Structure reference, Comparison comparison) {
    int[] partners = comparison.residuePairing();
    float[] from = model.coordinates();
    float[] to = reference.coordinates();
    Superposition fit = new Superposition();
    for (int r = 0; r < partners.length; r++) {
      if (partners[r] >= 0) {
        fit.add(from, model.representative(r), to, reference.representative(partners[r]));
      }
    }
    return fit.motion();
  }

  private static Optional<Comparison> compare(Reference reference, Structure model) {
    try {
      return Optional.of(reference.compare(model));
    } catch (StructureException unrelated) {
      return Optional.empty();
    }
  }

  private static Structure trimmed(Structure structure) {
    return Residues.edited(
        structure,
        (r, atoms) -> {
          if (PLIANT.contains(structure.aminoAcid(r)) && Residues.hasFrame(structure, r)) {
            Residues.clear(atoms, Structure.CB + 2, atoms.length);
          }
        });
  }
}
