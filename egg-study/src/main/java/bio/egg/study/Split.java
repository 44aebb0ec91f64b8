package bio.egg.study;

import bio.egg.assess.internal.interfaces.LabelledInterface;
import bio.egg.piscore.SvmRecipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A data set with 30% held out. */
record Split(DataSet training, DataSet test) {
  private static final double HELD_OUT = 0.3;

  /** How the held-out part is drawn. */
  enum Protocol {
    /** The paper's: at random within each class, so poses of one complex fall on both sides. */
    STRATIFIED,
    /** Whole sequence families, which the classifier then has never seen. */
    FAMILY;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Split of(DataSet data, Protocol protocol, long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    BitSet held =
        protocol == Protocol.STRATIFIED ? stratified(data, random) : byFamily(data, random);
    return new Split(data.where(member -> !held.get(member)), data.where(held::get));
  }

  /** The same, to be learned in another way. */
  Split with(SvmRecipe recipe) {
    return new Split(training.with(recipe), test.with(recipe));
  }

  private static BitSet stratified(DataSet data, Random random) {
    BitSet held = new BitSet();
    for (List<Integer> members : groups(data, LabelledInterface::positive)) {
      Collections.shuffle(members, random);
      members.subList(0, (int) Math.round(HELD_OUT * members.size())).forEach(held::set);
    }
    return held;
  }

  private static BitSet byFamily(DataSet data, Random random) {
    List<List<Integer>> families = groups(data, each -> each.origin().family());
    Collections.shuffle(families, random);
    BitSet held = new BitSet();
    for (List<Integer> family : families) {
      if (held.cardinality() + family.size() / 2.0 <= HELD_OUT * data.members().size()) {
        family.forEach(held::set);
      }
    }
    return held;
  }

  private static List<List<Integer>> groups(DataSet data, Function<LabelledInterface, Object> key) {
    Map<Object, List<Integer>> groups = new LinkedHashMap<>();
    for (int member = 0; member < data.members().size(); member++) {
      groups
          .computeIfAbsent(key.apply(data.members().get(member)), unused -> new ArrayList<>())
          .add(member);
    }
    return new ArrayList<>(groups.values());
  }
}
