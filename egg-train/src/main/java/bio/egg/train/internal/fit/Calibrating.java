package bio.egg.train.internal.fit;

import bio.egg.assess.Model;
import bio.egg.assess.Predictions;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.evidence.Weighing;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.pool.Combination;
import bio.egg.assess.internal.pool.Consensus;
import bio.egg.core.Engine;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.Evidence;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Score;
import bio.egg.train.DataSet;
import bio.egg.train.Example;
import bio.egg.train.Provenance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Fits a model's {@link Combination} on labelled models, each seen only by the networks that held
 * its family out.
 */
public final class Calibrating {
  private final Model model;
  private final Engine engine;
  private final Resources resources;
  private final List<Example> examples = new ArrayList<>();
  private final Map<List<Member>, Ensemble> ensembles = new ConcurrentHashMap<>();
  private final Map<Member, Set<String>> heldOut = new LinkedHashMap<>();
  private final List<Seen> seen = new ArrayList<>();
  private final List<Ballot> matrices = new ArrayList<>();
  private final Figures figures = new Figures();
  private boolean unseen;

  /** Starts with no data. */
  public Calibrating(Model model, Engine engine, Resources resources) {
    this.model = model;
    this.engine = engine;
    this.resources = resources;
    model
        .members()
        .forEach(
            member -> heldOut.put(member, Set.copyOf(Provenance.of(member).heldOutFamilies())));
  }

  /** Says that no network has trained on any of the labelled families, so that all may see them. */
  public void assumeUnseen() {
    unseen = true;
  }

  /**
   * Adds a table's models, but for those of some sets. Their references may lie in {@code natives}
   * beside it.
   */
  public void addLabels(Path table, Set<String> skippedSets) throws IOException {
    Path natives = table.resolveSibling("natives");
    DataSet.reader()
        .labels(List.of(table))
        .natives(Files.isDirectory(natives) ? natives : null)
        .read()
        .examples()
        .stream()
        .filter(
            example ->
                !example.set().equals(Example.NATIVE)
                    && !skippedSets.contains(example.set())
                    && example.scores().keySet().containsAll(model.scores()))
        .forEach(examples::add);
  }

  /** Adds pools that have matrices of likeness in place of coordinates. */
  public void addPools(Path folder, boolean withTest) throws IOException {
    matrices.addAll(MatrixPools.read(folder, withTest, engine));
  }

  private List<Member> judging(Example example) {
    return heldOut.entrySet().stream()
        .filter(
            member ->
                unseen
                    || member
                        .getValue()
                        .containsAll(List.of(example.family(), example.partnerFamily())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns the files that {@link #observe} reads: those whose family some network held out. */
  public List<Input> inputs() throws InputException {
    List<Input> inputs =
        examples.stream()
            .filter(example -> !judging(example).isEmpty())
            .map(Example::file)
            .distinct()
            .map(Input::of)
            .toList();
    if (inputs.isEmpty()) {
      throw new InputException(
          Status.INVALID,
          "no network of the model held out any of the labelled families; if none was trained on them either, add --unseen");
    }
    return inputs;
  }

  /** Runs the networks on a batch of {@link #inputs()}, and returns the number that failed. */
  public int observe(Batch batch) throws IOException {
    Map<Path, Example> byFile =
        examples.stream()
            .collect(Collectors.toMap(Example::file, example -> example, (first, second) -> first));
    return batch.run(
        file -> {
          Example example = Objects.requireNonNull(byFile.get(file));
          List<Member> members = judging(example);
          return Seen.of(
              example,
              Predictions.read(file),
              ensembles.computeIfAbsent(members, chosen -> new Ensemble(chosen, engine, resources)),
              members.get(0).blueprint().features().edges());
        },
        (input, one) -> seen.add(one));
  }

  /** Returns the model with its combination. */
  public Model fit() {
    List<Weighing> weighings = new ConfidenceFit(seen, model.scores(), figures).fit();
    List<Ballot> ballots = new ArrayList<>(matrices);
    // A pool is a target's models in one table. Each predictor's own make one too, and so do all
    // without their confidences.
    Map<List<Object>, List<Seen>> pools =
        seen.stream()
            .collect(
                Collectors.groupingBy(
                    one ->
                        List.of(
                            String.valueOf(one.example().file().getParent()),
                            one.example().target()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<Seen> pool : pools.values()) {
      Map<List<Evidence>, List<Seen>> byEvidence =
          pool.stream()
              .collect(
                  Collectors.groupingBy(Seen::evidence, LinkedHashMap::new, Collectors.toList()));
      String set = byEvidence.size() > 1 ? "several programs" : pool.get(0).example().set();
      ballots.addAll(Ballot.of(set, pool, weighings, engine));
      if (byEvidence.size() > 1) {
        ballots.addAll(Ballot.of(set + ", coordinates alone", pool, List.of(), engine));
        byEvidence
            .values()
            .forEach(
                part ->
                    Ballot.of(part.get(0).example().set(), part, weighings, engine).stream()
                        .filter(ballot -> ballot.kind().samples())
                        .forEach(ballots::add));
      }
    }
    Map<Score, Consensus> rules = new EnumMap<>(Score.class);
    for (Score score : model.scores()) {
      List<Ballot> ofScore = ballots.stream().filter(ballot -> ballot.score() == score).toList();
      if (ofScore.stream()
              .filter(Ballot::fitted)
              .map(ballot -> Lesson.foldOf(ballot.family()))
              .distinct()
              .count()
          > 1) {
        rules.put(score, PoolFit.fit(ofScore, figures));
      }
    }
    return model.withCombination(new Combination(weighings, rules));
  }

  /** Returns how the last fit did. */
  public Figures figures() {
    return figures;
  }
}
