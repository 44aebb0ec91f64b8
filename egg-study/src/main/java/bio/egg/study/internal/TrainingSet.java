package bio.egg.study.internal;

import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.internal.svm.SvmExample;
import bio.egg.piscore.internal.svm.SvmRecipe;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import bio.egg.study.internal.LabelledInterface.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The interfaces that one of the study's models learns from, and how it learns.
 *
 * @param weighted whether examples are weighted as for our default, or all alike as in the paper
 */
record TrainingSet(
    String name, List<LabelledInterface> members, SvmRecipe recipe, boolean weighted) {
  /**
   * A smaller contact, in square angstroms, says nothing of a pose, so it is no positive example.
   */
  private static final double GRAZING = 150;

  /** Real predictors' models are few beside the decoys, and are what users bring. */
  private static final double PREDICTED_WEIGHT = 3;

  /** The positives' share of all weight. At a half, a third of antibodies' interfaces are lost. */
  private static final double POSITIVE_SHARE = 0.7;

  /** The paper's model A: PD2 against ND. */
  static TrainingSet modelA(List<LabelledInterface> all) {
    return paper("a", all, Set.of(Kind.PD2, Kind.ND));
  }

  /** The paper's model B: PD1 and PD2 against ND. */
  static TrainingSet modelB(List<LabelledInterface> all) {
    return paper("b", all, Set.of(Kind.PD1, Kind.PD2, Kind.ND));
  }

  /** Ours: interfaces of any size, and the models of real predictors too. */
  static TrainingSet ours(List<LabelledInterface> all) {
    return of(
        "default",
        all.stream()
            .filter(each -> each.kind() != Kind.POOL)
            .filter(each -> !each.positive() || each.area() > GRAZING)
            .toList(),
        SvmRecipe.DEFAULT,
        true);
  }

  /**
   * A near-native pose that is larger than every wrong one is left out, since its area alone gives
   * it away.
   */
  private static TrainingSet paper(String name, List<LabelledInterface> all, Set<Kind> kinds) {
    List<LabelledInterface> large =
        all.stream().filter(each -> each.large() && kinds.contains(each.kind())).toList();
    double largestWrong =
        large.stream()
            .filter(each -> !each.positive())
            .mapToDouble(LabelledInterface::area)
            .max()
            .orElse(0);
    return of(
        name,
        large.stream()
            .filter(each -> each.kind() != Kind.PD2 || each.area() <= largestWrong)
            .toList(),
        SvmRecipe.PAPER,
        false);
  }

  private static TrainingSet of(
      String name, List<LabelledInterface> members, SvmRecipe recipe, boolean weighted) {
    for (boolean positive : new boolean[] {true, false}) {
      if (members.stream()
              .filter(each -> each.positive() == positive)
              .map(each -> each.origin().family())
              .distinct()
              .count()
          < 10) {
        throw new UnscorableException(
            Status.INVALID,
            "model "
                + name
                + " needs "
                + (positive ? "near-native" : "wrong")
                + " interfaces of 10 families or more");
      }
    }
    boolean aligned =
        members.stream().filter(each -> each.features().has(Feature.CONSERVED)).count() * 10
            > members.size();
    return new TrainingSet(
        name, members, aligned ? recipe : recipe.withoutConservation(), weighted);
  }

  /** The same, with other inputs. */
  TrainingSet with(SvmRecipe other) {
    return new TrainingSet(name, members, other, weighted);
  }

  /** Some of its members. */
  TrainingSet where(IntPredicate chosen) {
    return new TrainingSet(
        name,
        IntStream.range(0, members.size()).filter(chosen).mapToObj(members::get).toList(),
        recipe,
        weighted);
  }

  boolean isPositive(int member) {
    return members.get(member).positive();
  }

  List<FeatureValues> features() {
    return members.stream().map(LabelledInterface::features).toList();
  }

  List<SvmExample> examples() {
    if (!weighted) {
      return members.stream().map(each -> each.example(1)).toList();
    }
    double all = members.stream().mapToDouble(TrainingSet::weight).sum();
    double positives =
        members.stream().filter(LabelledInterface::positive).mapToDouble(TrainingSet::weight).sum();
    double positiveScale = members.size() * POSITIVE_SHARE / positives;
    double negativeScale = members.size() * (1 - POSITIVE_SHARE) / (all - positives);
    return members.stream()
        .map(each -> each.example(weight(each) * (each.positive() ? positiveScale : negativeScale)))
        .toList();
  }

  private static double weight(LabelledInterface member) {
    return member.kind() == Kind.RIGHT || member.kind() == Kind.WRONG ? PREDICTED_WEIGHT : 1;
  }
}
