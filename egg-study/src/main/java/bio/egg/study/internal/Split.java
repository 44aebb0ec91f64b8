package bio.egg.study.internal;

import bio.egg.piscore.internal.svm.FamilySplit;
import bio.egg.piscore.internal.svm.SvmRecipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A data set with 30% held out. */
record Split(TrainingSet training, TrainingSet test) {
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

  static Split of(TrainingSet data, Protocol protocol, long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    BitSet held =
        protocol == Protocol.STRATIFIED ? stratified(data, random) : byFamily(data, random);
    return new Split(data.where(member -> !held.get(member)), data.where(held::get));
  }

  /** The same, to be learned in another way. */
  Split with(SvmRecipe recipe) {
    return new Split(training.with(recipe), test.with(recipe));
  }

  private static BitSet stratified(TrainingSet data, Random random) {
    BitSet held = new BitSet();
    for (List<Integer> members :
        IntStream.range(0, data.members().size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    data::isPositive, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)))
            .values()) {
      Collections.shuffle(members, random);
      members.subList(0, (int) Math.round(HELD_OUT * members.size())).forEach(held::set);
    }
    return held;
  }

  private static BitSet byFamily(TrainingSet data, Random random) {
    return new FamilySplit(data.members().stream().map(each -> each.origin().family()).toList())
        .draw(HELD_OUT, random);
  }
}
