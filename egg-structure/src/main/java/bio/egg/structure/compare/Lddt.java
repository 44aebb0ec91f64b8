package bio.egg.structure.compare;

import bio.egg.structure.Points;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.NearbyAtoms.Distances;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The local distance difference test (Mariani et al. 2013) against one reference, within and
 * between chains, with no check of stereochemistry. OXT takes no part.
 */
final class Lddt {
  /** For each reference residue and for all, the thresholds passed and the thresholds tried. */
  static final class Result {
    final long[] passed;
    final long[] tried;

    Result(int residues) {
      passed = new long[residues];
      tried = new long[residues];
    }

    double overall() {
      return (double) Arrays.stream(passed).sum() / Arrays.stream(tried).sum();
    }

    double residue(int residue) {
      return (double) passed[residue] / tried[residue];
    }
  }

  /** How many of 0.5, 1, 2 and 4 A a difference is under, by its number of half angstroms. */
  private static final int[] PASSED = {4, 3, 2, 2, 1, 1, 1, 1, 0};

  /** The distances take 2 kB an atom. Larger references find them again for each model. */
  private static final int MOST_ATOMS_KEPT = 40_000;

  private final Complex reference;
  private final NearbyAtoms nearby;

  /** For each atom, the one whose name it could as well have, or itself. */
  private final int[] twin;

  private final List<Distances[]> kept;

  Lddt(Complex reference) {
    this.reference = reference;
    twin = IntStream.range(0, reference.atomCount()).toArray();
    for (int residue = 0; residue < reference.residueCount(); residue++) {
      int[] names = AtomNames.alike(reference.residue(residue));
      for (int i = 0; i < names.length; i++) {
        int atom = reference.atom(residue, names[i]);
        int other = reference.atom(residue, names[i ^ 1]);
        if (atom >= 0 && other >= 0) {
          twin[atom] = other;
        }
      }
    }
    nearby = new NearbyAtoms(reference, twin);
    int residues = twin.length <= MOST_ATOMS_KEPT ? reference.residueCount() : 0;
    kept = IntStream.range(0, residues).mapToObj(nearby::of).toList();
  }

  /** Scores a model, given each reference residue's partner in it or -1. */
  Result score(Complex model, int[] partners) {
    float[] xyz = inReferenceOrder(model, partners);
    // One counter to an atom: pairs in the high half, thresholds passed in the low half.
    long[] counters = new long[twin.length];
    // Backwards, so that the ambiguous atoms that a residue is measured to have their names by
    // then.
    for (int residue = partners.length - 1; residue >= 0; residue--) {
      Distances[] distances = kept.isEmpty() ? nearby.of(residue) : kept.get(residue);
      chooseNames(xyz, residue, distances);
      for (int i = 0; i < distances.length; i++) {
        count(xyz, reference.atomStart(residue) + i, distances[i], counters);
      }
    }
    Result result = new Result(partners.length);
    for (int residue = 0; residue < partners.length; residue++) {
      for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
        result.passed[residue] += (int) counters[atom];
        result.tried[residue] += 4 * (counters[atom] >>> 32);
      }
    }
    return result;
  }

  private static void count(float[] xyz, int atom, Distances distances, long[] counters) {
    int[] partners = distances.partners;
    float[] lengths = distances.lengths;
    long sum = 0;
    for (int i = 0; i < partners.length; i++) {
      long both = (1L << 32) + passed(xyz, atom, partners[i], lengths[i]);
      sum += both;
      counters[partners[i]] += both;
    }
    counters[atom] += sum;
  }

  private static int passed(float[] xyz, int atom, int partner, float length) {
    float found = (float) Math.sqrt(Points.distanceSquared(xyz, atom, xyz, partner));
    int beyond = (int) (2 * Math.abs(found - length)) - 8;
    return PASSED[8 + (beyond & (beyond >> 31))];
  }

  /** Swaps a residue's ambiguous atoms if they then agree better with the unambiguous ones. */
  private void chooseNames(float[] xyz, int residue, Distances[] distances) {
    int gain = 0;
    for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
      if (twin[atom] != atom) {
        gain += gainFromTwin(xyz, atom, distances[atom - reference.atomStart(residue)]);
      }
    }
    for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
      for (int axis = 0; axis < 3 && gain > 0 && twin[atom] > atom; axis++) {
        float value = xyz[3 * atom + axis];
        xyz[3 * atom + axis] = xyz[3 * twin[atom] + axis];
        xyz[3 * twin[atom] + axis] = value;
      }
    }
  }

  private int gainFromTwin(float[] xyz, int atom, Distances distances) {
    int other = twin[atom];
    int gain = 0;
    for (int i = 0; i < distances.unambiguous; i++) {
      gain += passed(xyz, other, distances.partners[i], distances.lengths[i]);
      gain -= passed(xyz, atom, distances.partners[i], distances.lengths[i]);
    }
    return gain;
  }

  /** Missing atoms go far from all others and from each other, so that their distances fail. */
  private float[] inReferenceOrder(Complex model, int[] partners) {
    float[] xyz = new float[3 * twin.length];
    for (int residue = 0; residue < partners.length; residue++) {
      for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
        int found =
            partners[residue] < 0 ? -1 : model.atom(partners[residue], reference.atomName(atom));
        if (found < 0) {
          xyz[3 * atom] = 2 * Structure.MAX_COORDINATE + 128f * atom;
        } else {
          System.arraycopy(model.xyz, 3 * found, xyz, 3 * atom, 3);
        }
      }
    }
    return xyz;
  }
}
