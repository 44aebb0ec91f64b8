package bio.egg.assess.internal.pool;

import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.confidence.ConfidenceFiles;
import bio.egg.structure.Confidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the models of a pool that are one model: the same coordinates in another file, or a relaxed
 * model and its source. Both lie in the same place, so nothing is superposed.
 */
final class Copies {
  /** The RMSD of CB atoms that rounding can cause, in angstroms. */
  private static final double ROUNDING = 0.06;

  /** The RMSD up to which a model is taken for another that has been relaxed. */
  private static final double RELAXED = 0.4;

  /** The same, where the files' names or the predictor's scores say that it is so. */
  private static final double KNOWN_RELAXED = 2;

  private static final Pattern RELAXATION = Pattern.compile("(?i)[-_.]?(un)?relax(ed)?[-_.]?");

  /** The copy that stands for the others has the most evidence, and of those the best estimate. */
  private static final Comparator<Candidate> PREFERRED =
      Comparator.<Candidate>comparingInt(model -> -model.evidence().size())
          .thenComparing(Candidate.BEST_FIRST);

  /** A model with what sets most others apart at a glance. */
  private static final class Marked {
    final List<Candidate> group = new ArrayList<>();
    final Candidate model;
    final List<String> chains;
    final String source;
    final float[] mark;

    Marked(Candidate model) {
      this.model = model;
      Outline outline = model.outline();
      chains = outline.sequences().stream().map(chain -> chain.toUpperCase(Locale.ROOT)).toList();
      source =
          RELAXATION
                  .matcher(FilenameUtils.getFullPath(model.name()) + Input.stem(model.name()))
                  .replaceAll("")
              + "/"
              + model.number();
      // For each sequence, where its chains' first and second halves lie. Any order of the chains
      // gives the same.
      List<String> sequences = chains.stream().distinct().sorted().toList();
      mark = new float[6 * sequences.size()];
      for (int chain = 0; chain < chains.size(); chain++) {
        int length = chains.get(chain).length();
        int first = 6 * sequences.indexOf(chains.get(chain));
        int residues = length * Collections.frequency(chains, chains.get(chain));
        for (int i = 0; i < 3 * length; i++) {
          mark[first + (2 * (i / 3) < length ? 0 : 3) + i % 3] +=
              outline.coordinate(outline.start(chain) + i / 3, i % 3) / residues;
        }
      }
    }

    boolean isNear(Marked other, double distance) {
      for (int i = 0; i < mark.length; i++) {
        if (i >= other.mark.length || Math.abs(mark[i] - other.mark[i]) > distance) {
          return false;
        }
      }
      return true;
    }
  }

  private Copies() {}

  /** Returns the models in groups of copies, each led by the one that stands for it, best first. */
  static List<List<Candidate>> of(List<Candidate> pool) {
    List<Marked> distinct = new ArrayList<>();
    for (Candidate model : pool.stream().sorted(PREFERRED).toList()) {
      Marked marked = new Marked(model);
      Marked original = marked;
      for (int i = 0; i < distinct.size() && original == marked; i++) {
        original = areOne(distinct.get(i), marked) ? distinct.get(i) : marked;
      }
      if (original == marked) {
        distinct.add(marked);
      }
      original.group.add(model);
    }
    return distinct.stream()
        .map(marked -> marked.group)
        .sorted(Comparator.comparing(group -> group.get(0), Candidate.BEST_FIRST))
        .toList();
  }

  private static boolean areOne(Marked first, Marked second) {
    if (!first.isNear(second, KNOWN_RELAXED / 2) || first.chains.size() != second.chains.size()) {
      return false;
    }
    Map<Confidence.Measure, Double> said = first.model.confidence();
    Map<Confidence.Measure, Double> saidToo = second.model.confidence();
    List<Confidence.Measure> given =
        Stream.of(Confidence.Measure.PTM, Confidence.Measure.RANKING_SCORE, Confidence.Measure.IPTM)
            .filter(measure -> said.containsKey(measure) && saidToo.containsKey(measure))
            .toList();
    boolean agree =
        given.stream().allMatch(measure -> Objects.equals(said.get(measure), saidToo.get(measure)));
    // AlphaFold-Multimer's scores have so many digits that two of its models never share them.
    boolean known =
        first.source.equals(second.source)
            || (agree
                && !given.isEmpty()
                && first.model.predictor().equals(ConfidenceFiles.MULTIMER));
    double limit = known ? KNOWN_RELAXED : agree && given.isEmpty() ? RELAXED : ROUNDING;
    double[] moves = first.isNear(second, limit) ? chainMoves(first, second, limit) : null;
    if (moves == null) {
      return false;
    }
    // Relaxing moves every chain. Docking keeps one where it was.
    return known
        || Arrays.stream(moves).allMatch(move -> move <= ROUNDING)
        || Arrays.stream(moves).allMatch(move -> move > ROUNDING);
  }

  /** Returns each chain's RMSD from its twin, or null if one has no twin within the limit. */
  private static double @Nullable [] chainMoves(Marked first, Marked second, double limit) {
    double[] moves = new double[first.chains.size()];
    BitSet taken = new BitSet();
    for (int chain = 0; chain < moves.length; chain++) {
      moves[chain] = Double.POSITIVE_INFINITY;
      for (int twin = taken.nextClearBit(0);
          twin < moves.length && moves[chain] > limit;
          twin = taken.nextClearBit(twin + 1)) {
        if (first.chains.get(chain).equals(second.chains.get(twin))) {
          moves[chain] = rmsd(first.model.outline(), chain, second.model.outline(), twin, limit);
          taken.set(twin, moves[chain] <= limit);
        }
      }
      if (moves[chain] > limit) {
        return null;
      }
    }
    return moves;
  }

  /** Stops as soon as it is over the limit. */
  private static double rmsd(Outline first, int chain, Outline second, int twin, double limit) {
    int length = first.sequences().get(chain).length();
    double sum = 0;
    for (int i = 0; i < 3 * length && sum <= limit * limit * length; i++) {
      double difference =
          first.coordinate(first.start(chain) + i / 3, i % 3)
              - second.coordinate(second.start(twin) + i / 3, i % 3);
      sum += difference * difference;
    }
    return Math.sqrt(sum / length);
  }
}
