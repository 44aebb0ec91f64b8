package bio.egg.structure.compare;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Superposition;
import bio.egg.structure.internal.math.Points;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proposes mappings for large assemblies: lay one chain on another, and see where the rest fall.
 */
final class Overlay {
  private static final int MOST_STARTS = 120;

  /** With more pairs of chains than sixty copies have, starts are sifted by the chains' centres. */
  private static final int CROWD = 3600;

  private static final int STARTS_IN_A_CROWD = 4;
  private static final int ANCHORS_IN_A_CROWD = 3;
  private static final int SIFTING_ROUNDS = 3;

  /** In a crowd, chains whose centres are further apart than this are compared by centre alone. */
  private static final float REACH = 12;

  /** A motion that lays model chain {@code m} on reference chain {@code r}. */
  record Start(int m, int r, RigidMotion motion) {}

  private record Sifted(Start start, double agreement) {}

  /** A sample of the paired CA atoms of two chains. */
  private static final class Sample {
    final int pairs;
    final float[] model;
    final float[] reference;

    Sample(Pairings pairings, int m, int r) {
      PairedAtoms atoms = PairedAtoms.centres(pairings);
      pairings.addChain(atoms, m, r);
      pairs = atoms.count();
      int kept = Math.min(pairings.reference.chainCount() > 12 ? 12 : 48, pairs);
      int[] sample = IntStream.range(0, kept).map(i -> (int) ((i + 0.5) * pairs / kept)).toArray();
      model = Points.gather(atoms.model(), sample);
      reference = Points.gather(atoms.reference(), sample);
    }
  }

  private final Pairings pairings;

  /** The chains that may be mapped, each pair as {@code r * models + m}. */
  private final int[] allowed;

  private final int models;
  private final Sample[] samples;
  private final float[] modelCentres;
  private final float[] referenceCentres;
  private final List<Start> starts;
  private final double scaleSquared;

  Overlay(Pairings pairings) {
    this.pairings = pairings;
    models = pairings.model.chainCount();
    samples = new Sample[models * pairings.reference.chainCount()];
    allowed =
        IntStream.range(0, samples.length)
            .filter(pair -> pairings.allowed(pair % models, pair / models))
            .toArray();
    modelCentres = centres(pairings.model);
    referenceCentres = centres(pairings.reference);
    scaleSquared = Math.pow(TmSearch.scale(pairings.reference.residueCount()), 2);
    Stream<Start> longestFirst =
        IntStream.range(0, pairings.reference.chainCount())
            .boxed()
            .sorted(Comparator.comparingInt(r -> -pairings.reference.chainLength(r)))
            .flatMap(r -> IntStream.of(pairings.candidates(r)).mapToObj(m -> start(m, r)));
    starts =
        isCrowded()
            ? sift(longestFirst.limit((long) ANCHORS_IN_A_CROWD * models))
            : longestFirst.limit(MOST_STARTS).toList();
  }

  boolean isCrowded() {
    return allowed.length > CROWD;
  }

  /** The starts to try, with the longest chains or, in a crowd, the most promising first. */
  List<Start> starts() {
    return starts;
  }

  private Start start(int m, int r) {
    return new Start(m, r, RigidMotion.fit(sample(m, r).model, sample(m, r).reference));
  }

  private Sample sample(int m, int r) {
    if (samples[r * models + m] == null) {
      samples[r * models + m] = new Sample(pairings, m, r);
    }
    return samples[r * models + m];
  }

  private static float[] centres(Complex complex) {
    float[] centres = new float[3 * complex.chainCount()];
    for (int chain = 0; chain < complex.chainCount(); chain++) {
      double[] centre =
          Points.centroid(
              complex.xyz,
              complex.atomStart(complex.residueStart(chain)),
              complex.atomStart(complex.residueEnd(chain)));
      for (int axis = 0; axis < 3; axis++) {
        centres[3 * chain + axis] = (float) centre[axis];
      }
    }
    return centres;
  }

  private List<Start> sift(Stream<Start> all) {
    NeighborSearch search = NeighborSearch.of(referenceCentres, REACH);
    return all.map(start -> refined(start, search))
        .sorted(Comparator.comparingDouble(Sifted::agreement).reversed())
        .limit(STARTS_IN_A_CROWD)
        .map(Sifted::start)
        .toList();
  }

  /** Fits the centres that a start brings close, since one chain fixes far ones only roughly. */
  private Sifted refined(Start start, NeighborSearch search) {
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    RigidMotion motion = start.motion;
    double agreement = 0;
    for (int round = 0; round < SIFTING_ROUNDS; round++) {
      Superposition fit = new Superposition();
      add(fit, start.m, start.r);
      float[] moved = motion.apply(modelCentres);
      agreement = 0;
      for (int m = 0; m < models; m++) {
        int nearest = -1;
        search.find(moved[3 * m], moved[3 * m + 1], moved[3 * m + 2], hits);
        for (int hit = 0; hit < hits.count(); hit++) {
          boolean closer = nearest < 0 || hits.distanceSquared(hit) < hits.distanceSquared(nearest);
          nearest = closer && pairings.allowed(m, hits.point(hit)) ? hit : nearest;
        }
        if (nearest >= 0) {
          fit.add(modelCentres, m, referenceCentres, hits.point(nearest));
          agreement += 1 / (1 + hits.distanceSquared(nearest) / 4);
        }
      }
      motion = fit.motion();
    }
    return new Sifted(new Start(start.m, start.r, motion), agreement);
  }

  /** Maps the chains that lie closest after a motion, then the next closest, and so on. */
  int[] mapping(RigidMotion motion) {
    float[] moved = motion.apply(modelCentres);
    long[] ranked = new long[allowed.length];
    for (int i = 0; i < allowed.length; i++) {
      int m = allowed[i] % models;
      int r = allowed[i] / models;
      float apart = Points.distanceSquared(moved, m, referenceCentres, r);
      double closeness = isCrowded() && apart > REACH * REACH ? 1 / apart : closeness(m, r, motion);
      // The bits of positive floats are in the order of their values.
      ranked[i] =
          (long) (Integer.MAX_VALUE - Float.floatToIntBits((float) closeness)) << 32 | allowed[i];
    }
    Arrays.sort(ranked);
    int[] mapping = Pairings.unmapped(pairings.reference.chainCount());
    boolean[] taken = new boolean[models];
    for (long entry : ranked) {
      int m = (int) entry % models;
      int r = (int) entry / models;
      if (mapping[r] < 0 && !taken[m]) {
        mapping[r] = m;
        taken[m] = true;
      }
    }
    return mapping;
  }

  /** The least-squares fit of all chains under a mapping. */
  RigidMotion fit(int[] mapping) {
    Superposition fit = new Superposition();
    for (int r = 0; r < mapping.length; r++) {
      if (mapping[r] >= 0) {
        add(fit, mapping[r], r);
      }
    }
    return fit.motion();
  }

  private void add(Superposition fit, int m, int r) {
    Sample sample = sample(m, r);
    for (int i = 0; i < sample.model.length / 3; i += 4) {
      fit.add(sample.model, i, sample.reference, i);
    }
  }

  /** An estimate of the TM-score's sum after that fit. */
  double closenessWhenFitted(int[] mapping) {
    RigidMotion motion = fit(mapping);
    double sum = 0;
    for (int r = 0; r < mapping.length; r++) {
      sum += mapping[r] >= 0 ? closeness(mapping[r], r, motion) : 0;
    }
    return sum;
  }

  private double closeness(int m, int r, RigidMotion motion) {
    Sample sample = sample(m, r);
    int points = sample.model.length / 3;
    double sum = 0;
    for (int i = 0; i < points; i++) {
      sum += 1 / (1 + motion.distanceSquared(sample.model, sample.reference, i) / scaleSquared);
    }
    return sum * sample.pairs / Math.max(1, points);
  }
}
