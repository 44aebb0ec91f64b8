package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Estimate;
import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Calibration;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Reading;
import bio.egg.assess.internal.network.Summary;
import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Epoch;
import bio.egg.core.train.TrainingSettings;
import bio.egg.graph.Architecture;
import bio.egg.graph.GraphBatch;
import bio.egg.graph.GraphLayer;
import bio.egg.graph.Layer;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Score;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final Recipe TINY =
      Presets.named(Presets.DEFAULT)
          .withArchitecture(Presets.residual(8, 1, 0.1, 2))
          .withAllSettings(
              settings -> settings.withEpochs(3).withBatchSize(3).withLearningRate(0.01));

  @TempDir static Path shared;
  private static DataSet data;

  @TempDir Path folder;
  private final Engine engine = Engine.java(1);

  @BeforeAll
  static void makeData() throws IOException {
    data = Dimers.pulledApart(shared);
  }

  private Training training() {
    return Training.on(data)
        .holdout(Holdout.share(0.25))
        .engine(engine)
        .cache(shared.resolve("cache"));
  }

  private Model train(Recipe recipe) throws IOException {
    return training().train(recipe).model();
  }

  private Model train(Recipe recipe, Training.Listener listener) throws IOException {
    return training()
        .checkpoints(folder.resolve("checkpoints"))
        .listener(listener)
        .train(recipe)
        .model();
  }

  @Test
  void learnsAndTheFileScoresAsTheModelDid() throws IOException {
    Model model = train(TINY.withAllSettings(settings -> settings.withEpochs(25)));
    assertThat(engine.bytesInUse()).isZero();
    assertThat(Provenance.of(model.members().get(0)).accuracy())
        .filteredOn(figure -> figure.set().equals("calibration"))
        .hasSize(2)
        .allSatisfy(figure -> assertThat(figure.l1()).isLessThan(figure.constantL1() / 2));
    model.write(folder.resolve("model.safetensors"));
    Structure structure = Structures.read(data.examples().get(5).file());
    assertThat(Egg.load(folder.resolve("model.safetensors")).assess(structure).qsBest().value())
        .isEqualTo(Egg.of(model, engine).assess(structure).qsBest().value());
  }

  @Test
  void anEnsembleAveragesItsMembers() throws IOException {
    Model first = train(TINY);
    Model second = train(TINY.withAllSettings(settings -> settings.withSeed(2)));
    Model.ensemble(List.of(first, second)).write(folder.resolve("both"));
    Model both = Model.read(folder.resolve("both"));
    Structure structure = Structures.read(data.examples().get(5).file());
    List<Estimate> found =
        Stream.of(first, second, both)
            .map(model -> Egg.of(model, engine).assess(structure).qsBest())
            .toList();
    assertThat(found.get(2).value())
        .isNotEqualTo(found.get(0).value())
        .isCloseTo((found.get(0).value() + found.get(1).value()) / 2, within(1e-12));
    assertThat(found.get(2).quantile(0.6))
        .isCloseTo((found.get(0).quantile(0.6) + found.get(1).quantile(0.6)) / 2, within(1e-12));
    double[] logits =
        Stream.of(first, second, both)
            .mapToDouble(model -> Egg.of(model, engine).assess(structure).residues().get(3).lddt())
            .map(lddt -> Math.log(lddt / (1 - lddt)))
            .toArray();
    assertThat(logits[2])
        .isNotEqualTo(logits[0])
        .isCloseTo((logits[0] + logits[1]) / 2, within(1e-5));
    assertThat(Model.ensemble(List.of(first, both)).members()).hasSize(3);
  }

  @Test
  void membersMayReadDifferentFeatures() throws IOException {
    Model first = train(TINY);
    Model other =
        train(TINY.withFeatures(new Features.Schema(EdgeRule.PAPER, List.of("frame", "torsion"))));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Model.ensemble(List.of(other, first, first)).write(bytes);
    Model all = Model.read(new ByteArrayInputStream(bytes.toByteArray()), "all");
    assertThat(all.members().get(1).features()).isSameAs(all.members().get(2).features());
    Structure structure = Structures.read(data.examples().get(5).file());
    ToDoubleFunction<Model> qs = model -> Egg.of(model, engine).assess(structure).qsBest().value();
    assertThat(qs.applyAsDouble(all))
        .isCloseTo((qs.applyAsDouble(other) + 2 * qs.applyAsDouble(first)) / 3, within(1e-12));
  }

  @Test
  void aRunStoppedInEachStageEndsAsAnUnbrokenOne() throws IOException {
    for (String stopIn : List.of("backbone", "energy-qs_best")) {
      Training.Listener stopper =
          new Training.Listener() {
            @Override
            public void onCurve(String stage, List<Epoch> curve) {
              if (stage.equals(stopIn) && curve.size() == 2) {
                throw new CancellationException();
              }
            }
          };
      assertThatThrownBy(() -> train(TINY, stopper)).isInstanceOf(CancellationException.class);
    }
    assertThat(train(TINY, new Training.Listener() {}).checksum())
        .isEqualTo(train(TINY).checksum());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tm-ebm-metalayer",
        "qs-regression-metalayer",
        "tm-regression-transformer",
        "qs-ebm-transformer"
      })
  void thePapersPresetsTrainAndEstimateTheirOneScore(String name) throws IOException {
    Recipe preset = Presets.named(name);
    assertThat(Json.read(Json.write(preset), Recipe.class)).isEqualTo(preset);
    Recipe brief =
        preset
            .withFeatures(new Features.Schema(EdgeRule.PAPER, List.of("amino-acid", "orientation")))
            .withAllSettings(settings -> settings.withEpochs(1));
    Assessment assessment =
        Egg.of(train(brief), engine).assess(Structures.read(data.examples().get(0).file()));
    Estimate estimate = name.startsWith("tm") ? assessment.tmScore() : assessment.qsBest();
    assertThat(estimate.value()).isBetween(0.05, 0.95);
    assertThatThrownBy(name.startsWith("tm") ? assessment::qsBest : assessment::tmScore)
        .hasMessageContaining("not trained to estimate");
  }

  @Test
  void aSearchResumesFromItsTable() throws IOException {
    Recipe base = TINY.withAllSettings(settings -> settings.withEpochs(1));
    Path stopped = folder.resolve("stopped");
    training().tune(SearchSpace.METALAYER, base, null, 10, stopped);
    training().tune(SearchSpace.METALAYER, base, null, 12, stopped);
    training().tune(SearchSpace.METALAYER, base, null, 12, folder.resolve("unbroken"));
    assertThat(Files.readAllLines(stopped.resolve("trials.tsv")))
        .hasSize(13)
        .isEqualTo(Files.readAllLines(folder.resolve("unbroken/trials.tsv")));
    assertThat(Presets.read(stopped.resolve("best.json"), TINY))
        .isEqualTo(Recipe.of(Model.read(stopped.resolve("best.safetensors")).members().get(0)));
    assertThatThrownBy(() -> training().tune(SearchSpace.TRANSFORMER, base, null, 13, stopped))
        .hasMessageContaining("another space");
  }

  @ParameterizedTest
  @EnumSource
  void everySpaceGivesNetworksThatTrain(SearchSpace space) throws IOException {
    Recipe base = TINY.withAllSettings(settings -> settings.withEpochs(1));
    training().tune(space, base, space == SearchSpace.ENERGY ? train(base) : null, 2, folder);
    assertThat(Table.read(folder.resolve("trials.tsv"), "loss").lines())
        .hasSize(2)
        .allSatisfy(trial -> assertThat(trial.number("loss")).isBetween(0.0, 1.0));
  }

  @Test
  void intervalsCoverWhatTheyClaimAndWidenWithNovelty() {
    Calibration calibration =
        Calibration.of(
            IntStream.rangeClosed(-1000, 1000).mapToDouble(i -> i / 5000.0).toArray(), false);
    Reading reading = new Reading(0.5, null);
    assertThat(calibration.estimate(reading, 0).high(0.9)).isCloseTo(0.68, within(0.001));
    assertThat(calibration.estimate(reading, 1).low(0.9)).isCloseTo(0.05, within(1e-9));
    Distribution unknown = Calibration.of(new double[0], false).estimate(reading, 0);
    assertThat(List.of(unknown.low(0.9), unknown.high(0.9))).containsExactly(0.0, 1.0);
  }

  @Test
  void crossValidationEstimatesEveryFamilyOnceAndRecordsWhichNetworkHeldItOut() throws IOException {
    Training.Result result =
        training()
            .holdout(Holdout.crossValidation(2))
            .train(TINY.withBlocks(List.of("frame", "contacts")));
    assertThat(
            result.model().members().stream()
                .flatMap(member -> Provenance.of(member).heldOutFamilies().stream()))
        .containsExactlyInAnyOrder("f0", "f1", "f2", "f3");
    assertThat(result.model().members())
        .extracting(member -> Provenance.of(member).trainingExamples())
        .containsExactly(6, 6);
    assertThat(result.accuracy().get(0).examples()).isEqualTo(12);
  }

  @Test
  void aModelOfTwoFamiliesIsLeftOutWhereOnlyOneIsHeldOut() throws IOException {
    Example first = data.examples().get(4);
    List<Example> examples = new ArrayList<>(data.examples());
    examples.set(
        4,
        new Example(
            first.file(), first.target(), first.family(), first.set(), first.scores(), null, "f1"));
    Model model =
        Training.on(new DataSet(examples))
            .engine(engine)
            .holdout(Holdout.crossValidation(4))
            .train(TINY.withBlocks(List.of("frame", "torsion")).withEnergy(null))
            .model();
    assertThat(
            model.members().stream()
                .map(Provenance::of)
                .map(own -> own.trainingExamples() + own.validationExamples()))
        .containsExactlyInAnyOrder(11, 11, 12, 12);
  }

  @Test
  void fineTuningNeedsOneScoreAndNoNativesAndSaysWhenItDoesNotHelp() throws IOException {
    Model start = train(TINY.withSummary(Summary.MEAN));
    DataSet labelled =
        new DataSet(
            data.examples().stream()
                .map(
                    e ->
                        new Example(
                            e.file(),
                            e.target(),
                            e.family(),
                            "",
                            Map.of(Score.QS_BEST, 1 - e.score(Score.QS_BEST)),
                            null))
                .toList());
    Training training = Training.on(labelled).engine(engine);
    Training.Result still =
        training.trainFrom(
            start,
            own ->
                Presets.fineTuning(own, labelled)
                    .withAllSettings(settings -> settings.withEpochs(1).withLearningRate(1e-12)));
    Structure structure = Structures.read(data.examples().get(5).file());
    assertThat(still.model().scores()).containsExactly(Score.QS_BEST);
    assertThat(Egg.of(still.model(), engine).assess(structure).qsBest().value())
        .isCloseTo(Egg.of(start, engine).assess(structure).qsBest().value(), within(1e-5));
    assertThat(still.warnings()).anyMatch(warning -> warning.contains("no better than a constant"));
    Training.Result tuned =
        training.trainFrom(
            start,
            own ->
                Presets.fineTuning(own, labelled)
                    .withAllSettings(settings -> settings.withEpochs(40).withLearningRate(0.01)));
    assertThat(tuned.accuracy().get(0).l1()).isLessThan(still.accuracy().get(0).l1() / 2);
    assertThat(tuned.warnings()).isEmpty();
    assertThat(
            training
                .trainFrom(
                    tuned.model(),
                    own ->
                        own.withEnergy(null)
                            .withStages(
                                List.of(
                                    Stage.of(
                                        "spoiling",
                                        own.lastStage()
                                            .settings()
                                            .withEpochs(1)
                                            .withLearningRate(10)))))
                .warnings())
        .anyMatch(warning -> warning.contains("the model it started from"));
  }

  @Test
  void weightsLoadInPartAndFrozenPartsStay() throws IOException {
    Model start = train(TINY);
    Recipe deeper =
        TINY.withArchitecture(Presets.residual(8, 2, 0.1, 2))
            .withStages(List.of(TINY.lastStage().withFrozen("layers.0", "layers.1.0")));
    Map<String, Array> before = start.members().get(0).backboneWeights();
    Map<String, Array> after =
        training().trainFrom(start, own -> deeper).model().members().get(0).backboneWeights();
    before.forEach(
        (name, weights) ->
            assertThat(weights.equals(after.get(name)))
                .as(name)
                .isEqualTo(name.startsWith("layers.")));
    assertThat(after).containsKey("layers.1.1.message.weight");
    assertThatThrownBy(() -> train(TINY.withStages(List.of(TINY.lastStage().withFrozen("layer")))))
        .hasMessageContainingAll("no part 'layer'", "layers.1, merge");
  }

  @Test
  void energiesAreTrainedOnEveryBackboneOfAnEnsemble() throws IOException {
    Recipe bare = TINY.withEnergy(null);
    Model both =
        Model.ensemble(
            List.of(train(bare), train(bare.withAllSettings(settings -> settings.withSeed(2)))));
    List<Member> members = training().trainEnergies(both, TINY).model().members();
    assertThat(members)
        .extracting(Member::backboneWeights)
        .isEqualTo(both.members().stream().map(Member::backboneWeights).toList());
    assertThat(members)
        .allSatisfy(member -> assertThat(member.energyWeights(Score.QS_BEST)).isNotEmpty());
  }

  @Test
  void aRankingLossOrdersATargetsModels() throws IOException {
    Stage stage = TINY.lastStage().withRankingWeight(5);
    Recipe recipe =
        TINY.withStages(List.of(stage))
            .withSummary(Summary.HEAD)
            .withAllSettings(settings -> settings.withEpochs(25));
    assertThat(training().train(recipe).accuracy())
        .filteredOn(Accuracy::isOverall)
        .hasSize(2)
        .allSatisfy(figure -> assertThat(figure.targetPearson()).isGreaterThan(0.9));
  }

  @Test
  void aMixShowsSetsByTheirRepeatsAndPairsModelsOfOneTarget() {
    Stage stage = TINY.lastStage().withRepeats(Map.of("native", 2.0, "pulled", 0.25));
    Mix mix = new Mix(data.examples(), stage);
    SplittableRandom random = new SplittableRandom(1);
    int[] slots = IntStream.range(0, mix.size()).toArray();
    assertThat(mix.draw(slots, random))
        .hasSize(10)
        .filteredOn(example -> example.set().equals("native"))
        .hasSize(8);
    assertThat(
            IntStream.range(0, 40)
                .boxed()
                .flatMap(epoch -> mix.draw(slots, random).stream())
                .distinct())
        .hasSize(12);
    List<Example> pairs =
        new Mix(data.examples(), stage.withRankingWeight(1))
            .draw(new int[] {0, 1, 2, 3, 4}, random);
    for (int i = 0; i < 10; i += 2) {
      assertThat(pairs.get(i + 1))
          .isNotEqualTo(pairs.get(i))
          .extracting(Example::target)
          .isEqualTo(pairs.get(i).target());
    }
  }

  @Test
  void aNewBlockCostsOnlyItself() throws IOException {
    Training training = training().cache(folder);
    training.train(TINY.withBlocks(List.of("frame", "torsion")));
    Map<Path, FileTime> before = new HashMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files
              .filter(
                  file ->
                      Files.isRegularFile(file)
                          && file.toString().matches(".*(frame|torsion|labels)-.*"))
              .toList()) {
        before.put(file, Files.getLastModifiedTime(file));
      }
    }
    Recipe more = TINY.withBlocks(List.of("burial", "frame", "torsion"));
    assertThat(training.train(more).model().checksum())
        .isEqualTo(training().cache(folder.resolve("fresh")).train(more).model().checksum());
    assertThat(before).hasSizeGreaterThanOrEqualTo(36);
    for (Path file : before.keySet()) {
      assertThat(Files.getLastModifiedTime(file)).isEqualTo(before.get(file));
    }
  }

  /** Maps each node to a given width. */
  public static final class Projection implements GraphLayer.Factory {
    @Override
    public String name() {
      return "projection";
    }

    @Override
    public GraphLayer build(
        Parameters parameters, GraphLayer.Widths inputs, Map<String, Double> options) {
      int width = options.get("width").intValue();
      Mlp map = new Mlp(parameters, inputs.nodes(), Step.hidden(width));
      return new GraphLayer() {
        @Override
        public Widths outputs() {
          return new Widths(width, inputs.edges());
        }

        @Override
        public GraphBatch apply(GraphBatch graphs) {
          return graphs.with(map.apply(graphs.nodes()), graphs.edges());
        }
      };
    }
  }

  @Test
  void aLayerOfOnesOwnIsTrainedSavedAndFoundByName() throws IOException {
    Function<String, Recipe> with =
        name ->
            TINY.withArchitecture(
                Architecture.of(List.of(new Layer.Custom(name, Map.of("width", 5.0))), 8, 2));
    train(with.apply("projection")).write(folder.resolve("own"));
    assertThat(
            Model.read(folder.resolve("own"))
                .members()
                .get(0)
                .backboneWeights()
                .get("layers.0.0.bias")
                .size())
        .isEqualTo(5);
    assertThat(
            Egg.load(folder.resolve("own"))
                .assess(Structures.read(data.examples().get(0).file()))
                .qsBest()
                .value())
        .isBetween(0.0, 1.0);
    assertThatThrownBy(() -> train(with.apply("other")))
        .hasMessageContaining("no layer named 'other'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"localWeight\":1.0,| |localWeight",
        "\"epochs\":3,|\"epochs\":3.5,|epochs",
        "\"epochs\":3,|\"epochs\":3,\"epochs\":4,|epochs",
        "\"rankingWeight\"|\"ranking\"|ranking"
      })
  void aFaultInARecipeIsNamed(String right, String wrong, String field) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("recipe.json"),
            Json.write(TINY).replace(right, Objects.requireNonNullElse(wrong, "")));
    assertThatThrownBy(() -> Presets.read(file, TINY))
        .hasMessageContainingAll("recipe.json", field)
        .hasMessageNotContainingAny("bio.egg", "jackson");
  }

  @Test
  void aStageNeedsOnlyANameAndSettings() throws IOException {
    Recipe plain = TINY.withStages(List.of(Stage.of("all", TrainingSettings.DEFAULT)));
    String json =
        Json.write(plain)
            .replace(",\"repeats\":{},\"lossBins\":0,\"rankingWeight\":0.0,\"frozen\":[]", "");
    assertThat(json).doesNotContain("frozen");
    assertThat(Presets.read(Files.writeString(folder.resolve("recipe.json"), json), TINY))
        .isEqualTo(plain);
  }

  @Test
  void withNoNativesFeaturesAreFittedOnTheReferences() throws IOException {
    Recipe recipe = TINY.withBlocks(List.of("frame", "patch")).withEnergy(null);
    Model model =
        Training.on(new DataSet(data.examples().subList(4, 12)))
            .holdout(Holdout.share(0.25))
            .engine(engine)
            .train(recipe)
            .model();
    assertThat(model.members().get(0).features().tables())
        .isNotEmpty()
        .isEqualTo(train(recipe).members().get(0).features().tables());
  }
}
