package bio.egg.piscore.internal.measure;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.surface.AccessibleArea;
import bio.egg.structure.internal.surface.AtomAreas;
import bio.egg.structure.internal.surface.Radii;
import bio.egg.structure.internal.surface.SpherePoints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * What each side of a complex buries against each other, as PISA measures it, from one pass over
 * the atoms.
 */
final class BuriedSurfaces {
  private static final AccessibleArea PISA =
      new AccessibleArea(Radii.PISA, 1.4, SpherePoints.pisa(), AccessibleArea.Frame.FILE);

  /**
   * One side's part of an interface.
   *
   * @param atoms those that lose area
   * @param residues the residues of those atoms
   */
  record Patch(
      List<Integer> atoms,
      Set<Integer> residues,
      double area,
      double solvationEnergy,
      double pValue) {}

  private final Structure structure;
  private final List<Side> sides;
  private final AtomAreas areas;
  private final Solvation free;

  /** By side, partner and atom, the area lost. */
  private final List<Map<Integer, Map<Integer, Double>>> lost = new ArrayList<>();

  private final double[] lostByResidue;
  private final Map<Integer, SumOfDraws> randomPatches = new ConcurrentHashMap<>();

  BuriedSurfaces(Structure structure, List<Side> sides) {
    this.structure = structure;
    this.sides = sides;
    int[] sideOfChain = new int[structure.chainCount()];
    for (int side = 0; side < sides.size(); side++) {
      lost.add(new TreeMap<>());
      for (int residue : sides.get(side).residues) {
        sideOfChain[structure.chainOf(residue)] = side;
      }
    }
    areas = PISA.measure(structure, sideOfChain);
    free = new Solvation(structure, areas::alone);
    lostByResidue = new double[structure.residueCount()];
    for (AtomAreas.Burial burial : areas.burials()) {
      lostByResidue[structure.residueOf(burial.atom())] += burial.area();
      lost.get(sideOfChain[structure.chainOfAtom(burial.atom())])
          .computeIfAbsent(burial.partner(), partner -> new LinkedHashMap<>())
          .put(burial.atom(), burial.area());
    }
  }

  /** The later sides that bury some of this one, and that it buries some of, in order. */
  List<Integer> laterPartners(int side) {
    return lost.get(side).keySet().stream()
        .filter(other -> other > side && lost.get(other).containsKey(side))
        .toList();
  }

  Patch patch(int side, int partner) {
    Map<Integer, Double> byAtom = lost.get(side).getOrDefault(partner, Map.of());
    Solvation bound =
        new Solvation(structure, atom -> areas.alone(atom) - byAtom.getOrDefault(atom, 0.0));
    Map<Integer, Double> byResidue = new LinkedHashMap<>();
    byAtom.forEach((atom, area) -> byResidue.merge(structure.residueOf(atom), area, Double::sum));
    double area = 0;
    double energy = 0;
    double unsharedEnergy = 0;
    for (Map.Entry<Integer, Double> entry : byResidue.entrySet()) {
      int residue = entry.getKey();
      double change = bound.ofResidue(residue) - free.ofResidue(residue);
      // Over all its interfaces together, a residue cannot bury more than it has.
      double share = Math.min(1, areas.residueAlone(residue) / lostByResidue[residue]);
      area += share * entry.getValue();
      energy += share * change;
      unsharedEnergy += change;
    }
    double pValue =
        randomPatches
            .computeIfAbsent(side, this::surfaceEnergies)
            .probabilityOfAtMost(unsharedEnergy, byAtom.size());
    return new Patch(List.copyOf(byAtom.keySet()), byResidue.keySet(), area, energy, pValue);
  }

  /** What burying each surface atom of a side would change. */
  private SumOfDraws surfaceEnergies(int side) {
    return new SumOfDraws(
        IntStream.of(sides.get(side).atoms)
            .filter(atom -> areas.alone(atom) > 0)
            .mapToDouble(atom -> -free.parameter(atom) * areas.alone(atom))
            .toArray());
  }
}
