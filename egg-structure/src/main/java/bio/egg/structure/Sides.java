package bio.egg.structure;

import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The two sides of an interface, each one chain or several that are taken as one molecule.
 *
 * @param a the chain names of one side
 * @param b those of the other
 */
public record Sides(List<String> a, List<String> b) {
  /** Requires a chain on each side, and none twice. */
  public Sides {
    a = List.copyOf(a);
    b = List.copyOf(b);
    List<String> all = Stream.concat(a.stream(), b.stream()).toList();
    if (a.isEmpty() || b.isEmpty() || all.contains("")) {
      throw new IllegalArgumentException("each side needs named chains, as in H+L:A");
    }
    if (new HashSet<>(all).size() < all.size()) {
      throw new IllegalArgumentException("a chain is named twice in " + all);
    }
  }

  /** Reads text such as {@code H+L:A}. A comma may stand for the plus. */
  public static Sides parse(String text) {
    String[] sides = text.split(":", -1);
    if (sides.length != 2) {
      throw new IllegalArgumentException(
          "expected two sides with a colon between, as in H+L:A, not " + text);
    }
    return new Sides(chains(sides[0]), chains(sides[1]));
  }

  private static List<String> chains(String side) {
    return Stream.of(side.split("[+,]", -1)).map(String::strip).toList();
  }

  /** The chains of both sides. */
  public List<String> chains() {
    return Stream.concat(a.stream(), b.stream()).toList();
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return String.join("+", a) + ":" + String.join("+", b);
  }
}
