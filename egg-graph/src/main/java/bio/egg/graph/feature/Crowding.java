package bio.egg.graph.feature;

import bio.egg.structure.Structure;

/** How enclosed each atom is: a soft count of its neighbours in other residues. */
final class Crowding {
  /** Neighbours in the atom's own chain, and in other chains. */
  final float[] own;

  final float[] other;

  Crowding(Structure structure, Pairs pairs) {
    own = new float[structure.atomCount()];
    other = new float[structure.atomCount()];
    for (int p = 0; p < pairs.count; p++) {
      float weight = Smooth.fade(pairs.distance[p], 4.5f, Pairs.ATOM_CUTOFF);
      float[] counts =
          structure.chainOfAtom(pairs.first[p]) == structure.chainOfAtom(pairs.second[p])
              ? own
              : other;
      counts[pairs.first[p]] += weight;
      counts[pairs.second[p]] += weight;
    }
  }

  static Crowding of(ResidueGraph graph) {
    return graph.shared(
        Crowding.class, unused -> new Crowding(graph.structure(), graph.atomPairs()));
  }

  /** Returns how buried an atom with so many neighbours is, from 0 to 1. */
  static float burial(float neighbours) {
    return Smooth.fade(neighbours, 34, 12);
  }
}
