package bio.egg.structure.compare;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The local distance difference test (Mariani et al. 2013) against one reference, within and
 * between chains, with no check of stereochemistry. OXT takes no part.
 */
final class Lddt {
  private static final int THRESHOLDS = 4;

  /** For each reference residue, its distances and the thresholds that they passed. */
  static final class Result {
    private final double[] passed;
    private final double[] tried;

    private Result(int residues) {
      passed = new double[residues];
      tried = new double[residues];
    }

    double overall() {
      return Arrays.stream(passed).sum() / Arrays.stream(tried).sum() / THRESHOLDS;
    }

    double residue(int residue) {
      return passed[residue] / tried[residue] / THRESHOLDS;
    }
  }

  private final Complex reference;
  private final float[][] coordinates;
  private final int[] residueOf;

  /** For each atom, the one whose name it could as well have, or itself. */
  private final int[] twin;

  private final BitSet ambiguous = new BitSet();

  /** For each residue, the starts and ends of the runs of atoms that may be within the radius. */
  private final int[][] earlier;

  private final int[][] later;
  private int mostNearby;

  Lddt(Complex reference) {
    this.reference = reference;
    coordinates = new float[3][reference.atomCount()];
    residueOf = new int[reference.atomCount()];
    twin = new int[reference.atomCount()];
    earlier = new int[reference.residueCount()][];
    later = new int[earlier.length][];
    NeighborSearch search = NeighborSearch.of(reference.spheres.get().centres, NearbyAtoms.RADIUS);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    for (int residue = 0; residue < earlier.length; residue++) {
      listAtoms(residue);
      findNeighbours(residue, search, hits);
    }
  }

  private void listAtoms(int residue) {
    for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
      place(
          coordinates, atom, reference.xyz, reference.atomName(atom) == AtomNames.OXT ? -1 : atom);
      residueOf[atom] = residue;
      twin[atom] = atom;
    }
    int[] names = AtomNames.alike(reference.residue(residue));
    for (int i = 0; i < names.length; i++) {
      int atom = reference.atom(residue, names[i]);
      int other = reference.atom(residue, names[i ^ 1]);
      if (atom >= 0 && other >= 0) {
        twin[atom] = other;
        ambiguous.set(residue);
      }
    }
  }

  /** An atom that is missing (-1) goes far from all others, also from other missing ones. */
  private static void place(float[][] coordinates, int atom, float[] xyz, int source) {
    for (int axis = 0; axis < 3; axis++) {
      coordinates[axis][atom] =
          source < 0 ? 2 * Structure.MAX_COORDINATE + 128f * atom : xyz[3 * source + axis];
    }
  }

  private void findNeighbours(int residue, NeighborSearch search, NeighborSearch.Hits hits) {
    ResidueSpheres spheres = reference.spheres.get();
    float[] centres = spheres.centres;
    double reach = NearbyAtoms.RADIUS + spheres.radii[residue];
    search.find(
        centres[3 * residue],
        centres[3 * residue + 1],
        centres[3 * residue + 2],
        (float) (reach + spheres.largest),
        hits);
    BitSet near = new BitSet();
    int atoms = 0;
    for (int hit = 0; hit < hits.count(); hit++) {
      int other = hits.point(hit);
      double limit = reach + spheres.radii[other];
      if (other != residue && hits.distanceSquared(hit) <= limit * limit) {
        near.set(other);
        atoms += reference.atomEnd(other) - reference.atomStart(other);
      }
    }
    mostNearby = Math.max(mostNearby, atoms);
    int[] runs = new int[2 * hits.count()];
    int size = 0;
    int before = 0;
    for (int start = near.nextSetBit(0); start >= 0; ) {
      int end = near.nextClearBit(start);
      runs[size++] = reference.atomStart(start);
      runs[size++] = reference.atomStart(end);
      before = start < residue ? size : before;
      start = near.nextSetBit(end);
    }
    earlier[residue] = Arrays.copyOf(runs, before);
    later[residue] = Arrays.copyOfRange(runs, before, size);
  }

  /** Scores a model, given each reference residue's partner in it or -1. */
  Result score(Complex model, int[] partners) {
    float[][] modelled = new float[3][twin.length];
    for (int atom = 0; atom < twin.length; atom++) {
      int partner = partners[residueOf[atom]];
      place(
          modelled,
          atom,
          model.xyz,
          partner < 0 ? -1 : model.atom(partner, reference.atomName(atom)));
    }
    NearbyAtoms nearby = new NearbyAtoms(coordinates, modelled, mostNearby);
    Result result = new Result(partners.length);
    // Each residue is tested against the later ones, whose atoms must have their names by then.
    for (int residue = partners.length - 1; residue >= 0; residue--) {
      nearby.keepFirst(0);
      nearby.add(later[residue]);
      if (ambiguous.get(residue)) {
        int count = nearby.count();
        nearby.add(earlier[residue]);
        chooseNames(residue, nearby, modelled);
        nearby.keepFirst(count);
      }
      for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
        nearby.measure(atom);
        nearby.test(atom, 1);
      }
      credit(residue, nearby, result);
    }
    return result;
  }

  /** Swaps a residue's ambiguous atoms if they then agree better with the unambiguous ones. */
  private void chooseNames(int residue, NearbyAtoms nearby, float[][] modelled) {
    for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
      if (twin[atom] != atom) {
        nearby.measure(atom);
        nearby.test(twin[atom], 1);
        nearby.test(atom, -1);
      }
    }
    float gain = 0;
    int i = 0;
    for (int[] runs : new int[][] {later[residue], earlier[residue]}) {
      for (int run = 0; run < runs.length; run += 2) {
        for (int atom = runs[run]; atom < runs[run + 1]; atom++, i++) {
          gain += twin[atom] == atom ? nearby.passed[i] : 0;
        }
      }
    }
    for (int atom = reference.atomStart(residue); atom < reference.atomEnd(residue); atom++) {
      for (int axis = 0; axis < 3 && gain > 0 && twin[atom] > atom; axis++) {
        float value = modelled[axis][atom];
        modelled[axis][atom] = modelled[axis][twin[atom]];
        modelled[axis][twin[atom]] = value;
      }
    }
  }

  /** Each distance counts for both of its residues. */
  private void credit(int residue, NearbyAtoms nearby, Result result) {
    int[] runs = later[residue];
    float passed = 0;
    float tried = 0;
    for (int run = 0, i = 0; run < runs.length; run += 2) {
      for (int atom = runs[run]; atom < runs[run + 1]; atom++, i++) {
        result.passed[residueOf[atom]] += nearby.passed[i];
        result.tried[residueOf[atom]] += nearby.tried[i];
        passed += nearby.passed[i];
        tried += nearby.tried[i];
      }
    }
    result.passed[residue] += passed;
    result.tried[residue] += tried;
  }
}
