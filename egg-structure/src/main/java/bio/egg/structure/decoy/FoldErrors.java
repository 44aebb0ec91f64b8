package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.Vec;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Errors within a chain, made in place. Each method says whether it found room for its error. */
final class FoldErrors {
  private static final int SHORTEST_CHAIN = 30;
  private static final int TRIALS = 120;
  private static final float CLASH = 2.7f;

  /** The residues over which a register shift builds up, for each position that it shifts. */
  private static final int RAMP = 5;

  private final Structure structure;
  private final float[] xyz;
  private final Random random;
  private final int first;
  private final int end;

  /** Picks a chain, the longer the likelier. */
  FoldErrors(Structure structure, float[] xyz, Random random) {
    this.structure = structure;
    this.xyz = xyz;
    this.random = random;
    int chain = structure.chainOf(random.nextInt(structure.residueCount()));
    first = structure.residueStart(chain);
    end = structure.residueEnd(chain);
  }

  /** Swings the shorter part of the chain about one residue's phi and psi. */
  boolean hinge() {
    int length = end - first;
    Obstacles obstacles = new Obstacles();
    for (int trial = 0; trial < TRIALS && length >= SHORTEST_CHAIN; trial++) {
      int residue = first + random.nextInt(length / 6, length - length / 6);
      if (pivot(residue, Math.toRadians(random.nextDouble(15, 90)), obstacles, 3)) {
        return true;
      }
    }
    return false;
  }

  /** Gives one end of the chain new torsions, from the inside out. */
  boolean loosenTerminus() {
    if (end - first < SHORTEST_CHAIN) {
      return false;
    }
    int count = random.nextInt(5, Math.min(30, (end - first) / 4));
    boolean atStart = random.nextBoolean();
    boolean moved = false;
    Obstacles obstacles = new Obstacles();
    for (int depth = count; depth > 0; depth -= random.nextInt(1, 5)) {
      int residue = atStart ? first + depth : end - 1 - depth;
      for (int trial = 0; trial < 8; trial++) {
        if (pivot(residue, Math.toRadians(random.nextDouble(20, 100)), obstacles, 0)) {
          moved = true;
          obstacles = new Obstacles();
          break;
        }
      }
    }
    return moved;
  }

  /** Threads a stretch of the sequence one or two places along its own backbone. */
  boolean shiftRegister() {
    for (int trial = 0; trial < TRIALS && end - first >= SHORTEST_CHAIN; trial++) {
      int shift = random.nextInt(1, 3) * (random.nextBoolean() ? 1 : -1);
      int length = Math.min(end - first - 2, 2 * RAMP * Math.abs(shift) + random.nextInt(4, 30));
      int start = first + random.nextInt(end - first - length);
      if (IntStream.range(start, start + length).allMatch(this::hasTransPeptide)) {
        thread(start, start + length, shift);
        int from = Math.max(first, start - 3);
        new Relaxation(structure, xyz, from, Math.min(end, start + length + 3)).mend(400);
        return true;
      }
    }
    return false;
  }

  private void thread(int start, int last, int shift) {
    float[] before = xyz.clone();
    for (int residue = start + 1; residue < last; residue++) {
      double depth = Math.min(residue - start, last - residue) / (double) RAMP;
      double place = residue + Math.copySign(Math.min(Math.abs(shift), depth), shift);
      int lower = (int) place;
      int nearest = (int) Math.round(place);
      Vec from = Vec.at(before, structure.ca(lower));
      Vec step = Vec.at(before, structure.ca(lower + 1)).minus(from);
      Vec alpha = from.plus(step.times(place - lower));
      Geometry.taking(
              RigidMotion.fit(frame(before, residue), frame(before, nearest)),
              Vec.at(before, structure.ca(residue)),
              alpha)
          .move(xyz, structure.atomStart(residue), structure.atomEnd(residue));
      Vec carbonyl =
          Vec.at(before, structure.o(nearest)).minus(Vec.at(before, structure.c(nearest)));
      Vec carbon = Vec.at(xyz, structure.c(residue));
      carbon.plus(carbonyl).store(xyz, structure.o(residue));
    }
  }

  private float[] frame(float[] points, int residue) {
    int start = structure.atomStart(residue);
    return Arrays.copyOfRange(points, 3 * start, 3 * (start + 3));
  }

  private boolean hasBackbone(int residue) {
    return structure.o(residue) == structure.atomStart(residue) + Structure.O;
  }

  private boolean hasTransPeptide(int residue) {
    return structure.bondedToNext(residue)
        && hasBackbone(residue)
        && hasBackbone(residue + 1)
        && structure.distanceSquared(structure.ca(residue), structure.ca(residue + 1)) > 3.5 * 3.5;
  }

  /** Turns phi and psi, by angles whose root sum of squares is given, unless too much clashes. */
  private boolean pivot(int residue, double size, Obstacles obstacles, int clashesAllowed) {
    if (!hasBackbone(residue) || structure.aminoAcid(residue) == AminoAcid.PRO) {
      return false;
    }
    boolean head = residue - first < end - residue;
    double mix = random.nextDouble(2 * Math.PI);
    RigidMotion phi = turn(structure.n(residue), structure.ca(residue), size * Math.cos(mix));
    RigidMotion psi = turn(structure.ca(residue), structure.c(residue), size * Math.sin(mix));
    // The far bond turns first, while its axis is still where it was measured.
    RigidMotion near = head ? psi : phi;
    RigidMotion both = (head ? phi : psi).then(near);
    int start = structure.atomStart(head ? first : residue + 1);
    int stop = structure.atomEnd(head ? residue - 1 : end - 1);
    if (obstacles.clashes(both, start, stop, residue, clashesAllowed) > clashesAllowed) {
      return false;
    }
    both.move(xyz, start, stop);
    for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
      boolean oxygen = structure.slot(atom) == Structure.O;
      (!oxygen ? near : head ? RigidMotion.IDENTITY : both).move(xyz, atom, atom + 1);
    }
    return true;
  }

  private RigidMotion turn(int from, int to, double radians) {
    Vec point = Vec.at(xyz, from);
    Vec axis = Vec.at(xyz, to).minus(point).unit();
    return Geometry.rotation(axis, radians, point);
  }

  /** The backbone and CB atoms of the whole complex. Side chains can be packed around a clash. */
  private final class Obstacles {
    private final int[] atoms =
        IntStream.range(0, structure.atomCount())
            .filter(atom -> structure.slot(atom) <= Structure.CB)
            .toArray();
    private final NeighborSearch search = NeighborSearch.of(Points.gather(xyz, atoms), CLASH);
    private final NeighborSearch.Hits hits = new NeighborSearch.Hits();

    /** Counts the clashes of moved atoms with the rest, stopping once there are too many. */
    int clashes(RigidMotion motion, int start, int stop, int pivot, int allowed) {
      int count = 0;
      for (int atom = start; atom < stop && count <= allowed; atom++) {
        if (structure.slot(atom) <= Structure.CB) {
          Vec place = Geometry.moved(motion, Vec.at(xyz, atom));
          search.find((float) place.x(), (float) place.y(), (float) place.z(), hits);
          for (int hit = 0; hit < hits.count(); hit++) {
            int other = atoms[hits.point(hit)];
            count +=
                (other < start || other >= stop) && structure.residueOf(other) != pivot ? 1 : 0;
          }
        }
      }
      return count;
    }
  }
}
