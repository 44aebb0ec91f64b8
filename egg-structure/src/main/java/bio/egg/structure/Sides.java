package bio.egg.structure;

import bio.egg.structure.internal.letters.VariableDomains;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The two sides of an interface, each one chain or several that are taken as one molecule.
 *
 * @param a the chain names of one side
 * @param b those of the other
 */
public record Sides(List<String> a, List<String> b) {
  private static final int JUMP = 200;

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

  /** How the sides of any structure are found: by their chains' names, or by their sequences. */
  @FunctionalInterface
  public interface Rule {
    /**
     * The sides of a structure.
     *
     * @throws UnscorableException if it lacks a named chain, or has nothing for one side
     */
    Sides of(Structure structure);

    /** The sides, if they are named and so the same for every structure. */
    default Optional<Sides> named() {
      return Optional.empty();
    }

    /** Reads {@code antibody}, or chains such as {@code H+L:A}; {@code toString} writes it. */
    static Rule parse(String text) {
      return text.strip().equalsIgnoreCase("antibody") ? antibody() : new Named(Sides.parse(text));
    }

    /**
     * The chains with the variable domain of an antibody, nanobody or T-cell receptor as side
     * {@code a}, and all other protein chains as side {@code b}.
     */
    static Rule antibody() {
      return new Antibody();
    }
  }

  private record Named(Sides sides) implements Rule {
    @Override
    public Sides of(Structure structure) {
      sides.chains().forEach(name -> index(structure, name));
      return sides;
    }

    @Override
    public Optional<Sides> named() {
      return Optional.of(sides);
    }

    @Override
    public String toString() {
      return sides.toString();
    }
  }

  private record Antibody() implements Rule {
    @Override
    public Sides of(Structure structure) {
      Map<String, Boolean> variable = new HashMap<>();
      List<String> antibody = new ArrayList<>();
      List<String> antigen = new ArrayList<>();
      for (int chain = 0; chain < structure.chainCount(); chain++) {
        boolean found =
            variable.computeIfAbsent(structure.sequence(chain), VariableDomains::foundIn);
        (found ? antibody : antigen).add(structure.chainName(chain));
      }
      if (antibody.isEmpty() || antigen.isEmpty()) {
        throw new UnscorableException(
            Status.NO_SUCH_CHAIN,
            (antibody.isEmpty() ? "no" : "every")
                + " protein chain has the variable domain of an antibody or T-cell receptor;"
                + " name the two sides, as in --chains H+L:A");
      }
      return new Sides(antibody, antigen);
    }

    @Override
    public String toString() {
      return "antibody";
    }
  }

  /** A structure with each side as one chain, and the way back to the residues it was made of. */
  public static final class Merged {
    private final Structure structure;
    private final int[] original;

    private Merged(Structure structure, int[] original) {
      this.structure = structure;
      this.original = original;
    }

    /** Side {@code a} as chain 0 and side {@code b} as chain 1, named as in {@code H+L}. */
    public Structure structure() {
      return structure;
    }

    /** The index that a residue of {@link #structure()} had before the merge. */
    public int original(int residue) {
      return original[residue];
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

  /**
   * Makes one chain of each side, and leaves out all else. Residues are numbered anew from 1. The
   * numbers keep their gaps, and jump by 200 where two chains are joined.
   *
   * @throws UnscorableException if the structure lacks one of the chains
   */
  public Merged merge(Structure structure) {
    StructureBuilder builder = Structure.builder();
    IntStream.Builder original = IntStream.builder();
    for (List<String> side : List.of(a, b)) {
      builder.chain(String.join("+", side));
      int number = 1 - JUMP;
      for (String name : side) {
        int chain = index(structure, name);
        for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
          number +=
              r == structure.residueStart(chain)
                  ? JUMP
                  : Math.max(1, structure.residueNumber(r) - structure.residueNumber(r - 1));
          builder.residue(structure.aminoAcid(r), number);
          for (int atom = structure.atomStart(r); atom < structure.atomEnd(r); atom++) {
            builder
                .bFactor(structure.bFactor(atom))
                .atom(
                    structure.slot(atom), structure.x(atom), structure.y(atom), structure.z(atom));
          }
          original.add(r);
        }
      }
    }
    return new Merged(builder.build(), original.build().toArray());
  }

  private static int index(Structure structure, String name) {
    int chain = structure.chainIndex(name);
    if (chain < 0) {
      throw new UnscorableException(
          Status.NO_SUCH_CHAIN,
          "there is no protein chain "
              + name
              + "; the chains are "
              + String.join(", ", structure.chainNames()));
    }
    return chain;
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return String.join("+", a) + ":" + String.join("+", b);
  }
}
