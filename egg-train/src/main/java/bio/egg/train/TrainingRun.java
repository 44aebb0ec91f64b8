package bio.egg.train;

import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Network;
import bio.egg.assess.internal.network.NetworkOutput;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.graph.feature.FeatureBlock;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Trains the networks of one model: it fits their features, makes their graphs, and pools their
 * validation.
 */
final class TrainingRun {
  /** Folds share their features if at least this share of the natives is in no fold. */
  private static final double ENOUGH_NATIVES = 0.25;

  /** What one network is to be. */
  record Plan(Recipe recipe, Start start) {}

  private record Prepared(Object key, GraphCache graphs, List<Example> usable) {}

  private final DataSet data;
  private final Holdout holdout;
  private final Resources resources;
  private final Workspace workspace;
  private final Path cache;
  private final Set<Example> failures = new HashSet<>();
  private @Nullable Prepared latest;

  TrainingRun(DataSet data, Holdout holdout, Resources resources, Workspace workspace, Path cache) {
    this.data = data;
    this.holdout = holdout;
    this.resources = resources;
    this.workspace = workspace;
    this.cache = cache;
  }

  /**
   * Trains each plan on each chosen fold. An example's estimate is the mean of the networks that
   * held it out.
   */
  Training.Result train(List<Plan> plans) throws IOException {
    List<Model> models = new ArrayList<>();
    Map<Score, Map<Example, List<Distribution>>> all = new EnumMap<>(Score.class);
    boolean several = plans.size() * holdout.chosen().size() > 1;
    for (int fold : holdout.chosen()) {
      for (Plan plan : plans) {
        NetworkTraining.Trained trained =
            prepare(
                    plan,
                    fold,
                    several ? workspace.of("network-" + (models.size() + 1)) : workspace)
                .run();
        models.add(Model.of(trained.member()));
        trained
            .estimates()
            .forEach(
                (score, estimates) ->
                    estimates.forEach(
                        (example, estimate) ->
                            all.computeIfAbsent(score, key -> new LinkedHashMap<>())
                                .computeIfAbsent(example, key -> new ArrayList<>())
                                .add(estimate)));
      }
    }
    Map<Score, Map<Example, Distribution>> means = new EnumMap<>(Score.class);
    all.forEach(
        (score, estimates) ->
            estimates.forEach(
                (example, each) ->
                    means
                        .computeIfAbsent(score, key -> new LinkedHashMap<>())
                        .put(example, Distribution.mean(each))));
    return new Training.Result(
        Model.ensemble(models),
        Accuracy.of(plans.get(0).recipe, means),
        failures.size(),
        List.of());
  }

  /** Returns a hash of the examples that a plan is trained and validated on. */
  String dataDigest(Plan plan) throws IOException {
    return prepare(plan, holdout.chosen().get(0), workspace).dataDigest();
  }

  int failures() {
    return failures.size();
  }

  /** Returns a trained model's accuracy on the examples that a recipe is validated on. */
  List<Accuracy> accuracyOf(Model model, Recipe recipe) throws IOException {
    List<Set<String>> folds = holdout.folds(data, recipe);
    Ensemble ensemble = new Ensemble(model.members(), workspace.engine(), resources);
    Map<Score, Map<Example, Distribution>> estimates = new EnumMap<>(Score.class);
    for (Example example : data.examples()) {
      if (recipe.uses(example)
          && !failures.contains(example)
          && holdout.chosen().stream().anyMatch(fold -> example.isWithin(folds.get(fold - 1)))) {
        NetworkOutput output = ensemble.run(GraphCache.prediction(example));
        recipe.scores().stream()
            .filter(model.scores()::contains)
            .forEach(
                score ->
                    estimates
                        .computeIfAbsent(score, key -> new LinkedHashMap<>())
                        .put(example, output.score(score)));
      }
    }
    return Accuracy.of(recipe, estimates);
  }

  private NetworkTraining prepare(Plan plan, int fold, Workspace own) throws IOException {
    Features named = Features.of(plan.recipe.features()).using(resources);
    Recipe recipe = plan.recipe.withFeatures(named.schema());
    List<Example> wanted = data.examples().stream().filter(recipe::uses).toList();
    check(recipe, named, wanted);
    List<Set<String>> folds = holdout.folds(data, recipe);
    Member member = plan.start.member();
    List<FeatureBlock> known =
        member == null ? List.of() : member.features().using(resources).blocks();
    Features features = FeatureFitting.fit(named, known, nativesToFit(folds, fold), cache);
    boolean local = recipe.localWeight() > 0;
    Object key = List.of(features.fingerprint(), local, wanted);
    if (latest == null || !latest.key.equals(key)) {
      GraphCache graphs = new GraphCache(cache, features, local);
      latest =
          new Prepared(key, graphs, graphs.fill(wanted, workspace.threads(), workspace.listener()));
      Set<Example> usable = Set.copyOf(latest.usable);
      wanted.stream().filter(example -> !usable.contains(example)).forEach(failures::add);
    }
    return new NetworkTraining(
        own, latest.graphs, latest.usable, folds.get(fold - 1), recipe, plan.start);
  }

  /** Refuses, before hours of work, a missing label or a network that cannot be built. */
  private static void check(Recipe recipe, Features features, List<Example> examples)
      throws InputException {
    for (Score score : recipe.scores()) {
      for (Example example : examples) {
        if (!example.scores().containsKey(score)) {
          throw new InputException(
              Status.INVALID,
              example.file()
                  + " has no "
                  + score.column()
                  + ", which the recipe estimates; add that label, or take the score out of the recipe");
        }
      }
    }
    List<String> weights;
    try {
      weights =
          new Network(new Parameters(), recipe.blueprint(), features)
              .parameters().all().stream().map(Parameter::name).toList();
    } catch (IllegalArgumentException e) {
      throw new InputException(
          Status.INVALID, "the recipe's network cannot be built: " + e.getMessage());
    }
    for (Stage stage : recipe.stages()) {
      for (String part : stage.frozen()) {
        if (weights.stream().noneMatch(stage.withFrozen(part)::freezes)) {
          throw new InputException(
              Status.INVALID,
              "the network has no part '"
                  + part
                  + "' to freeze; it has "
                  + weights.stream()
                      .map(name -> name.replaceFirst("^(layers\\.\\d+|[^.]+).*", "$1"))
                      .distinct()
                      .collect(Collectors.joining(", ")));
        }
      }
    }
  }

  /**
   * Where all folds fit on the same natives, their graphs are made once, in training and in
   * scoring.
   */
  private List<Example> nativesToFit(List<Set<String>> folds, int fold) {
    List<Example> natives = data.natives();
    List<Example> inNoFold =
        natives.stream()
            .filter(
                example ->
                    folds.stream().noneMatch(families -> families.contains(example.family())))
            .toList();
    return inNoFold.size() >= ENOUGH_NATIVES * natives.size()
        ? inNoFold
        : natives.stream()
            .filter(example -> !folds.get(fold - 1).contains(example.family()))
            .toList();
  }
}
