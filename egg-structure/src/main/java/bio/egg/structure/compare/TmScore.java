package bio.egg.structure.compare;

import bio.egg.structure.RigidMotion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The TM-score of a complex, over the reference's length, with chains mapped to maximise it. */
final class TmScore {
  private static final int FINALISTS = 3;
  private static final int QUICK_ROUNDS = 3;

  private TmScore() {}

  static double under(Pairings pairings, int[] mapping) {
    return search(pairings, mapping).fromFragments().score();
  }

  static double best(Pairings pairings, Mappings mappings) {
    if (mappings.count() <= Mappings.FEW) {
      double[] best = {0};
      mappings.forEach(mapping -> best[0] = Math.max(best[0], under(pairings, mapping)));
      return best[0];
    }
    Overlay overlay = new Overlay(pairings);
    Map<String, TmSearch> searches = new LinkedHashMap<>();
    List<RigidMotion> starts =
        new ArrayList<>(overlay.starts().stream().map(Overlay.Start::motion).toList());
    // When no two chains lie as they should, a fit of them all can beat the fit of any one.
    if (mappings.count() <= Mappings.MANY) {
      starts.add(overlay.fit(mappings.best(overlay::closenessWhenFitted)));
    }
    for (RigidMotion start : starts) {
      RigidMotion motion = start;
      // A better superposition may suggest another mapping, and that one a better superposition.
      for (int round = 0; round < 2; round++) {
        int[] mapping = overlay.mapping(motion);
        motion =
            searches
                .computeIfAbsent(Arrays.toString(mapping), unused -> search(pairings, mapping))
                .from(motion, QUICK_ROUNDS)
                .motion();
      }
    }
    return searches.values().stream()
        .sorted(Comparator.comparingDouble(TmSearch::score).reversed())
        .limit(FINALISTS)
        .mapToDouble(search -> search.fromFragments().score())
        .max()
        .orElse(0);
  }

  private static TmSearch search(Pairings pairings, int[] mapping) {
    PairedAtoms atoms = PairedAtoms.centres(pairings);
    for (int r = 0; r < mapping.length; r++) {
      if (mapping[r] >= 0) {
        pairings.addChain(atoms, mapping[r], r);
      }
    }
    return new TmSearch(atoms, pairings.reference.residueCount());
  }
}
