package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Superposition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * About a hundred evenly spaced residues of a model, from which its TM-score against another is
 * found in microseconds.
 */
final class Shape {
  private static final int POINTS = 100;
  private static final int FEWEST_IN_A_CHAIN = 4;

  /**
   * The most chains of a model from which a superposition is started, and of the other for each.
   */
  private static final int STARTS = 3;

  private static final int TWINS = 6;
  private static final int ROUNDS = 3;

  /** One chain. A place that the model lacks has NaN for its coordinates. */
  private static final class Chain {
    final int molecule;
    final float[] points;
    final float[] centre = new float[3];

    /** The residues that each point stands for. */
    final int stride;

    int present;

    Chain(Outline model, int chain, Molecules molecules, int wantedStride) {
      Molecules.Placement placement = molecules.of(model, chain);
      molecule = placement.molecule;
      stride = Math.max(1, Math.min(wantedStride, molecules.length(molecule) / FEWEST_IN_A_CHAIN));
      points = new float[3 * (1 + molecules.length(molecule) / stride)];
      Arrays.fill(points, Float.NaN);
      for (int i = 0; i < placement.places.length; i++) {
        int place = placement.places[i];
        if (place >= 0 && place % stride == stride / 2 && model.counts(model.start(chain) + i)) {
          present++;
          for (int axis = 0; axis < 3; axis++) {
            points[3 * (place / stride) + axis] = model.coordinate(model.start(chain) + i, axis);
            centre[axis] += (points[3 * (place / stride) + axis] - centre[axis]) / present;
          }
        }
      }
    }
  }

  /** Largest first, and in an order that does not depend on the file's. */
  private final List<Chain> chains;

  private final int residues;

  /** All the shapes of a pool take the same {@code targetSize}, in residues. */
  Shape(Outline model, Molecules molecules, int targetSize) {
    chains =
        IntStream.range(0, model.sequences().size())
            .mapToObj(chain -> new Chain(model, chain, molecules, 1 + targetSize / POINTS))
            .filter(chain -> chain.present > 0)
            .sorted(
                Comparator.<Chain>comparingInt(chain -> chain.molecule)
                    .thenComparingDouble(chain -> chain.centre[0]))
            .toList();
    residues = chains.stream().mapToInt(chain -> chain.present * chain.stride).sum();
  }

  /** Returns about the TM-score of this model with another as the reference. */
  double tmScore(Shape reference) {
    double scale = ChainPair.tmScale(reference.residues);
    RigidMotion best = null;
    double highest = -1;
    for (Chain start : chains.subList(0, Math.min(STARTS, chains.size()))) {
      int tried = 0;
      for (Chain twin : reference.chains) {
        if (twin.molecule == start.molecule && tried++ < TWINS) {
          Superposition fit = new Superposition();
          add(fit, start, twin, RigidMotion.IDENTITY, Double.POSITIVE_INFINITY);
          RigidMotion motion = fit.motion();
          double score = sum(reference.twinsOf(this, motion), motion, scale);
          if (score > highest) {
            highest = score;
            best = motion;
          }
        }
      }
    }
    for (int round = 0; best != null && round < ROUNDS; round++) {
      @Nullable Chain[] twins = reference.twinsOf(this, best);
      Superposition fit = new Superposition();
      for (int chain = 0; chain < twins.length; chain++) {
        // The first round reaches far, to draw in chains that are only roughly in place.
        Chain twin = twins[chain];
        if (twin != null) {
          add(fit, chains.get(chain), twin, best, scale * (round == 0 ? 3 : 1.5));
        }
      }
      best = fit.count() < 3 ? null : fit.motion();
      highest = best == null ? highest : Math.max(highest, sum(twins, best, scale));
    }
    return Math.max(0, highest) / Math.max(1, reference.residues);
  }

  /** Gives each chain of a moved model the nearest free chain here of its molecule, or null. */
  private @Nullable Chain[] twinsOf(Shape model, RigidMotion motion) {
    @Nullable Chain[] twins = new Chain[model.chains.size()];
    BitSet taken = new BitSet();
    for (int i = 0; i < twins.length; i++) {
      Chain chain = model.chains.get(i);
      int nearest = -1;
      double least = Double.POSITIVE_INFINITY;
      for (int k = taken.nextClearBit(0); k < chains.size(); k = taken.nextClearBit(k + 1)) {
        double squared =
            chains.get(k).molecule != chain.molecule
                ? least
                : motion.distanceSquared(chain.centre, chains.get(k).centre, 0);
        if (squared < least) {
          least = squared;
          nearest = k;
        }
      }
      if (nearest >= 0) {
        taken.set(nearest);
        twins[i] = chains.get(nearest);
      }
    }
    return twins;
  }

  private static void add(
      Superposition fit, Chain chain, Chain twin, RigidMotion motion, double within) {
    for (int i = 0; i < chain.points.length / 3; i++) {
      if (motion.distanceSquared(chain.points, twin.points, i) < within * within) {
        fit.add(chain.points, i, twin.points, i);
      }
    }
  }

  private double sum(@Nullable Chain[] twins, RigidMotion motion, double scale) {
    double sum = 0;
    for (int c = 0; c < twins.length; c++) {
      Chain chain = chains.get(c);
      Chain twin = twins[c];
      for (int i = 0; twin != null && i < chain.points.length / 3; i++) {
        double squared = motion.distanceSquared(chain.points, twin.points, i);
        sum += Double.isNaN(squared) ? 0 : chain.stride / (1 + squared / (scale * scale));
      }
    }
    return sum;
  }
}
