package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.chemistry.Chemistry;
import bio.egg.structure.internal.math.Vec;
import java.util.List;

/**
 * How buried a residue is by its own chain and by others: soft counts of residues near it and above
 * its side chain, the crowding of its side-chain atoms, and the atoms that other chains bury.
 */
final class BurialBlock implements FeatureBlock {
  @Override
  public String name() {
    return "burial";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of(
        "near_own",
        "above_own",
        "near_other",
        "above_other",
        "crowding_own",
        "crowding_other",
        "apolar_exposed",
        "apolar_covered",
        "polar_covered",
        "charged_covered");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    Frame[] frames = Frame.all(graph);
    Pairs pairs = graph.residuePairs();
    for (int p = 0; p < pairs.count; p++) {
      int i = pairs.first[p];
      int j = pairs.second[p];
      int column = structure.chainOf(i) == structure.chainOf(j) ? 0 : 2;
      float weight = Smooth.fade(pairs.distance[p], 9, 12) / 8;
      Vec link = frames[j].centre().minus(frames[i].centre()).fadingUnit();
      nodes.add(i, column, weight);
      nodes.add(j, column, weight);
      nodes.add(
          i, column + 1, weight * Smooth.fade((float) frames[i].side().dot(link), 0.5f, -0.2f));
      nodes.add(
          j, column + 1, weight * Smooth.fade((float) -frames[j].side().dot(link), 0.5f, -0.2f));
    }
    Crowding crowding = Crowding.of(graph);
    int[] chemistry = Chemistry.of(structure);
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int sideAtoms = 0;
      float own = 0;
      float other = 0;
      for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
        if ((chemistry[atom] & Chemistry.BACKBONE) == 0 || atom == structure.ca(residue)) {
          sideAtoms++;
          own += crowding.own[atom];
          other += crowding.other[atom];
        }
        float burial = Crowding.burial(crowding.own[atom] + crowding.other[atom]);
        float covered = burial - Crowding.burial(crowding.own[atom]);
        if ((chemistry[atom] & Chemistry.APOLAR) != 0) {
          nodes.add(residue, 6, 1 - burial);
          nodes.add(residue, 7, covered);
        } else if ((chemistry[atom] & Chemistry.POLAR) != 0) {
          nodes.add(
              residue,
              (chemistry[atom] & (Chemistry.POSITIVE | Chemistry.NEGATIVE)) == 0 ? 8 : 9,
              covered);
        }
      }
      nodes.set(residue, 4, own / 10 / Math.max(1, sideAtoms));
      nodes.set(residue, 5, other / 10 / Math.max(1, sideAtoms));
    }
  }
}
