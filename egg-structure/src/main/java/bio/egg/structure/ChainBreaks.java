package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a gap in a chain from the start of another chain under the same id.
 *
 * <p>The limits come from the gaps in experimental complexes: 98% of those of up to 50 residues are
 * narrower than 30 A, and all those of 100 or more are narrower than 25 A and shorter than 200
 * residues. Programs that fold several chains as one part them by a jump of 200 or more.
 */
final class ChainBreaks {
  enum Verdict {
    SAME_CHAIN,
    NEW_CHAIN,
    /** The user is told of these. */
    LIKELY_NEW_CHAIN
  }

  private static final double CA_TO_CA = 3.8;
  private static final double STRETCHED_CA_TO_CA = 4.5;
  private static final double STRETCHED_BOND = 2.6;
  private static final double WIDEST_BAD_BOND = 6.5;
  private static final int SHORT_GAP = 50;
  private static final int LONG_GAP = 100;
  private static final int JUMP = 200;
  private static final double WIDEST_SHORT_GAP = 35;
  private static final double FAR = 28;

  /** How many residues identify a place in a sequence. They are packed into a long. */
  private static final int WORD = 12;

  /** Copies of a chain may lack this many more residues at their start than each other. */
  private static final int RAGGED = 20;

  /** The longest domain that is looked through for the numbers to come back. */
  private static final int LOOK_AHEAD = 600;

  private final List<FileResidue> residues;
  private final ToIntFunction<String> statedLength;
  private final boolean oneId;
  private final boolean onePart;

  /** How many residues each chain id has. Most models have no break, and need neither map. */
  private @Nullable Map<String, Long> lengths;

  /**
   * For each word of the sequences that lies within an unbroken stretch, the first such stretch.
   */
  private @Nullable Map<Long, Integer> stretches;

  ChainBreaks(List<FileResidue> residues, ToIntFunction<String> statedLength) {
    this.residues = residues;
    oneId = residues.stream().allMatch(residue -> residue.sameIds(residues.get(0)));
    onePart = residues.isEmpty() || residues.get(0).part == residues.get(residues.size() - 1).part;
    this.statedLength = statedLength;
  }

  /** Whether a residue goes on with the open chain of its id. */
  Verdict judge(ChainDraft chain, int index) {
    FileResidue last = chain.last();
    FileResidue next = residues.get(index);
    if (last.bondedTo(next)) {
      return Verdict.SAME_CHAIN;
    }
    long step = (long) next.number - last.number;
    if (chain.at(next.position()) != null || (next.isUnnamed() && step < 0)) {
      return Verdict.NEW_CHAIN;
    }
    if (fitsStatedSequence(next.chain)) {
      return Verdict.SAME_CHAIN;
    }
    boolean parted = last.part != next.part;
    double width = last.distanceTo(next);
    boolean shortGap =
        step >= 2 && step <= SHORT_GAP && width <= Math.min(CA_TO_CA * step + 2, WIDEST_SHORT_GAP);
    boolean badBond = step >= 0 && step <= 1 && nearlyBonded(last, next);
    if (parted
        && (last.isTerminal() || (badBond ? next.isUnnamed() : repeatsSequence(chain, index)))) {
      return Verdict.NEW_CHAIN;
    } else if (shortGap || badBond || (!parted && !isOnlyBreakNearby(chain, index))) {
      return Verdict.SAME_CHAIN;
    } else if (repeatsSequence(chain, index) || (step < 0 && repeatsNumbers(chain, index))) {
      return Verdict.NEW_CHAIN;
    } else if (goesOnInAnotherCopy(chain, index) || (width <= FAR && isFusion(last, index))) {
      return Verdict.SAME_CHAIN;
    } else if ((parted && next.isUnnamed()) || (last.isTerminal() && (oneId || step > SHORT_GAP))) {
      return Verdict.NEW_CHAIN;
    }
    boolean likely = parted ? endsAtTer(last, index, step, width) : endsUnmarked(next, step, width);
    return likely ? Verdict.LIKELY_NEW_CHAIN : Verdict.SAME_CHAIN;
  }

  private boolean fitsStatedSequence(String id) {
    if (lengths == null) {
      lengths =
          residues.stream().collect(Collectors.groupingBy(r -> r.chain, Collectors.counting()));
    }
    return lengths.getOrDefault(id, 0L) <= statedLength.applyAsInt(id);
  }

  /** Some programs write TER at every gap, so it ends a chain unless the break looks like one. */
  private boolean endsAtTer(FileResidue last, int index, long step, double width) {
    boolean resumed = residues.get(index - 1).part != last.part;
    if (width > FAR || resumed || step < 0 || step >= JUMP) {
      return true;
    }
    return step > SHORT_GAP ? residues.get(index).number % 100 == 1 : oneId;
  }

  private boolean endsUnmarked(FileResidue next, long step, double width) {
    boolean marksEnds = !onePart || residues.get(residues.size() - 1).isTerminal();
    return step >= JUMP
        || (width > FAR && step >= LONG_GAP)
        || (oneId && onePart && width > FAR + CA_TO_CA * Math.max(0, step - 1))
        || (next.isUnnamed() && !marksEnds && step <= 1 && width > WIDEST_BAD_BOND);
  }

  private static boolean nearlyBonded(FileResidue first, FileResidue second) {
    return first.distanceTo(second) < STRETCHED_CA_TO_CA
        || (first.has(Structure.C)
            && second.has(Structure.N)
            && Points.distanceSquared(first.xyz, Structure.C, second.xyz, Structure.N)
                < STRETCHED_BOND * STRETCHED_BOND);
  }

  /** Where a model's geometry is broken all along, a break means nothing. */
  private boolean isOnlyBreakNearby(ChainDraft chain, int index) {
    int size = chain.residues.size();
    return size >= 3
        && index + 3 <= residues.size()
        && isUnbroken(chain.residues.subList(size - 3, size))
        && isUnbroken(residues.subList(index, index + 3));
  }

  private static boolean isUnbroken(List<FileResidue> piece) {
    return IntStream.range(1, piece.size())
        .allMatch(i -> nearlyBonded(piece.get(i - 1), piece.get(i)));
  }

  /** The residues from here on that have the same ids and no TER between them. */
  private Stream<FileResidue> ahead(int index, int limit) {
    FileResidue first = residues.get(index);
    return residues.subList(index, residues.size()).stream()
        .limit(limit)
        .takeWhile(r -> r.sameIds(first) && r.part == first.part);
  }

  private boolean repeatsNumbers(ChainDraft chain, int index) {
    return ahead(index, LOOK_AHEAD).anyMatch(residue -> chain.at(residue.position()) != null);
  }

  /** Whether the sequence starts again as the chain did. Repeats of a few letters do not count. */
  private boolean repeatsSequence(ChainDraft chain, int index) {
    String old = letters(chain.residues.stream().limit(RAGGED + 2 * WORD));
    String fresh = letters(ahead(index, RAGGED + 2 * WORD));
    int length = Math.min(2 * WORD, Math.min(old.length(), fresh.length()));
    String start = old.substring(0, length);
    return start.chars().distinct().count() > 5
        && (fresh.contains(start) || old.contains(fresh.substring(0, length)));
  }

  private static String letters(Stream<FileResidue> piece) {
    return piece
        .map(residue -> String.valueOf(residue.acid.letter()))
        .collect(Collectors.joining());
  }

  /**
   * A domain that was put into a protein is numbered from 1000 or more, and then the numbers
   * return.
   */
  private boolean isFusion(FileResidue last, int index) {
    int number = residues.get(index).number;
    return number < last.number
        ? last.number > 1000 && number < 1000
        : number > 1000
            && residues.subList(index, residues.size()).stream()
                .limit(LOOK_AHEAD)
                .takeWhile(last::sameIds)
                .filter(r -> r.number < number)
                .limit(1)
                .anyMatch(r -> r.number > last.number);
  }

  /**
   * Whether another chain has the sequences from both sides of the break in one unbroken stretch.
   */
  private boolean goesOnInAnotherCopy(ChainDraft chain, int index) {
    int size = chain.residues.size();
    if (size < WORD || index + WORD > residues.size()) {
      return false;
    }
    if (stretches == null) {
      stretches = new HashMap<>();
      for (int start = 0, end = 1; end < residues.size(); end++) {
        if (!nearlyBonded(residues.get(end - 1), residues.get(end))) {
          start = end;
        } else if (end - start > WORD) {
          stretches.putIfAbsent(word(residues, end - WORD), start);
        }
      }
    }
    long before = word(chain.residues, size - WORD);
    long after = word(residues, index);
    Integer stretch = stretches.get(before);
    return before != after && stretch != null && stretch.equals(stretches.get(after));
  }

  private static long word(List<FileResidue> piece, int start) {
    long word = 0;
    for (int i = start; i < start + WORD; i++) {
      word = word << 5 | piece.get(i).acid.index();
    }
    return word;
  }
}
