package bio.egg.assess.internal.pool;

import bio.egg.structure.compare.Reference;
import bio.egg.structure.compare.SequenceAlignment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which chains of many models are the same molecule, and lines up their residues. Ends and
 * loops may be missing. A chain with a mutation, or with a stretch deleted and the ends joined, is
 * another molecule.
 */
final class Molecules {
  /** The least share of the longer chain that the shorter must have. */
  private static final double OF_LONGER = 0.5;

  /** The least share of the shorter chain that the longer must have. */
  private static final double OF_SHORTER = 0.85;

  /** Chains under this length are peptides. Those that only overlap are different ones. */
  private static final int PEPTIDE = 50;

  /** An alignment may put so many residues beside a break on the wrong side of it. */
  private static final int SLACK = 4;

  /** The least share of identical residues, of the shorter chain, in a pool that is declared. */
  private static final double DECLARED_IDENTITY = 0.6;

  private static final int WORD = 6;

  /** A chain's molecule, and for each of its residues the place in that molecule or -1. */
  static final class Placement {
    final int molecule;
    final int[] places;

    Placement(int molecule, int[] places) {
      this.molecule = molecule;
      this.places = places;
    }
  }

  /** Each molecule's longest chain, with its breaks marked. */
  private final List<String> longest = new ArrayList<>();

  private final List<String> plain = new ArrayList<>();
  private final Map<String, Placement> placements = new HashMap<>();
  private final boolean declared;

  private Molecules(Collection<Outline> models, boolean declared) {
    this.declared = declared;
    // Longest first and then by the letters, so that the order of the models does not matter.
    models.stream()
        .flatMap(model -> model.sequences().stream())
        .distinct()
        .sorted(
            Comparator.comparingInt(String::length)
                .reversed()
                .thenComparing(Comparator.naturalOrder()))
        .forEach(chain -> placements.put(chain, place(chain)));
  }

  /** Sorts the chains of any models. */
  static Molecules found(Collection<Outline> models) {
    return new Molecules(models, /* declared= */ false);
  }

  /** Sorts the chains of models that are of one target, where mutations do not matter. */
  static Molecules ofOneTarget(Collection<Outline> models) {
    return new Molecules(models, /* declared= */ true);
  }

  Placement of(Outline model, int chain) {
    return Objects.requireNonNull(placements.get(model.sequences().get(chain)));
  }

  int count() {
    return longest.size();
  }

  int length(int molecule) {
    return longest.get(molecule).length();
  }

  /** Returns what is equal for the models of one target: their molecules, with each copy. */
  List<Object> target(Outline model) {
    return List.of(
        IntStream.range(0, model.sequences().size())
            .map(chain -> of(model, chain).molecule)
            .sorted()
            .boxed()
            .toList(),
        model.strands());
  }

  private Placement place(String chain) {
    String letters = chain.toUpperCase(Locale.ROOT);
    List<String> words =
        IntStream.range(0, letters.length() / WORD)
            .mapToObj(i -> letters.substring(i * WORD, (i + 1) * WORD))
            .toList();
    for (int molecule = 0; molecule < longest.size(); molecule++) {
      int[] places = match(chain, letters, words, molecule);
      if (places != null) {
        return new Placement(molecule, places);
      }
    }
    longest.add(chain);
    plain.add(letters);
    return new Placement(longest.size() - 1, IntStream.range(0, chain.length()).toArray());
  }

  private int @Nullable [] match(String chain, String letters, List<String> words, int molecule) {
    String known = plain.get(molecule);
    if (!declared && letters.length() < OF_LONGER * known.length()) {
      return null;
    }
    int[] places = overlap(letters, known);
    boolean unbroken = chain.equals(letters) && known.equals(longest.get(molecule));
    if (places != null
        || (!declared
            && (unbroken || 2 * words.stream().filter(known::contains).count() < words.size()))
        || known.length() > Reference.MAX_CHAIN_LENGTH) {
      return places;
    }
    SequenceAlignment alignment = SequenceAlignment.of(chain, longest.get(molecule));
    places = IntStream.range(0, chain.length()).map(alignment::partner).toArray();
    boolean same =
        declared
            ? alignment.identical() >= DECLARED_IDENTITY * chain.length()
            : alignment.identical() >= OF_SHORTER * chain.length()
                && differOnlyAtBreaks(chain, longest.get(molecule), places);
    return same ? places : null;
  }

  /** Lines up two sequences that are equal where they overlap, without a gap. */
  private static int @Nullable [] overlap(String shorter, String longer) {
    int spare = shorter.length() < PEPTIDE ? 0 : (int) ((1 - OF_SHORTER) * shorter.length());
    String middle = shorter.substring(spare, shorter.length() - spare);
    for (int at = longer.indexOf(middle); at >= 0; at = longer.indexOf(middle, at + 1)) {
      int shift = at - spare;
      int from = Math.max(0, -shift);
      int to = Math.min(shorter.length(), longer.length() - shift);
      if (shorter.regionMatches(from, longer, from + shift, to - from)) {
        return IntStream.range(0, shorter.length())
            .map(i -> i >= from && i < to ? i + shift : -1)
            .toArray();
      }
    }
    return null;
  }

  private static boolean differOnlyAtBreaks(String chain, String known, int[] places) {
    int last = -1;
    for (int i = 0; i < places.length; i++) {
      if (places[i] >= 0) {
        boolean differs =
            Character.toUpperCase(chain.charAt(i)) != Character.toUpperCase(known.charAt(places[i]))
                || (last >= 0 && (i != last + 1 || places[i] != places[last] + 1));
        if (differs && !nearBreak(chain, i) && !nearBreak(known, places[i])) {
          return false;
        }
        last = i;
      }
    }
    return true;
  }

  private static boolean nearBreak(String chain, int place) {
    return chain
        .substring(Math.max(0, place - SLACK), Math.min(chain.length(), place + SLACK + 1))
        .chars()
        .anyMatch(Character::isLowerCase);
  }
}
