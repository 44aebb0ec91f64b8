package bio.egg.structure.compare;

import bio.egg.structure.compare.Complex.Chain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Mends a model and a reference of which one has as a single chain what the other has as several.
 * The reference's chains hold, and the model is cut or joined to match, but for two cases: chains
 * of the reference that are bonded end to end are one, and a reference of one chain is cut, since
 * it would have no interface.
 */
final class ChainBorders {
  /** A piece of a chain starts and ends with so many identical residues in a row. */
  private static final int RUN = 4;

  private static final int FEWEST_IDENTICAL = 5;
  private static final int ENOUGH_IDENTICAL = 20;
  private static final double LEAST_IDENTITY = 0.85;

  /** The residues from {@code start} up to {@code end} of a chain match one of the other side. */
  private record Piece(int start, int end, int identical, String match) {}

  private static final Piece NONE = new Piece(0, 0, 0, "");

  private final Aligner aligner;
  private final List<String> notes;

  /** What is mended is added to the notes. */
  ChainBorders(Aligner aligner, List<String> notes) {
    this.aligner = aligner;
    this.notes = notes;
  }

  Pairings mend(Pairings given) {
    Pairings pairings =
        given.mappedCount() < given.reference.chainCount() ? cutModel(given) : given;
    return pairings.mappedCount() < pairings.model.chainCount() ? joinModel(pairings) : pairings;
  }

  private Pairings cutModel(Pairings given) {
    List<List<Chain>> pieces = cut(given.model, given.reference);
    Pairings cut = aligner.pair(flattened(given.model, pieces), given.reference);
    if (cut.mappedCount() <= given.mappedCount()) {
      return given;
    }
    List<List<Chain>> bonded = bondedRuns(given.reference);
    if (bonded.size() < given.reference.chainCount()) {
      return mend(aligner.pair(given.model, joined("reference", given.reference, bonded)));
    }
    noteCuts("model", given.model, pieces);
    return cut;
  }

  private Pairings joinModel(Pairings given) {
    List<List<Chain>> pieces = cut(given.reference, given.model);
    Pairings cut = aligner.pair(given.model, flattened(given.reference, pieces));
    if (cut.mappedCount() <= given.mappedCount()) {
      return given;
    } else if (given.reference.chainCount() == 1) {
      noteCuts("reference", given.reference, pieces);
      return cut;
    }
    // Among like chains, only their contacts tell which belong together.
    PrimitiveIterator.OfInt mapping =
        IntStream.of(new Match(cut, null, /* peptide= */ false).fullestMapping()).iterator();
    List<Chain> left = new ArrayList<>(given.model.chains);
    List<List<Chain>> groups = new ArrayList<>();
    for (List<Chain> ofOneChain : pieces) {
      List<Chain> group = new ArrayList<>();
      for (int i = 0; i < ofOneChain.size(); i++) {
        int m = mapping.nextInt();
        if (m >= 0) {
          group.add(given.model.chains.get(m));
        }
      }
      if (group.size() > 1) {
        left.removeAll(group);
        groups.add(group);
      }
    }
    left.forEach(chain -> groups.add(List.of(chain)));
    groups.sort(Comparator.comparingInt(group -> group.get(0).residues().get(0).index));
    return aligner.pair(joined("model", given.model, groups), given.reference);
  }

  private static List<List<Chain>> bondedRuns(Complex complex) {
    List<List<Chain>> runs = new ArrayList<>();
    for (int chain = 0; chain < complex.chainCount(); chain++) {
      int first = complex.residueStart(chain);
      boolean bonded =
          chain > 0
              && complex.isNucleic(chain) == complex.isNucleic(chain - 1)
              && Math.min(complex.centre(first - 1), complex.centre(first)) >= 0
              && !complex.areApart(first - 1, first);
      if (!bonded) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(complex.chains.get(chain));
    }
    return runs;
  }

  /** For each protein chain, its pieces that are chains of the other side; or else itself. */
  private List<List<Chain>> cut(Complex complex, Complex other) {
    List<String> wanted = new ArrayList<>();
    IntStream.range(0, other.chainCount())
        .filter(chain -> !other.isNucleic(chain))
        .forEach(chain -> wanted.add(other.sequence(chain)));
    List<List<Chain>> chains = new ArrayList<>();
    for (int c = 0; c < complex.chainCount(); c++) {
      Chain chain = complex.chains.get(c);
      String sequence = complex.sequence(c);
      List<Piece> pieces =
          chain.nucleic()
              ? List.of()
              : pieces(sequence, 0, sequence.length(), List.copyOf(new LinkedHashSet<>(wanted)));
      // Of two like chains, the other side may have one whole and one in pieces.
      pieces.forEach(piece -> wanted.remove(piece.match));
      chains.add(pieces.size() < 2 ? List.of(chain) : split(chain, sequence, pieces));
    }
    return chains;
  }

  /** The best piece within a range, and the same again on either side of it. */
  private List<Piece> pieces(String sequence, int start, int end, List<String> wanted) {
    Piece best = NONE;
    for (int i = 0; i < wanted.size() && end - start >= FEWEST_IDENTICAL; i++) {
      Piece piece = piece(sequence.substring(start, end), wanted.get(i));
      best = piece.identical > best.identical ? piece : best;
    }
    if (best.identical == 0) {
      return List.of();
    }
    List<Piece> pieces = new ArrayList<>(pieces(sequence, start, start + best.start, wanted));
    pieces.add(new Piece(start + best.start, start + best.end, best.identical, best.match));
    pieces.addAll(pieces(sequence, start + best.end, end, wanted));
    return pieces;
  }

  /** Where a sequence holds another, less the ends that an alignment pairs by chance. */
  private Piece piece(String sequence, String wanted) {
    SequenceAlignment alignment = aligner.align(sequence, wanted);
    int[] paired =
        IntStream.range(0, sequence.length()).filter(i -> alignment.partner(i) >= 0).toArray();
    StringBuilder agreement = new StringBuilder();
    for (int i : paired) {
      agreement.append(
          sequence.regionMatches(true, i, wanted, alignment.partner(i), 1) ? '=' : 'x');
    }
    int first = agreement.indexOf("=".repeat(RUN));
    int end = agreement.lastIndexOf("=".repeat(RUN)) + RUN;
    int identical =
        first < 0
            ? 0
            : (int) agreement.substring(first, end).chars().filter(mark -> mark == '=').count();
    double needed =
        Math.max(FEWEST_IDENTICAL, Math.min(ENOUGH_IDENTICAL, LEAST_IDENTITY * wanted.length()));
    return identical >= Math.max(needed, LEAST_IDENTITY * (end - first))
        ? new Piece(paired[first], paired[end - 1] + 1, identical, wanted)
        : NONE;
  }

  /**
   * Cuts at a break between two pieces. With none, what lies between is a linker, and is left out.
   */
  private static List<Chain> split(Chain chain, String sequence, List<Piece> pieces) {
    List<Chain> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < pieces.size(); i++) {
      boolean last = i == pieces.size() - 1;
      int end = last ? sequence.length() : pieces.get(i).end;
      int next = last ? end : pieces.get(i + 1).start;
      OptionalInt gap =
          IntStream.rangeClosed(end, next)
              .filter(at -> !last && Character.isLowerCase(sequence.charAt(at)))
              .findFirst();
      parts.add(
          new Chain(
              chain.name() + "." + (i + 1), chain.residues().subList(start, gap.orElse(end))));
      start = gap.orElse(next);
    }
    return parts;
  }

  private static Complex flattened(Complex complex, List<List<Chain>> pieces) {
    return complex.regroup(pieces.stream().flatMap(List::stream).toList());
  }

  private Complex joined(String side, Complex complex, List<List<Chain>> groups) {
    List<Chain> chains = groups.stream().map(Chain::joined).toList();
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).size() > 1) {
        notes.add("the " + side + "'s chains " + chains.get(i).name() + " are taken as one");
      }
    }
    return complex.regroup(chains);
  }

  private void noteCuts(String side, Complex complex, List<List<Chain>> pieces) {
    for (int chain = 0; chain < pieces.size(); chain++) {
      if (pieces.get(chain).size() > 1) {
        notes.add(
            "the "
                + side
                + "'s chain "
                + complex.chainName(chain)
                + " is taken as "
                + pieces.get(chain).stream()
                    .map(ChainBorders::describe)
                    .collect(Collectors.joining(" and ")));
      }
    }
  }

  private static String describe(Chain piece) {
    List<Residue> residues = piece.residues();
    return piece.name()
        + " ("
        + residues.get(0).id.number()
        + " to "
        + residues.get(residues.size() - 1).id.number()
        + ")";
  }
}
