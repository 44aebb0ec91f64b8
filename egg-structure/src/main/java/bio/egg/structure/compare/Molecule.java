package bio.egg.structure.compare;

import bio.egg.structure.OtherResidue;
import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A small molecule's atoms, and the bonds that their distances imply. */
final class Molecule {
  /** Cordero et al. 2008, in angstroms. Metals are larger, and all taken alike. */
  private static final Map<String, Double> COVALENT_RADII =
      Map.of(
          "B", 0.84, "C", 0.76, "N", 0.71, "O", 0.66, "F", 0.57, "P", 1.07, "S", 1.05, "CL", 1.02,
          "SE", 1.2, "BR", 1.2);

  private static final double OTHER_RADIUS = 1.39;
  private static final double BOND_TOLERANCE = 0.4;

  /** Ends the search among the pairings of a very symmetric molecule with the best so far. */
  private static final int MOST_STEPS = 200_000;

  final OtherResidue residue;
  final float[] xyz;
  private final List<OtherResidue.Atom> atoms;
  private final BitSet[] bonds;

  Molecule(OtherResidue residue) {
    this.residue = residue;
    atoms = residue.atoms();
    xyz = OtherResidue.coordinates(List.of(residue));
    double[] radii =
        atoms.stream()
            .mapToDouble(atom -> COVALENT_RADII.getOrDefault(atom.element(), OTHER_RADIUS))
            .toArray();
    bonds = new BitSet[radii.length];
    for (int i = 0; i < radii.length; i++) {
      bonds[i] = new BitSet();
      for (int j = 0; j < radii.length; j++) {
        double reach = radii[i] + radii[j] + BOND_TOLERANCE;
        bonds[i].set(j, i != j && Points.distanceSquared(xyz, i, xyz, j) < reach * reach);
      }
    }
  }

  /**
   * The least RMSD of a model's molecule from this one, or NaN if it is another molecule. The bonds
   * pair the atoms, whatever their names. Where atoms are missing or bonds distorted, a molecule of
   * the same name is paired by its atoms' names and the symmetry of this one.
   *
   * @param placed the coordinates of the model's molecule after a superposition
   */
  double rmsd(Molecule model, float[] placed) {
    double byBonds =
        model.atoms.size() == atoms.size() ? new Search(model, placed).rmsd() : Double.NaN;
    if (!Double.isNaN(byBonds) || !model.residue.name().equals(residue.name())) {
      return byBonds;
    }
    List<String> names = model.atoms.stream().map(OtherResidue.Atom::name).toList();
    List<OtherResidue.Atom> shared =
        atoms.stream().filter(atom -> names.contains(atom.name())).toList();
    if (2 * shared.size() <= atoms.size()) {
      return Double.NaN;
    }
    Molecule part =
        new Molecule(new OtherResidue(residue.id(), residue.name(), residue.kind(), -1, shared));
    int[] places = shared.stream().mapToInt(atom -> names.indexOf(atom.name())).toArray();
    return part.new Search(part, Points.gather(placed, places)).rmsd();
  }

  /** The atoms so that each, but the first of a fragment, is bonded to an earlier one. */
  private int[] alongBonds() {
    List<Integer> order = new ArrayList<>();
    BitSet listed = new BitSet();
    for (int next = 0; next < atoms.size(); next++) {
      if (next == order.size()) {
        order.add(listed.nextClearBit(0));
        listed.set(order.get(next));
      }
      bonds[order.get(next)].stream().filter(atom -> !listed.get(atom)).forEach(order::add);
      listed.or(bonds[order.get(next)]);
    }
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Tries the pairings that keep elements and bonds, the nearest atoms first. */
  private final class Search {
    private final Molecule model;
    private final float[] placed;
    private final int[] order = alongBonds();
    private final int[] partner = new int[order.length];
    private final BitSet taken = new BitSet();
    private double least = Double.POSITIVE_INFINITY;
    private int steps;

    Search(Molecule model, float[] placed) {
      this.model = model;
      this.placed = placed;
    }

    double rmsd() {
      extend(0, 0);
      return Double.isInfinite(least) ? Double.NaN : Math.sqrt(least / order.length);
    }

    private void extend(int depth, double sum) {
      if (sum >= least || steps++ > MOST_STEPS) {
        return;
      } else if (depth == order.length) {
        least = sum;
        return;
      }
      List<Integer> candidates = new ArrayList<>();
      for (int m = taken.nextClearBit(0); m < order.length; m = taken.nextClearBit(m + 1)) {
        if (fits(depth, m)) {
          candidates.add(m);
        }
      }
      candidates.sort(
          Comparator.comparingDouble(m -> Points.distanceSquared(xyz, order[depth], placed, m)));
      for (int m : candidates) {
        partner[depth] = m;
        taken.set(m);
        extend(depth + 1, sum + Points.distanceSquared(xyz, order[depth], placed, m));
        taken.clear(m);
      }
    }

    private boolean fits(int depth, int m) {
      int atom = order[depth];
      boolean fits =
          atoms.get(atom).element().equals(model.atoms.get(m).element())
              && bonds[atom].cardinality() == model.bonds[m].cardinality();
      for (int i = 0; fits && i < depth; i++) {
        fits = bonds[atom].get(order[i]) == model.bonds[m].get(partner[i]);
      }
      return fits;
    }
  }
}
