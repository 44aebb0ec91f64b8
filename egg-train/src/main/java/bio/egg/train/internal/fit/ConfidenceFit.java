package bio.egg.train.internal.fit;

import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.assess.internal.evidence.Clue;
import bio.egg.assess.internal.evidence.Findings;
import bio.egg.assess.internal.evidence.Formula;
import bio.egg.assess.internal.evidence.Observation;
import bio.egg.assess.internal.evidence.Spread;
import bio.egg.assess.internal.evidence.Weighing;
import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.assess.internal.network.LocalLogits;
import bio.egg.core.Activation;
import bio.egg.structure.Evidence;
import bio.egg.structure.compare.Score;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits a {@link Weighing} for each set of a predictor's confidences. A model teaches every set that
 * its own confidences cover.
 */
final class ConfidenceFit {
  /** With fewer families than this, a set of evidence gets no weighing. */
  private static final int FEWEST_FAMILIES = 10;

  /** Of a model's residues, only every so many teach the lDDT. */
  private static final int RESIDUE_STEP = 17;

  private final List<Seen> models;
  private final Map<Seen, Double> weights = new HashMap<>();
  private final Set<Score> scores;
  private final Figures figures;

  ConfidenceFit(List<Seen> all, Set<Score> scores, Figures figures) {
    this.scores = scores;
    this.figures = figures;
    models = all.stream().filter(model -> !model.evidence().isEmpty()).toList();
    Function<Seen, List<Object>> job =
        model -> List.of(model.example().set(), model.example().target(), model.evidence());
    Map<List<Object>, Long> ofJob =
        models.stream().collect(Collectors.groupingBy(job, Collectors.counting()));
    models.forEach(model -> weights.put(model, 1.0 / ofJob.getOrDefault(job.apply(model), 1L)));
  }

  List<Weighing> fit() {
    List<Weighing> weighings = new ArrayList<>();
    for (int chosen = 1; chosen < 1 << Weighing.KINDS.size(); chosen++) {
      List<Evidence> kinds =
          BitSet.valueOf(new long[] {chosen}).stream().mapToObj(Weighing.KINDS::get).toList();
      List<Seen> teachers =
          models.stream().filter(model -> model.evidence().containsAll(kinds)).toList();
      if (teachers.stream().map(model -> model.example().family()).distinct().count()
          >= FEWEST_FAMILIES) {
        weighings.add(fit(kinds, teachers));
      }
    }
    return weighings;
  }

  private Weighing fit(List<Evidence> kinds, List<Seen> teachers) {
    Map<Score, Formula> formulas = new EnumMap<>(Score.class);
    Map<Score, Spread> spreads = new EnumMap<>(Score.class);
    for (Score score : scores) {
      List<Lesson> lessons =
          teachers.stream().flatMap(model -> ofWhole(model, score, kinds)).toList();
      List<Clue> clues = withoutWeaker(clues(lessons, kinds));
      Curve curve = Curve.of(lessons, clues);
      formulas.put(score, curve.formula);
      spreads.put(score, curve.spread);
      crossValidate(
          lessons,
          others -> Curve.of(others, clues),
          (lesson, ofOthers) ->
              group(lesson, kinds, score.column())
                  .add(
                      Figures.COMBINED,
                      "",
                      ofOthers.spread.around(ofOthers.formula.share(lesson.clues())),
                      lesson.truth()));
      measureAlone(lessons, kinds, score.column());
    }

    List<Lesson> interfaces = new ArrayList<>();
    List<Lesson> lddt = new ArrayList<>();
    List<Lesson> inInterface = new ArrayList<>();
    for (Seen model : teachers) {
      addLocal(
          model,
          new Findings(
                  model.whole(),
                  model.whole(),
                  List.of(new Weighing(model.evidence(), formulas, spreads, null, null, null)))
              .overall(),
          interfaces,
          lddt,
          inInterface);
    }
    return new Weighing(
        kinds,
        formulas,
        spreads,
        local(interfaces, kinds, "accuracy", Curves::ofScore),
        local(lddt, kinds, "lddt", Curves::ofScore),
        local(inInterface, kinds, "interface_probability", Curves::ofChance));
  }

  private record Curve(Formula formula, Spread spread) {
    static Curve of(List<Lesson> lessons, List<Clue> clues) {
      Formula formula = Curves.ofScore(lessons, clues);
      return new Curve(
          formula,
          Curves.spread(
              lessons.stream()
                  .map(
                      lesson ->
                          new Curves.Guess(
                              formula.share(lesson.clues()), lesson.truth(), lesson.weight()))
                  .toList()));
    }
  }

  private Stream<Lesson> ofWhole(Seen model, Score score, List<Evidence> kinds) {
    Seen.TwoSides sides = model.sides();
    Lesson whole = lesson(model, "", 1, model.whole().ofWhole(score), model.example().score(score));
    return sides == null || score != Score.QS_BEST || !sides.clues().evidence().containsAll(kinds)
        ? Stream.of(whole)
        : Stream.of(
            whole,
            lesson(model, ", antibody sides", 1, sides.clues().ofWhole(score), sides.qsBest()));
  }

  private Lesson lesson(
      Seen model, String part, double share, Map<Clue, Double> clues, double truth) {
    return new Lesson(
        model.example().set() + part,
        model.example().family(),
        model.evidence(),
        share * weights.getOrDefault(model, 0.0),
        clues,
        truth);
  }

  private void addLocal(
      Seen model,
      double whole,
      List<Lesson> interfaces,
      List<Lesson> lddt,
      List<Lesson> inInterface) {
    Seen.LocalTruth truth = model.local();
    Observation seen = model.whole();
    LocalLogits logits = seen.output().local();
    if (truth == null || logits == null) {
      return;
    }
    List<ChainPair> touching =
        seen.pairs().all().stream()
            .filter(pair -> pair.contactCount() > 0 && truth.accuracies().containsKey(pair))
            .toList();
    touching.forEach(
        pair ->
            interfaces.add(
                lesson(
                    model,
                    "",
                    1.0 / touching.size(),
                    seen.ofInterface(pair, seen.accuracies().getOrDefault(pair, 0.0), whole),
                    truth.accuracies().getOrDefault(pair, 0.0))));
    float[] labels = truth.labels().residues().floats();
    double[] closeness = seen.contactCloseness();
    int size = seen.view().structure().residueCount();
    int atInterface = Math.max(1, seen.interfaceResidues().cardinality());
    for (int shown = 0; shown < size; shown++) {
      int residue = seen.view().original(shown);
      double kept = labels[shown * LocalLabels.PER_RESIDUE + LocalLabels.LDDT];
      double inside = labels[shown * LocalLabels.PER_RESIDUE + LocalLabels.IN_INTERFACE];
      if (shown % RESIDUE_STEP == size % RESIDUE_STEP && !Double.isNaN(kept)) {
        lddt.add(
            lesson(
                model,
                "",
                1.0 / size,
                seen.ofResidue(
                    residue,
                    Activation.SIGMOID.value(logits.lddt(shown)),
                    whole,
                    closeness[residue]),
                kept));
      }
      if (shown % 3 == 0 && !Double.isNaN(inside)) {
        inInterface.add(
            lesson(
                model,
                "",
                1.0 / atInterface,
                seen.ofResidue(
                    residue,
                    Activation.SIGMOID.value(logits.inInterface(shown)),
                    whole,
                    closeness[residue]),
                inside));
      }
    }
  }

  private @Nullable Formula local(
      List<Lesson> lessons,
      List<Evidence> kinds,
      String name,
      BiFunction<List<Lesson>, List<Clue>, Formula> fit) {
    if (lessons.stream().map(Lesson::family).distinct().count() < FEWEST_FAMILIES) {
      return null;
    }
    List<Clue> clues = withoutWeaker(clues(lessons, kinds));
    if (lessons.stream().anyMatch(lesson -> lesson.evidence().equals(kinds))) {
      crossValidate(
          lessons,
          others -> fit.apply(others, clues),
          (lesson, formula) -> {
            Figures.Group group = group(lesson, kinds, name);
            group.add(Figures.COMBINED, "", formula.share(lesson.clues()), lesson.truth());
            addAsItIs(group, Clue.NETWORK, lesson);
            if (clues.contains(Clue.PLDDT)) {
              addAsItIs(group, Clue.PLDDT, lesson);
            }
          });
    }
    return fit.apply(lessons, clues);
  }

  private static void addAsItIs(Figures.Group group, Clue clue, Lesson lesson) {
    group.add(
        clue.name().toLowerCase(Locale.ROOT),
        "",
        Clue.share(lesson.clues().getOrDefault(clue, 0.0)),
        lesson.truth());
  }

  /** The networks are measured as they are, and each other clue through a curve of its own. */
  private void measureAlone(List<Lesson> lessons, List<Evidence> kinds, String score) {
    lessons.forEach(lesson -> addAsItIs(group(lesson, kinds, score), Clue.NETWORK, lesson));
    for (Clue clue : clues(lessons, kinds)) {
      if (clue != Clue.NETWORK) {
        crossValidate(
            lessons,
            others -> Curves.ofScore(others, List.of(clue)),
            (lesson, formula) ->
                group(lesson, kinds, score)
                    .add(
                        clue.name().toLowerCase(Locale.ROOT),
                        "",
                        formula.share(lesson.clues()),
                        lesson.truth()));
      }
    }
  }

  private Figures.Group group(Lesson lesson, List<Evidence> kinds, String score) {
    return figures.of(
        lesson.set() + " (" + Evidence.join(Set.copyOf(lesson.evidence())) + ")",
        Evidence.join(Set.copyOf(kinds)),
        score);
  }

  private static List<Clue> clues(List<Lesson> lessons, List<Evidence> kinds) {
    return Stream.of(Clue.values())
        .filter(clue -> clue.kind() == Evidence.STRUCTURE || kinds.contains(clue.kind()))
        .filter(clue -> lessons.stream().anyMatch(lesson -> lesson.clues().containsKey(clue)))
        .toList();
  }

  /**
   * Beside a PAE the other clues say little that is new, and few wrong models teach their weights.
   * Cross-validation is better without them.
   */
  private static List<Clue> withoutWeaker(List<Clue> clues) {
    Set<Clue> weaker =
        clues.contains(Clue.PAE_TM)
            ? EnumSet.complementOf(EnumSet.of(Clue.NETWORK, Clue.PAE_TM))
            : clues.contains(Clue.IPSAE) ? EnumSet.of(Clue.PLDDT, Clue.MEAN_PLDDT) : Set.of();
    return clues.stream().filter(clue -> !weaker.contains(clue)).toList();
  }

  /** Hands over each lesson with a fit on other families than its own. */
  private static <T> void crossValidate(
      List<Lesson> lessons, Function<List<Lesson>, T> fit, BiConsumer<Lesson, T> measure) {
    Map<Integer, T> byFold = new HashMap<>();
    for (Lesson lesson : lessons) {
      measure.accept(
          lesson,
          byFold.computeIfAbsent(
              Lesson.foldOf(lesson.family()),
              fold ->
                  fit.apply(
                      lessons.stream()
                          .filter(other -> Lesson.foldOf(other.family()) != fold)
                          .toList())));
    }
  }
}
