package bio.egg.piscore.internal.svm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Chooses examples to hold out, by their numbers, so that no family lies on both sides. */
public final class FamilySplit {
  /** The examples of each family, in the order in which the families first appear. */
  private final List<BitSet> families;

  private final int examples;

  /** Takes the family of each example. */
  public FamilySplit(List<String> familyOfExample) {
    Map<String, BitSet> byName = new LinkedHashMap<>();
    examples = familyOfExample.size();
    for (int example = 0; example < examples; example++) {
      byName.computeIfAbsent(familyOfExample.get(example), name -> new BitSet()).set(example);
    }
    families = List.copyOf(byName.values());
  }

  /** The number of families. */
  int size() {
    return families.size();
  }

  /** One of several folds, from 0, to which the families are dealt in turn. */
  BitSet fold(int fold, int folds) {
    BitSet held = new BitSet();
    for (int family = fold; family < families.size(); family += folds) {
      held.or(families.get(family));
    }
    return held;
  }

  /** Random families that together come as near as they can to a share of the examples. */
  public BitSet draw(double share, Random random) {
    List<BitSet> shuffled = new ArrayList<>(families);
    Collections.shuffle(shuffled, random);
    BitSet held = new BitSet();
    for (BitSet family : shuffled) {
      if (held.cardinality() + family.cardinality() / 2.0 <= share * examples) {
        held.or(family);
      }
    }
    return held;
  }
}
