package bio.egg.train.internal.decoys;

import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.compare.SequenceAlignment;
import bio.egg.structure.internal.math.UnionFind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups targets by sequence, so that a data set can be split without relatives on both sides.
 *
 * <p>Targets are of one family if a chain of related pairs joins them. Two targets are related if a
 * chain of each has 30% of the shorter one's residues identical. Peptides, and the chains of
 * antibodies and T-cell receptors, would join nearly everything; they count only in a target that
 * has no other chains.
 */
public final class Families {
  private static final double IDENTITY = 0.3;
  private static final int SHORTEST_PROTEIN = 30;

  /** Unrelated short chains reach 30% identity by chance, but not this alignment score. */
  private static final double LEAST_SCORE = 50;

  /** Human germline variable domains: heavy, kappa and lambda. */
  private static final List<String> VARIABLE_DOMAINS =
      List.of(
          "EVQLLESGGGLVQPGGSLRLSCAASGFTFSSYAMSWVRQAPGKGLEWVSAISGSGGSTYYADSVKGRFTISRDNSKNTLYLQMNSLRAEDTAVYYCAK",
          "DIQMTQSPSSLSASVGDRVTITCRASQSISSYLNWYQQKPGKAPKLLIYAASSLQSGVPSRFSGSGSGTDFTLTISSLQPEDFATYYCQQ",
          "QSALTQPASVSGSPGQSITISCTGTSSDVGGYNYVSWYQQHPGKAPKLMIYEVSNRPSGVSNRFSGSKSGNTASLTISGLQAEDEADYYCSS");

  private Families() {}

  /** The distinct sequences of a file's chains, or none if it cannot be read. */
  public static List<String> sequencesOrNone(Path file) {
    try {
      return sequences(Structures.read(file)).stream()
          .filter(chain -> chain.length() <= Reference.MAX_CHAIN_LENGTH)
          .toList();
    } catch (StructureException reportedByTheBatch) {
      return List.of();
    }
  }

  static List<String> sequences(Structure complex) {
    return IntStream.range(0, complex.chainCount()).mapToObj(complex::sequence).distinct().toList();
  }

  /**
   * Names each target's family after the family's first target in alphabetical order.
   *
   * @param sequences the one-letter sequences of each target's chains
   */
  public static Map<String, String> of(Map<String, List<String>> sequences) {
    List<String> targets = List.copyOf(new TreeSet<>(sequences.keySet()));
    UnionFind groups = new UnionFind(targets.size());
    Map<String, Integer> ownerOf = new HashMap<>();
    WordIndex index = new WordIndex();
    int target = 0;
    for (List<String> chains : new TreeMap<>(sequences).values()) {
      for (String chain : decisiveChains(chains)) {
        Integer owner = ownerOf.putIfAbsent(chain, target);
        if (owner != null) {
          groups.join(owner, target);
          continue;
        }
        for (String other : index.similarTo(chain)) {
          int relative = ownerOf.getOrDefault(other, target);
          if (groups.root(relative) != groups.root(target) && related(chain, other)) {
            groups.join(relative, target);
          }
        }
        index.add(chain);
      }
      target++;
    }
    Map<String, String> families = new TreeMap<>();
    for (int i = 0; i < targets.size(); i++) {
      families.put(targets.get(i), targets.get(groups.root(i)));
    }
    return Collections.unmodifiableMap(families);
  }

  /**
   * Draws whole families that together hold at most a share of the targets, and returns their
   * targets. If every family is larger than that, the smallest is taken, unless it is the only one.
   *
   * @param families each target's family
   */
  public static Set<String> holdOut(Map<String, String> families, double share, long seed) {
    if (!(share > 0 && share < 1)) {
      throw new IllegalArgumentException("the share must be between 0 and 1, not " + share);
    }
    Map<String, List<String>> members = new TreeMap<>();
    families.forEach(
        (target, family) -> members.computeIfAbsent(family, key -> new ArrayList<>()).add(target));
    List<List<String>> groups = new ArrayList<>(members.values());
    Collections.shuffle(groups, new Random(seed));
    Set<String> held = new TreeSet<>();
    for (List<String> group : groups) {
      if (held.size() + group.size() <= share * families.size()) {
        held.addAll(group);
      }
    }
    if (held.isEmpty() && groups.size() > 1) {
      held.addAll(Collections.min(groups, (a, b) -> Integer.compare(a.size(), b.size())));
    }
    return Collections.unmodifiableSet(held);
  }

  /** The chains that decide a target's family. */
  private static List<String> decisiveChains(List<String> chains) {
    List<String> proteins =
        chains.stream().distinct().filter(chain -> chain.length() >= SHORTEST_PROTEIN).toList();
    List<String> others = proteins.stream().filter(chain -> !hasVariableDomain(chain)).toList();
    return Stream.of(others, proteins).filter(list -> !list.isEmpty()).findFirst().orElse(chains);
  }

  private static boolean hasVariableDomain(String chain) {
    return VARIABLE_DOMAINS.stream()
        .anyMatch(domain -> SequenceAlignment.of(domain, chain).score() >= 1.5 * LEAST_SCORE);
  }

  private static boolean related(String first, String second) {
    SequenceAlignment alignment = SequenceAlignment.of(first, second);
    return alignment.identical() >= IDENTITY * Math.min(first.length(), second.length())
        && alignment.score() >= LEAST_SCORE;
  }
}
