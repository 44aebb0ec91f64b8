package bio.egg.structure.compare;

import bio.egg.structure.Points;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Superposition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Proposes mappings for large assemblies: lay one chain on another, and see where the rest fall.
 */
final class Overlay {
  private static final int MOST_STARTS = 120;

  /** Two chains that may be mapped, with a sample of their paired CA atoms. */
  private static final class Match {
    final int m;
    final int r;
    final int pairs;
    final float[] model;
    final float[] reference;
    double closeness;

    Match(Pairings pairings, int m, int r, int samples) {
      this.m = m;
      this.r = r;
      PairedAtoms atoms = PairedAtoms.alphaCarbons(pairings);
      pairings.addChain(atoms, m, r);
      pairs = atoms.count();
      int kept = Math.min(samples, pairs);
      int[] sample = IntStream.range(0, kept).map(i -> (int) ((i + 0.5) * pairs / kept)).toArray();
      model = Points.gather(atoms.model(), sample);
      reference = Points.gather(atoms.reference(), sample);
    }
  }

  private final Pairings pairings;
  private final List<Match> matches = new ArrayList<>();
  private final List<RigidMotion> starts;
  private final double scaleSquared;

  Overlay(Pairings pairings) {
    this.pairings = pairings;
    int chains = pairings.reference.chainCount();
    int samples = chains > 12 ? 12 : 48;
    for (int r = 0; r < chains; r++) {
      for (int m : pairings.candidates(r)) {
        matches.add(new Match(pairings, m, r, samples));
      }
    }
    scaleSquared = Math.pow(TmSearch.scale(pairings.reference.residueCount()), 2);
    starts =
        matches.stream()
            .sorted(Comparator.comparingInt(match -> -pairings.reference.chainLength(match.r)))
            .limit(MOST_STARTS)
            .map(match -> RigidMotion.fit(match.model, match.reference))
            .toList();
  }

  /** Motions that each lay one model chain on one reference chain, the longest chains first. */
  List<RigidMotion> starts() {
    return starts;
  }

  /** Maps the chains that lie closest after a motion, then the next closest, and so on. */
  int[] mapping(RigidMotion motion) {
    for (Match match : matches) {
      match.closeness = closeness(match, motion);
    }
    List<Match> ranked = new ArrayList<>(matches);
    ranked.sort((a, b) -> Double.compare(b.closeness, a.closeness));
    int[] mapping = Pairings.unmapped(pairings.reference.chainCount());
    boolean[] taken = new boolean[pairings.model.chainCount()];
    for (Match match : ranked) {
      if (mapping[match.r] < 0 && !taken[match.m]) {
        mapping[match.r] = match.m;
        taken[match.m] = true;
      }
    }
    return mapping;
  }

  /** The least-squares fit of all chains under a mapping. */
  RigidMotion fit(int[] mapping) {
    Superposition fit = new Superposition();
    for (Match match : matches) {
      for (int i = 0; mapping[match.r] == match.m && i < match.model.length / 3; i += 4) {
        fit.add(match.model, i, match.reference, i);
      }
    }
    return fit.motion();
  }

  /** An estimate of the TM-score's sum after that fit. */
  double closenessWhenFitted(int[] mapping) {
    RigidMotion motion = fit(mapping);
    double sum = 0;
    for (Match match : matches) {
      sum += mapping[match.r] == match.m ? closeness(match, motion) : 0;
    }
    return sum;
  }

  private double closeness(Match match, RigidMotion motion) {
    int samples = match.model.length / 3;
    double sum = 0;
    for (int i = 0; i < samples; i++) {
      sum += 1 / (1 + motion.distanceSquared(match.model, match.reference, i) / scaleSquared);
    }
    return sum * match.pairs / Math.max(1, samples);
  }
}
