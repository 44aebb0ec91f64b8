package bio.egg.structure.compare;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Points;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The distances of a reference that lDDT tests: those up to 15 A between atoms of different
 * residues, but for OXT. Each belongs to one of its two atoms: to the one whose name is ambiguous
 * if only one's is, and else to the earlier.
 */
final class NearbyAtoms {
  private static final float RADIUS = 15;

  /** The distances that belong to one atom. The first so many are to unambiguous atoms. */
  static final class Distances {
    final int[] partners;
    final float[] lengths;
    final int unambiguous;

    private Distances(int[] partners, float[] lengths, int unambiguous) {
      this.partners = partners;
      this.lengths = lengths;
      this.unambiguous = unambiguous;
    }
  }

  private final Complex reference;
  private final float[] xyz;
  private final int[] twin;
  private final ResidueSpheres spheres;
  private final NeighborSearch search;

  /** An atom's name is ambiguous if its {@code twin} is another atom. */
  NearbyAtoms(Complex reference, int[] twin) {
    this.reference = reference;
    this.twin = twin;
    xyz = reference.xyz;
    spheres = reference.spheres.get();
    search = NeighborSearch.of(spheres.centres, RADIUS);
  }

  /** For each atom of a residue, its distances. */
  Distances[] of(int residue) {
    int[] residues = residuesNear(residue);
    int[] candidates =
        new int
            [IntStream.of(residues).map(r -> reference.atomEnd(r) - reference.atomStart(r)).sum()
                + 1];
    int split = -Arrays.binarySearch(residues, residue) - 1;
    int earlier = list(residues, 0, split, false, candidates, 0);
    int unambiguous = list(residues, split, residues.length, false, candidates, earlier);
    int all = list(residues, split, residues.length, true, candidates, unambiguous);
    int[] partners = new int[all + 1];
    float[] lengths = new float[all + 1];
    int first = reference.atomStart(residue);
    Distances[] distances = new Distances[reference.atomEnd(residue) - first];
    for (int atom = first; atom < reference.atomEnd(residue); atom++) {
      boolean ambiguous = twin[atom] != atom;
      int from = reference.atomName(atom) == AtomNames.OXT ? unambiguous : ambiguous ? 0 : earlier;
      int plain = keepClose(atom, candidates, from, unambiguous, partners, lengths, 0);
      int to = ambiguous ? all : unambiguous;
      int count = keepClose(atom, candidates, unambiguous, to, partners, lengths, plain);
      distances[atom - first] =
          new Distances(Arrays.copyOf(partners, count), roots(lengths, count), plain);
    }
    return distances;
  }

  private int[] residuesNear(int residue) {
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    float[] centres = spheres.centres;
    double reach = RADIUS + spheres.radii[residue];
    search.find(
        centres[3 * residue],
        centres[3 * residue + 1],
        centres[3 * residue + 2],
        (float) (reach + spheres.largest),
        hits);
    int[] near = new int[hits.count()];
    int count = 0;
    for (int hit = 0; hit < near.length; hit++) {
      int other = hits.point(hit);
      if (other != residue
          && Math.sqrt(hits.distanceSquared(hit)) <= reach + spheres.radii[other]) {
        near[count++] = other;
      }
    }
    Arrays.sort(near, 0, count);
    return Arrays.copyOf(near, count);
  }

  private int list(int[] residues, int from, int to, boolean ambiguous, int[] atoms, int count) {
    for (int i = from; i < to; i++) {
      for (int atom = reference.atomStart(residues[i]);
          atom < reference.atomEnd(residues[i]);
          atom++) {
        atoms[count] = atom;
        count +=
            (twin[atom] != atom) == ambiguous && reference.atomName(atom) != AtomNames.OXT ? 1 : 0;
      }
    }
    return count;
  }

  private int keepClose(
      int atom, int[] candidates, int from, int to, int[] partners, float[] squares, int count) {
    for (int i = from; i < to; i++) {
      float squared = Points.distanceSquared(xyz, atom, xyz, candidates[i]);
      partners[count] = candidates[i];
      squares[count] = squared;
      count += ~Float.floatToRawIntBits(RADIUS * RADIUS - squared) >>> 31;
    }
    return count;
  }

  private static float[] roots(float[] squares, int count) {
    float[] roots = new float[count];
    for (int i = 0; i < count; i++) {
      roots[i] = (float) Math.sqrt(squares[i]);
    }
    return roots;
  }
}
